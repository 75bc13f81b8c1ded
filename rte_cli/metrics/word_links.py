"""Links for single words, where a match may hold only between the names or phrases around them."""

from msgspec.structs import replace

from rte_cli.core.alignment import Basis, Link, Match, Problem
from rte_cli.core.document import Constituent, Document
from rte_cli.linguistics.tokens import lemma, word


def word_link(problem: Problem, source: int, target: int, match: Match) -> Link:
    """A link for the hypothesis's token `target`, which an aligner has placed at `source`.

    An aligner may place "Victor" at either word of "Victor Amadi". The link goes to "Victor" all
    the same. A word that the text's phrase does not have is linked to the whole phrase.
    """
    given, wanted = problem.text.tokens, problem.hypothesis.tokens
    anchor, end = word("words", source, given[source]), word("words", target, wanted[target])
    if not match.between:
        return Link.of(anchor, end, match)
    phrase, whole = match.between
    same = [at for at in (source, *phrase.tokens) if lemma(given[at]) == end.value]
    if same and match.score > 0:
        link = Link.of(word("words", same[0], given[same[0]]), end, match)
        return replace(link, anchor=anchor)
    reason = reason_within(problem.hypothesis, phrase, whole, match)
    return Link(phrase, end, match.score, reason, match.source, match.attributes, anchor)


def reason_within(
    hypothesis: Document, phrase: Constituent, whole: Constituent, match: Match
) -> str:
    """For one word of the hypothesis's `whole`, which the text's `phrase` matches."""
    reason = Link.of(phrase, whole, match).reason
    if match.basis is Basis.IDENTITY and len(whole.tokens) > 1:
        return f"part of “{hypothesis.surface(whole)}”, and {reason}"
    return reason
