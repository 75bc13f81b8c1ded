"""The alignment that keeps together in the text what the hypothesis holds together.

    minimise  sum_j weakness (1 - score_j)  +  sum_(j,k) log(1 + stretch_jk)

over one text token for each hypothesis word j that has a match. The pairs (j, k) form the minimum
spanning tree of those words by their paths in the hypothesis, and a stretch is how much longer
their path is in the text. On a tree, dynamic programming finds the optimum.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import exp, log1p

from msgspec.structs import replace
from pydantic import Field

from rte_cli.align.base import MATCHES, SHORTFALLS, MetricAligner
from rte_cli.core.alignment import Alignment, Link, Match, Problem, Step
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.core.document import Document
from rte_cli.linguistics.distance import Paths, meaning_paths
from rte_cli.metrics.base import Edges
from rte_cli.metrics.tokens import token_matches
from rte_cli.metrics.word_links import word_link
from rte_cli.semantics.lexicon import LANGUAGE_FILES
from rte_cli.semantics.stance import difference, stance_around

Candidates = Mapping[int, Mapping[int, float]]
"""For each hypothesis token, the scores of the text tokens that may stand for it."""

_USUAL_NAMES = 1.0  # stands in where there are no two names to measure between
_MOST_CANDIDATES = 30  # for one word, so that a repetitive text takes no quadratic time
_MOST_NAMES = 30  # of the hypothesis, between which `names` is measured
_MOST_DISCOUNTS = 2_000_000  # centres times candidates, for `window`


class Cohesive(MetricAligner):
    """Links each hypothesis word so that words which belong together stay near in the text's tree.

    The score is the mean link, each discounted by its stretch. `window` discounts instead by the
    tokens from the best centre. `names` is log(1 + the longest path between two matched names).
    `negated` and `hedged` are the shares of anchors whose clause has the other polarity in the
    text, or is uncertain only there.
    """

    name = "cohesive"
    needs = ("words",)
    uses = ("entities", "coreference")
    language_files = LANGUAGE_FILES
    descriptions = {
        "score": Description(
            "the mean score of the links, each lowered where its words lie far apart in the text",
            high=MATCHES,
            low=f"{SHORTFALLS}\n{{steps:apart}}",
            direction=SUPPORT,
        ),
        "window": Description(
            "the mean score of the matches, each lowered by its distance from the best centre",
            high=MATCHES,
            low=SHORTFALLS,
            direction=SUPPORT,
        ),
        "names": Description(
            "log(1 + the longest path in the text between two of the hypothesis's names)",
            high="the text does not show names of the hypothesis all close together",
            low="no two names of the hypothesis lie far apart in the text",
            direction=GAP,
        ),
        "negated": Description(
            "the share of linked words whose clause is negated on one side only",
            high="a clause is negated on one side only",
            zero="no linked clause is negated on one side only",
            direction=CONFLICT,
        ),
        "hedged": Description(
            "the share of linked words whose clause is uncertain only in the text",
            high="the text is less certain than the hypothesis of a clause that they share",
            zero="the text hedges none of the linked clauses",
            direction=GAP,
        ),
    }

    anchor: float = Field(
        default=0.5,
        gt=0,
        le=1,
        description="A match that scores less is linked, but has no say in where the others go.",
    )
    weakness: float = Field(
        default=2, ge=0, description="The cost of a weak match, against that of a stretch."
    )
    reach: float = Field(default=2, gt=0, description="The stretch at which a link counts 1/e.")
    window: float = Field(default=30, gt=0, description="The same in tokens, for `window`.")

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        text, hypothesis = problem.text, problem.hypothesis
        matches, words = token_matches(problem, edges), hypothesis.views["words"].constituents
        candidates = {
            each.head: found
            for each in words
            if (found := self._anchors(matches.get(each.head, {})))
        }
        given = meaning_paths(text, starts=len(set().union(*candidates.values())))
        wanted = meaning_paths(hypothesis, starts=len(candidates))
        tree = spanning_tree(sorted(candidates, key=hypothesis.depths.__getitem__), wanted)
        chosen = closest_choice(candidates, tree, given, wanted, self.weakness)
        stretches = {
            k: _stretch(given, chosen[j], chosen[k], wanted.lengths(j)[k]) for j, k in tree
        }
        faults = {j: self._faults(problem, i, j) for j, i in chosen.items()}

        links = []
        for target in words:
            row = matches.get(target.head, {})
            at = chosen.get(target.head, max(row, key=lambda i: abs(row[i].score), default=None))
            if at is None:
                links.append(Link.unmatched(target))
                continue
            notes = [f"{fault} in the text" for fault in faults.get(target.head, ())]
            link = word_link(problem, at, target.head, row[at])
            links.append(replace(link, reason="; ".join([link.reason, *notes]), attributes={}))
        steps = tuple(
            Step(
                "apart",
                f"'{hypothesis.tokens[j].text}' and '{hypothesis.tokens[k].text}' are "
                f"{stretches[k]:.1f} edges further apart in the text",
            )
            for j, k in tree
            if stretches[k] >= 1
        ) + (given.caveats() or wanted.caveats())
        size = len(words) or 1
        total = sum(
            candidates[j][i] * exp(-stretches.get(j, 0) / self.reach) for j, i in chosen.items()
        )
        features = {
            "window": _window(candidates, self.window) / size,
            "names": _between_names(hypothesis, candidates, given),
        } | {
            fault: sum(fault in each for each in faults.values()) / (len(faults) or 1)
            for fault in ("negated", "hedged")
        }
        return Alignment(total / size, tuple(links), steps, features)

    def _anchors(self, row: Mapping[int, Match]) -> dict[int, float]:
        ranked = sorted(row, key=lambda i: (-row[i].score, i))[:_MOST_CANDIDATES]
        return {i: row[i].score for i in ranked if row[i].score >= self.anchor}

    def _faults(self, problem: Problem, source: int, target: int) -> list[str]:
        have, want = (
            stance_around(document, token, self.language)
            for document, token in ((problem.text, source), (problem.hypothesis, target))
        )
        return [fault for fault, holds in difference(have, want)._asdict().items() if holds]


def spanning_tree(tokens: Sequence[int], paths: Paths) -> list[tuple[int, int]]:
    """Gives the shortest tree that joins the tokens, each parent before its children.

    It is grown from the first token by Prim's algorithm.
    """
    nearest = {each: (paths.lengths(tokens[0])[each], tokens[0]) for each in tokens[1:]}
    tree = []
    while nearest:
        child = min(nearest, key=nearest.__getitem__)
        tree.append((nearest.pop(child)[1], child))
        lengths = paths.lengths(child)
        for each in nearest.keys() & lengths.keys():
            nearest[each] = min(nearest[each], (lengths[each], child))
    return tree


def closest_choice(
    candidates: Candidates,
    tree: Sequence[tuple[int, int]],
    given: Paths,
    wanted: Paths,
    weakness: float,
) -> dict[int, int]:
    """Gives the text token of each hypothesis token, at the optimum of the module's objective."""
    if not candidates:
        return {}
    costs = {j: {i: weakness * (1 - s) for i, s in row.items()} for j, row in candidates.items()}
    below: dict[tuple[int, int], int] = {}
    for parent, child in reversed(tree):
        length = wanted.lengths(parent)[child]
        for i in costs[parent]:
            least, below[child, i] = min(
                (cost + log1p(_stretch(given, i, other, length)), other)
                for other, cost in costs[child].items()
            )
            costs[parent][i] += least
    root = tree[0][0] if tree else next(iter(candidates))
    chosen = {root: min(costs[root], key=costs[root].__getitem__)}
    for parent, child in tree:
        chosen[child] = below[child, chosen[parent]]
    return chosen


def _stretch(paths: Paths, first: int, second: int, wanted: float) -> float:
    return max(0.0, paths.lengths(first)[second] - wanted)


def _window(candidates: Candidates, width: float) -> float:
    def around(centre: int) -> float:
        return sum(
            max(score * exp(-abs(i - centre) / width) for i, score in row.items())
            for row in candidates.values()
        )

    every = [i for row in candidates.values() for i in row]
    centres = sorted(set(every))
    stride = 1 + len(centres) * len(every) // _MOST_DISCOUNTS
    return max(map(around, centres[::stride]), default=0.0)


def _between_names(hypothesis: Document, candidates: Candidates, paths: Paths) -> float:
    names = hypothesis.in_view("entities")
    places = [candidates[each.head] for each in names if each.head in candidates]
    lengths = [
        min(paths.lengths(i)[other] for i in first for other in second)
        for first, second in combinations(places[:_MOST_NAMES], 2)
    ]
    return log1p(max(lengths)) if lengths else _USUAL_NAMES
