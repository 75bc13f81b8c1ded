"""Counts of a run: the tokens that a language model used, and the pairs that got no judgment."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rte_cli.core.decision import FAILURES, REFUSAL, TRUNCATED, UNCHECKED, UNREADABLE
from rte_cli.runs.format import Explanation

_NAMED = 20


def tally(explained: Iterable[Explanation]) -> dict[str, int]:
    """Counts a language model's tokens and failed replies, as its links and steps record them."""
    counts = Counter[str]()
    for alignment in (alignment for each in explained for alignment in each.alignments):
        counts.update(step.name for step in alignment.steps if step.name in FAILURES)
        for tokens in filter(None, (link.attributes.get("tokens") for link in alignment.links)):
            counts.update({"replies": 1} | {f"{kind}_tokens": n for kind, n in tokens.items()})
    return dict(sorted(counts.items()))


def unchecked(explained: Iterable[Explanation]) -> dict[str, str]:
    """Gives, by their ids, the pairs that a system marked in place of judging them, and why."""
    return {
        each.pair.id: step.detail
        for each in explained
        for alignment in each.alignments
        for step in alignment.steps
        if step.name == UNCHECKED
    }


def unchecked_notes(reasons: Mapping[str, str]) -> list[str]:
    """Gives a sentence for each of the first pairs, and one for the rest."""
    notes = [f"Pair {id_} is not checked: {why}." for id_, why in list(reasons.items())[:_NAMED]]
    more = len(reasons) - len(notes)
    return notes + [f"{more:,} more pairs are not checked, and are labelled unanswered."] * bool(
        more
    )


def cost(counts: Mapping[str, int]) -> str:
    if not counts.get("replies"):
        return ""
    return (
        f"The language model's {counts['replies']:,} replies, cached ones included, took "
        f"{counts['prompt_tokens']:,} prompt and {counts['completion_tokens']:,} completion tokens."
    )


def failures(counts: Mapping[str, int]) -> str:
    refused, unreadable, cut = (counts.get(name, 0) for name in (REFUSAL, UNREADABLE, TRUNCATED))
    if not (refused or unreadable or cut):
        return ""
    too_long = f", and {cut:,} that the server cut to fit its context window" if cut else ""
    return (
        f"Pairs that the language model did not answer: {refused:,} refused and {unreadable:,} "
        f"unreadable{too_long}. `rte explain` shows the replies."
    )
