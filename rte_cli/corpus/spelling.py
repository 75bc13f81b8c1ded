"""Every way in which corpora and run files spell a label."""

import re
import shlex
import unicodedata
from collections.abc import Mapping, Sequence

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label

_SPELLINGS = {
    Label.ENTAILMENT: "entailment entails entailed entail e yes y true t",
    Label.NON_ENTAILMENT: "nonentailment notentailment noentailment notentailed no n false",
    Label.CONTRADICTION: "contradiction contradictory contradicts c",
    Label.UNKNOWN: "unknown neutral",
    Label.FORWARD: "forward f",
    Label.REVERSE: "reverse r",
    Label.BIDIRECTIONAL: "bidirectional bidirection b",
    Label.INDEPENDENT: "independent independence i",
    None: "- -1 ? none null nan n/a hidden",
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


def read_labels(
    written: Sequence[tuple[str, str]], label_map: Mapping[str, str] | None = None
) -> list[Label | None]:
    """The labels of one whole file, from (place, spelling) for each of its pairs.

    The whole is needed because `NO` is contradiction only beside `UNKNOWN`, `N` is neutral only
    beside `E` and `C`, and `F` is forward only beside RITE's other letters. `label_map` overrides
    that. A place opens an error's message.
    """
    declared = {plain(key): KNOWN[plain(value)] for key, value in (label_map or {}).items()}
    keys = {spelling: plain(spelling) for spelling in dict.fromkeys(s for _, s in written)}
    used = set(keys.values())
    meanings = KNOWN | declared
    if any(meanings.get(key) is Label.UNKNOWN for key in used):
        meanings["no"] = Label.CONTRADICTION
    if "e" in used and "c" in used:
        meanings["n"] = Label.UNKNOWN
    if "t" in used or used.isdisjoint({"r", "b", "c", "i"}):
        meanings["f"] = Label.NON_ENTAILMENT
    meanings |= declared
    for where, spelling in written:
        if keys[spelling] not in meanings:
            raise RteError(f"{where}: {_refusal(spelling.strip(), used)}")
    return [meanings[keys[spelling]] for _, spelling in written]


def _refusal(spelling: str, used: set[str]) -> str:
    if _NUMBER.fullmatch(spelling):
        cause = (
            f"the label {spelling} is a number, and tools disagree on those (0 is entailment in "
            "GLUE, 1 in NLTK). Say what each means. For GLUE's:"
        )
        rest = {"1": "unknown", "2": "contradiction"} if "2" in used else {"1": "non-entailment"}
        example = {"0": "entailment"} | rest
    else:
        cause = (
            f"unknown label '{spelling[:60]}'. Correct it, or map it to one of "
            f"{', '.join(Label)} or null:"
        )
        example = {spelling[:60]: "LABEL"}
    items = [f"{key}={label}" for key, label in example.items()]
    settings = shlex.join(word for item in items for word in ("--set", f"data.label_map.{item}"))
    return (
        f"{cause}\n  with a config: {settings}"
        f"\n  with a corpus alone: --label-map {shlex.quote(','.join(items))}"
    )
