"""What a comparison takes for granted. One that assumes nothing can be part of a proof.

The comparator follows the conventions of the RTE challenges: it trusts a report, ignores tense and
forgives a missing modifier. Each function here names what one such convention has assumed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rte_cli.core.alignment import Basis, Match, Step
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.scope import run_ons
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.reasoning.arguments import CONTRADICTS, ENTAILS, OPEN, is_strict
from rte_cli.reasoning.comparator import Comparator, Comparison
from rte_cli.reasoning.context import Context, context, hedges, is_misparsed, is_ongoing, tense
from rte_cli.reasoning.witnesses import Witness, witnesses


@dataclass
class Audit:
    """A comparison that is settled, with what it rests on."""

    comparison: Comparison
    text: Context
    hypothesis: Context
    witnesses: list[Witness] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


def audit(comparator: Comparator, comparison: Comparison) -> Audit:
    text, hypothesis = comparison.text, comparison.hypothesis
    found = Audit(
        comparison, context(comparator.text, text), context(comparator.hypothesis, hypothesis)
    )
    found.assumptions += [*text.assumes, *hypothesis.assumes]
    heads = (comparator.text, text.head), (comparator.hypothesis, hypothesis.head)
    if any(head in run_ons(discourse.document) for discourse, head in heads):
        found.assumptions.append("nothing in a sentence too long to be checked stands against it")
        return found
    for check in (_words, _predicate, _roles, _assertion, _time, _opposition):
        found.assumptions += check(comparator, found)
    if is_misparsed(comparator.text, text.head):
        found.assumptions.append("the text's parse is right, though it is no whole sentence")
    return found


def steps(comparator: Comparator, comparison: Comparison, assumptions: list[str]) -> list[Step]:
    """How each of the two statements was derived, and what the comparator found."""
    text, hypothesis = comparison.text, comparison.hypothesis
    verb = {ENTAILS: "entails", CONTRADICTS: "contradicts", OPEN: "does not settle"}
    matches = [comparison.predicate, *(match for _, match in comparison.links.values())]
    reasons = [each.reason for each in matches if each and each.basis is not Basis.IDENTITY]
    notes = [*comparison.faults, *comparison.conflicts, *reasons, comparison.mapping]
    verdict = "plausibly " * bool(assumptions) + verb[comparison.verdict]
    detail = (
        f"{comparator.text.wording(text)} {verdict} {comparator.hypothesis.wording(hypothesis)}"
    )
    return [
        *(Step(each.name, f"text: {each.detail}") for each in text.steps),
        *(Step(each.name, f"hypothesis: {each.detail}") for each in hypothesis.steps),
        Step("compare", "; ".join([detail, *dict.fromkeys(filter(None, notes))])),
        *(Step("assume", each) for each in assumptions),
    ]


def _words(comparator: Comparator, found: Audit) -> Iterator[str]:
    comparison = found.comparison
    opposed = (token for token, (_, match) in comparison.links.items() if match.score < 0)
    exempt = (*comparison.hypothesis.stance.cues, *opposed)
    for have, want in comparison.pairs:
        borne_out, missing = witnesses(comparator, have, want, exempt)
        found.witnesses += borne_out
        widened = any(each.text == have.head and not each.equivalent for each in borne_out)
        if widened and have.role == "attribute":  # a small elephant is no small animal
            for each in comparator.hypothesis.modified(want.head, "relative"):
                yield f"{comparator.hypothesis.quoted(each)} means the same of both nouns"
        for token in (each for each in missing if each not in exempt):
            link = comparison.links.get(token)
            match = link and comparator.phrases.guessed.get((link[0], token), link[1])
            if match and not is_strict(match):
                yield _doubt(match)
            else:
                yield f"{comparator.hypothesis.quoted(token)} holds, which the text does not say"


def _predicate(comparator: Comparator, found: Audit) -> Iterator[str]:
    text, hypothesis, match = (
        found.comparison.text,
        found.comparison.hypothesis,
        found.comparison.predicate,
    )
    if match and match.score > 0 and not is_strict(match):
        yield _doubt(match)
    if all(each.hypothesis != hypothesis.head for each in found.witnesses):
        same = bool(match and match.set_relation is SetRelation.EQUIVALENCE and not text.weakened)
        found.witnesses.append(Witness(hypothesis.head, text.head, same))


def _roles(comparator: Comparator, found: Audit) -> Iterator[str]:
    """One preposition stands for another before a name or a date: in or at Leeds, but not a box."""
    text, comparison = comparator.text, found.comparison
    for have, want in comparison.pairs:
        if have.role == want.role:
            continue
        roles = [each.role.removeprefix("prep:") for each in (have, want)]
        if have.role.startswith("prep:") and want.role.startswith("prep:"):
            safe = have.head in text.names or have.head in text.counted
        elif comparison.mapping:  # "the storm sank the ship", but not "the lawyer was paid"
            safe = bool(comparison.text.filling("subject"))
        else:
            safe = "participant" not in roles
        if not safe:
            yield f"{text.quoted(have.head)} has the role '{roles[1]}', and not only '{roles[0]}'"


def _assertion(comparator: Comparator, found: Audit) -> Iterator[str]:
    """The two must be hedged by the same words, except that what is so may be so."""
    stance = found.comparison.hypothesis.stance
    if dropped := found.text.hedges - found.hypothesis.hedges:
        yield f"it holds despite {_listed(dropped)}"
    added = hedges(comparator.hypothesis, stance) - found.text.hedges
    if stance.polarity > 0:
        words = kinds(comparator.text.language, "polarity.tsv")
        added -= words["possible"] | words["disjunction"]
    if added:
        yield f"the hypothesis's {_listed(added)} changes nothing"


def _time(comparator: Comparator, found: Audit) -> Iterator[str]:
    text, hypothesis = found.comparison.text, found.comparison.hypothesis
    have, want = tense(comparator.text, text.head), tense(comparator.hypothesis, hypothesis.head)
    if have and want and have != want:
        yield f"what holds in the {have} holds in the {want}"
    ongoing = is_ongoing(comparator.text, text.head) > is_ongoing(
        comparator.hypothesis, hypothesis.head
    )
    if ongoing and want == "past" and comparator.text.document.dependents(text.head, "aux"):
        yield f"the {comparator.text.quoted(text.head)} was completed"


def _opposition(comparator: Comparator, found: Audit) -> Iterator[str]:
    """Two statements contradict each other only if they speak of the same things.

    "A man is dancing" and "a man is not dancing" may both be true, and so may "Ann bought a cow"
    and "Ann sold a cow". A door that is open is not closed.
    """
    comparison, text, hypothesis = found.comparison, comparator.text, comparator.hypothesis
    if comparison.verdict != CONTRADICTS:
        return
    if hedged := found.hypothesis.hedges - text.words("exclusive"):
        yield f"both cannot hold, despite {_listed(hedged)}"
    negated = comparison.text.stance.polarity != comparison.hypothesis.stance.polarity
    if not negated and not _has_opposite_quality(comparator, comparison):
        yield "both speak of the same event"
    for have, want in comparison.pairs:
        sides = [(text, have.head), (hypothesis, want.head)]
        (denial, denied), (other, affirmed) = sides[:: comparison.text.stance.polarity * -1]
        if denial.is_definite(denied):
            same = other.is_definite(affirmed)
        else:
            quality = have.role == "attribute"
            same = quality or (negated and bool(denial.marks[denied].cues))
        if not same:
            yield f"both speak of the same {hypothesis.quoted(want.head)}"


def _has_opposite_quality(comparator: Comparator, comparison: Comparison) -> bool:
    links, tokens = comparison.links, comparator.problem.hypothesis.tokens
    return comparison.hypothesis.stance.polarity > 0 and any(
        each.head in links and links[each.head][1].score < 0 and tokens[each.head].upos == "ADJ"
        for each in comparison.hypothesis.filling("attribute")
    )


def _doubt(match: Match) -> str:
    if match.tentative and match.basis is not Basis.NAMES:
        return f"{match.reason}, in the sense meant here"
    return f"it is enough that {match.reason}"


def _listed(words: frozenset[str] | set[str]) -> str:
    return " and ".join(f"'{each}'" for each in sorted(words))
