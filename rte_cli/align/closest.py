"""Each statement of the hypothesis with the closest that the text commits to."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rte_cli.align.base import MATCHES, Aligner
from rte_cli.core.alignment import Alignment, Problem, Step
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.core.document import Constituent
from rte_cli.reasoning.slim.arguments import CONTRADICTS, ENTAILS
from rte_cli.reasoning.slim.comparator import Comparator, Comparing, Comparison
from rte_cli.reasoning.slim.statement import VIEW, Statement, statement_of, wording
from rte_cli.reasoning.slim.steps import steps_of

_UNCOVERED = "no statement of the text covers {unlinked}"


class Closest(Comparing, Aligner):
    """Aligns each of the hypothesis's `statements` with the text's most similar one.

    Similarity is 1 for an entailed statement. Otherwise it is the mean over the predicate and the
    argument words of 1/2 if found in the text's statement and 1/2 more if in its own role. Each
    word of the hypothesis takes the best of its statements; the score is their mean.
    """

    name = "closest"
    needs = (VIEW, "entities")
    descriptions = {
        "score": Description(
            "the mean similarity of the hypothesis's statements to the text's closest ones",
            high=MATCHES,
            low=f"{{opposed}}\n{_UNCOVERED}",
            direction=SUPPORT,
        ),
        "weakest": Description(
            "the similarity of the statement that the text supports least",
            high="each part of the hypothesis is like some statement of the text",
            low=f"{{opposed}}\n{_UNCOVERED}",
            direction=SUPPORT,
        ),
        "entailed": Description(
            "the share of the hypothesis's words that stand in an entailed statement",
            high="a statement of the text entails one of the hypothesis",
            zero="the closest statements, compared directly, show no entailment",
            direction=SUPPORT,
        ),
        "contradicted": Description(
            "the share of the hypothesis's words that stand in a contradicted statement",
            high="a statement of the text contradicts one of the hypothesis\n{opposed}",
            zero="the closest statements, compared directly, show no contradiction",
            direction=CONFLICT,
        ),
        "predicates": Description(
            "the share of the hypothesis's words in a statement whose predicate the text matches",
            high="the text matches a predicate of the hypothesis",
            zero="the text's closest statements have other predicates than the hypothesis's",
            direction=SUPPORT,
        ),
        "arguments": Description(
            "the share of a statement's arguments that the text's closest one matches",
            direction=SUPPORT,
        ),
        "sentence": Description(
            "the share of the hypothesis's words that one sentence of the text matches",
            direction=SUPPORT,
        ),
    }

    unsettled: float = Field(
        default=0.8, gt=0, le=1, description="The most that a statement gets unless it is entailed."
    )
    listed: int = Field(
        default=0, ge=0, description="List so many of the text's statements, the closest first."
    )

    def align(self, problem: Problem) -> Alignment:
        comparator = Comparator(self, problem)
        given, goals = (_statements(each) for each in (problem.sources, problem.targets))
        given = comparator.shortlist(given, len(goals))
        explains: dict[int, set[int]] = {}
        for token in comparator.needed:
            for source in comparator.matches[token]:
                explains.setdefault(source, set()).add(token)
        reach = [{t for each in s.extent() for t in explains.get(each, ())} for s in given]
        nearest = [
            each
            for goal in goals
            for each in _closest(comparator, goal, given, reach, self.unsettled)
        ]
        nearest.sort(key=lambda each: -each[0])

        needed = comparator.needed
        words: dict[int, tuple[float, Comparison]] = {}
        used = []
        for each in nearest:
            if new := needed.intersection(each[1].hypothesis.extent()) - words.keys():
                words |= dict.fromkeys(sorted(new), each)
                used.append(each[1])
        sentences: dict[int, set[int]] = {}
        for source, tokens in explains.items():
            sentences.setdefault(problem.text.tokens[source].sentence, set()).update(tokens)
        for statement, tokens in zip(given, reach, strict=True):
            sentences.setdefault(problem.text.tokens[statement.head].sentence, set()).update(tokens)

        size, chosen = len(needed) or 1, [each for _, each in words.values()]
        scores = [words[token][0] if token in words else 0.0 for token in sorted(needed)]
        features = {
            "weakest": min(scores, default=0.0),
            "entailed": sum(each.verdict == ENTAILS for each in chosen) / size,
            "contradicted": sum(each.verdict == CONTRADICTS for each in chosen) / size,
            "predicates": sum(bool(each.predicate) for each in chosen) / size,
            "arguments": sum(e.arguments / (len(e.hypothesis.arguments) or 1) for e in chosen)
            / size,
            "sentence": max(map(len, sentences.values()), default=0) / size,
        }
        listing = self._listing(comparator, given, goals, reach) if self.listed else ()
        compared = (step.told() for each in used for step in steps_of(comparator, each))
        told = dict.fromkeys([*listing, *compared, *comparator.caveats()])
        return Alignment(sum(scores) / size, comparator.links(used, needed), tuple(told), features)

    def _listing(
        self,
        comparator: Comparator,
        given: list[Statement],
        goals: list[Statement],
        reach: list[set[int]],
    ) -> Iterator[Step]:
        nearest = sorted(range(len(given)), key=lambda at: -len(reach[at]))[: self.listed]
        for at in sorted(nearest, key=lambda at: given[at].head):
            yield Step("text commits to", wording(comparator.problem.text, given[at]))
        if len(given) > self.listed:
            yield Step("text commits to", f"{len(given) - self.listed} more, which are less close")
        for goal in goals[: self.listed]:
            yield Step("hypothesis commits to", wording(comparator.problem.hypothesis, goal))


def _statements(constituents: Sequence[Constituent]) -> list[Statement]:
    return [statement_of(each) for each in constituents if each.view == VIEW]


def _closest(
    comparator: Comparator,
    goal: Statement,
    given: list[Statement],
    reach: list[set[int]],
    unsettled: float,
) -> list[tuple[float, Comparison]]:
    """Gives the text's statement that is most like the goal, if any shares a word with it.

    The first of equals wins. Statements that cannot win are not compared.
    """
    wanted = {t for each in goal.arguments for t in each.tokens or (each.head,)}
    wanted.intersection_update(comparator.needed)
    bounds = []
    for at, statement in enumerate(given):
        shared = len(wanted & reach[at])
        if shared or not wanted:
            bounds.append((bool(comparator.predicate(statement, goal)), shared, at))
    best: list[tuple[float, Comparison]] = []
    for verb, shared, at in sorted(bounds, key=lambda each: each[:2], reverse=True):
        if best and best[0][0] >= (1 if verb else unsettled * shared / (len(wanted) + 1)):
            continue
        if comparator.is_exhausted():
            break
        comparison = comparator.compare(given[at], goal)
        placed = sum(match.score > 0 for _, match in comparison.links.values())
        score = (verb + (min(placed, shared) + shared) / 2) / (len(wanted) + 1)
        score = 1.0 if comparison.verdict == ENTAILS else score * unsettled
        if not best or score > best[0][0]:
            best = [(score, comparison)]
    return best
