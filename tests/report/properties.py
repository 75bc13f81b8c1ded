"""What must hold of the account of every pair, checked on its sentences as a reader sees them."""

import re
from collections.abc import Iterator

from rte_cli.core.description import CONFLICT, SUPPORT
from rte_cli.report.account import Narrator
from tests.stored_runs import explained

QUOTES = r"((?:“[^“”]*”(?:, | and )?)+)"
HAS = re.compile(rf"The text has {QUOTES}")
MISSING = re.compile(
    rf"(?:No match is found in the text for|The text has no full match for) {QUOTES}"
)
UNLINKED = re.compile(rf"(?:covers|have to insert|leads to) {QUOTES}")
FOR = re.compile(r"The text has “|” matches “|entails one of|(?:proves|derives) the hypothesis")
OPPOSED = re.compile(r"” opposes “|contradicts one of|refutes the hypothesis")
AGAINST = re.compile(rf"No match is found|has no full match|cannot derive|{OPPOSED.pattern}")
OUT_OF_PLACE = {
    "Towards entailment": AGAINST,
    "Against entailment": FOR,
    "Towards unknown rather than contradiction": OPPOSED,
}
LEAKS = re.compile(r"\bfilter \w+\.|\(none\)|; joined |\+/\?|\{\w+\}|\(comparator\)|\(nothing\)")


def faults(run) -> list[tuple[str, str]]:
    """Gives each fault with its pair's id."""
    narrator = Narrator.of(run)
    pairs = explained(run, run.scored_split)
    return [(each.pair.id, fault) for each in pairs for fault in _faults(each, narrator)]


def _faults(explanation, narrator) -> Iterator[str]:
    pair, account = explanation.pair, narrator.account(explanation)
    said = {each.title: " ".join(r.text for r in each.reasons) for each in account.sections}
    whole = " ".join([account.decided_by, account.reason, *said, *said.values(), account.score])
    yield from (f"leak: {each}" for each in LEAKS.findall(whole))
    for title, pattern in OUT_OF_PLACE.items():
        yield from (f"side: {title}: {each}" for each in pattern.findall(said.get(title, "")))
    has, missing, unlinked = (_quoted(each, whole) for each in (HAS, MISSING, UNLINKED))
    yield from (f"twice: {word}" for word in has & (missing | unlinked))
    text = " ".join(pair.text.lower().split())
    for word in has:
        if not all(part in text for part in word.removesuffix("…").split(" … ")):
            yield f"false: the text has {word}"
    for word in missing:
        if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text):
            yield f"false: the text lacks {word}"
    yield from _weights(pair, account, narrator)
    yield from _groups(explanation, account, narrator)


def _quoted(pattern, sentences):
    lists = " ".join(pattern.findall(sentences))
    return {word.lower() for word in re.findall("“([^“”]*)”", lists)}


def _weights(pair, account, narrator) -> Iterator[str]:
    for ground in filter(lambda each: each.weight, pair.grounds):
        about = narrator.system.describe(ground.feature)
        question = {ground.label, ground.rival}
        if about and about.direction and "entailment" in question:
            if (ground.label == "entailment") != (ground.high == (about.direction is SUPPORT)):
                yield f"direction: {ground}"
        elif about and about.direction is CONFLICT and "contradiction" in question:  # noqa: SIM102
            if (ground.label == "contradiction") != ground.high:
                yield f"direction: {ground}"
    for section in account.sections:
        weights = [each.weight for each in section.reasons]
        if weights != sorted(weights, reverse=True) or any(weights) != all(weights):
            yield f"weights: {section.title}: {weights}"


def _groups(explanation, account, narrator) -> Iterator[str]:
    groups = explanation.alignments
    wired = [e.group for e in groups if any(link.text and link.hypothesis for link in e.links)]
    if wired and account.group not in wired and "decided by" not in explanation.pair.meta:
        yield f"opens on {account.group}, which has no wire"
    yield from (f"no purpose: {each.group}" for each in groups if not narrator.purpose(each.group))
