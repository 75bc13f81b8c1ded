"""Every way in which corpora and run files spell a label."""

import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label

_SPELLINGS = {
    Label.ENTAILMENT: "entailment entails entailed entail e yes y true t supports",
    Label.NON_ENTAILMENT: "nonentailment notentailment noentailment notentailed nonentailed "
    "notentails notentail no n false",
    Label.CONTRADICTION: "contradiction contradictory contradicts contradict c refutes",
    Label.UNKNOWN: "unknown neutral notenoughinfo",
    Label.FORWARD: "forward f",
    Label.REVERSE: "reverse r",
    Label.BIDIRECTIONAL: "bidirectional bidirection b paraphrase",
    Label.INDEPENDENT: "independent independence i",
    None: "- -1 ? none null nan n/a hidden undef undefined",
}
KNOWN: dict[str, Label | None] = {"": None} | {
    spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()
}
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def plain(spelling: str) -> str:
    """The form that is looked up: `Not_Entailment` is `notentailment`, `1.0` is `1`."""
    spelling = unicodedata.normalize("NFKC", spelling).strip().casefold()
    if _NUMBER.fullmatch(spelling):
        return re.sub(r"[.,]0+$", "", spelling)
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", spelling)


def is_label(spelling: str, label_map: Mapping[str, str] | None = None) -> bool:
    """Whether a cell can be a label, or the lack of one."""
    key = plain(spelling)
    return key in KNOWN or key in ("0", "1", "2") or key in map(plain, label_map or ())


def read_labels(
    written: Sequence[str],
    place: Callable[[int], str],
    label_map: Mapping[str, str] | None = None,
    beside: Iterable[str] = (),
) -> list[Label | None]:
    """The labels of some pairs, from their spellings. `place` says where the n-th stands.

    `beside` are the spellings in the rest of their file.
    """
    keys = {spelling: plain(spelling) for spelling in {*beside, *written}}
    declared = {plain(key): KNOWN[plain(value)] for key, value in (label_map or {}).items()}
    used = set(keys.values())
    meanings = _meanings(used, declared)
    for spelling in dict.fromkeys(written):
        if keys[spelling] not in meanings:
            raise RteError(f"{place(written.index(spelling))}: {_refusal(spelling.strip(), used)}")
    return [meanings[keys[spelling]] for spelling in written]


def _meanings(used: set[str], declared: dict[str, Label | None]) -> dict[str, Label | None]:
    """Some spellings depend on the others in the file, unless the user has declared them."""
    meanings = KNOWN | declared
    if any(meanings.get(key) is Label.UNKNOWN for key in used):
        meanings["no"] = Label.CONTRADICTION  # RTE3's three-way pilot
    if "c" in used and "y" not in used:
        meanings["n"] = Label.UNKNOWN  # ANLI's e, n and c
    if "t" in used or used.isdisjoint({"r", "b", "c", "i"}):
        meanings["f"] = Label.NON_ENTAILMENT  # false, and not RITE's forward
    labels = {meanings.get(key) for key in used} - {None}
    if labels and labels.isdisjoint({Label.NON_ENTAILMENT, Label.UNKNOWN, Label.INDEPENDENT}):
        del meanings["none"]  # it may be the class that is missing
    return meanings | declared


def _refusal(spelling: str, used: set[str]) -> str:
    """The example for numbers is to be filled in, since a wrong one would invert the labels."""
    example = {spelling[:60]: "LABEL"}
    labels = f"{', '.join(filter(None, _SPELLINGS))} or null"
    if _NUMBER.fullmatch(spelling):
        cause = (
            f"the label {spelling} is a number, and corpora disagree on those: entailment is 0 in "
            "GLUE's RTE, and 1 in its WNLI. Look at a few pairs or at the corpus's own "
            f"description, and map each number to one of {labels}:"
        )
        numbers = sorted(key for key in used if _NUMBER.fullmatch(key) and key not in KNOWN)
        example = dict.fromkeys(numbers[:6], "LABEL")
    elif plain(spelling) == "none":
        cause = (
            f"the label '{spelling}' may be a class (in ASSIN it is non-entailment), or may mark "
            f"a pair with no label (null). Map it to one of {labels}:"
        )
    else:
        cause = f"unknown label '{spelling[:60]}'. Correct it, or map it to one of {labels}:"
    items = [f"{key}={label}" for key, label in example.items()]
    settings = shlex.join(word for item in items for word in ("--set", f"data.label_map.{item}"))
    return (
        f"{cause}\n  with a config: {settings}"
        f"\n  with a corpus alone: --label-map {shlex.quote(','.join(items))}"
    )
