"""The links that a learned aligner chooses among, each with its features.

Distortion and context are measured against anchors, the words that the metric matches, and not
against the other chosen links. So each candidate has a score of its own.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log1p

from rte_cli.align.learned.link_traits import OPPOSING, Expression, Traits, likeness
from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges
from rte_cli.metrics.shortlist import blocks

Cell = tuple[int, int]
"""A token of the text and one of the hypothesis."""

SIDES = ("text", "hypothesis")
MOST_CELLS = 100_000  # constituents of the text times those of the hypothesis

_ANCHOR = 0.6  # the least score of a match that anchors others
_ALIKE = 0.4  # the least likeness in spelling that makes a candidate
_WINDOW = 3
_MINOR = ("function", "mark")
_NOMINAL = ("name", "noun", "number")


@dataclass(frozen=True, slots=True)
class Candidate:
    text: Constituent | None
    hypothesis: Constituent | None
    match: Match | None
    traits: dict[str, float]
    features: dict[str, float]  # its traits, and how it sits among the anchors


def candidates(problem: Problem, edges: Edges, traits: Traits) -> list[Candidate]:
    """Each link that the metric, spelling or context suggests, and each word's to nothing."""
    sources = [traits.expression(each, problem.text) for each in problem.sources]
    targets = [traits.expression(each, problem.hypothesis) for each in problem.targets]
    anchors = _Anchors(problem, edges, sources)
    edges, suggested = dict(edges), set[Cell]()
    for rows, columns in blocks(problem.sources, problem.targets, MOST_CELLS):
        some = {i: sources[i] for i in rows}, {j: targets[j] for j in columns}
        edges |= _spelt_alike(*some)
        suggested.update(_suggested(*some, anchors))
    settled: dict[int, list[set[int]]] = {}  # for a token of a name or quantity, its matches
    for (i, j), verdict in edges.items():
        if verdict.score >= _ANCHOR and problem.targets[j].view in ("entities", "quantities"):
            theirs = set(problem.sources[i].tokens)
            for token in problem.targets[j].tokens:
                settled.setdefault(token, []).append(theirs)
    found = []
    for i, j in sorted(edges.keys() | suggested):
        source, target, match = sources[i], targets[j], edges.get((i, j))
        text, hypothesis = source.constituent, target.constituent
        if not anchors.spell_out(text, hypothesis):
            own = traits.of(source, target, match)
            if any(text.head in each for each in settled.get(hypothesis.head, ())):
                own = {k: v for k, v in own.items() if k not in OPPOSING} | {"inside": 1.0}
            if "same" in own and target.tag in _NOMINAL and anchors.displace(text, hypothesis):
                own["displaced"] = 1.0
            features = own | anchors.around(source, target, match)
            found.append(Candidate(text, hypothesis, match, own, features))
    for side, ends, others in ((0, sources, targets), (1, targets, sources)):
        present = {piece for each in others for piece in each.pieces}
        for end in ends:
            if end.constituent.view != "subtrees":
                new = sum(piece not in present for piece in end.pieces) / max(len(end.pieces), 1)
                own = traits.of(None, end, None) if side else traits.of(end, None, None)
                own = {name: new for name in (*own, f"new.{SIDES[side]}") if new}
                if end.negative == "negator" and anchors.govern(end.constituent, side):
                    own["negated"] = 1.0
                left, right = (None, end.constituent) if side else (end.constituent, None)
                found.append(Candidate(left, right, None, own, own | anchors.alone(end, side)))
    return found


def _spelt_alike(sources: Mapping[int, Expression], targets: Mapping[int, Expression]) -> Edges:
    """The same characters, which a segmenter or a recogniser of names has treated differently."""
    rows: dict[tuple[str, ...], list[int]] = {}
    for i, source in sources.items():
        rows.setdefault(source.pieces, []).append(i)
    same = Match.identity("the same characters")
    return {
        (i, j): same
        for j, target in targets.items()
        for i in rows.get(target.pieces, ())
        if target.pieces and len(sources[i].constituent.tokens) != len(target.constituent.tokens)
    }


def _suggested(
    sources: Mapping[int, Expression], targets: Mapping[int, Expression], anchors: "_Anchors"
) -> Iterator[Cell]:
    """Pairs that the metric may not know. Of a phrase, more is asked than of a word."""
    free = [
        (i, each, anchors.share(each.constituent, 0) < 1, set(each.pieces))
        for i, each in sources.items()
    ]
    for j, target in targets.items():
        theirs = target.constituent
        if anchors.share(theirs, 1) == 1 and target.tag not in _MINOR:
            continue
        for i, source, unmatched, pieces in free:
            ours = source.constituent
            alike = 0.0 if pieces.isdisjoint(target.pieces) else likeness(source, target)
            if "subtrees" in (ours.view, theirs.view):
                wanted = unmatched and (alike > 0.6 or anchors.enclose(ours, theirs))
            else:
                wanted = (
                    alike >= _ALIKE
                    or anchors.are_near(ours.head, theirs.head)
                    or (unmatched and source.tag == target.tag and source.tag not in _MINOR)
                )
            if wanted:
                yield i, j


class _Anchors:
    def __init__(self, problem: Problem, edges: Edges, sources: Sequence[Expression]) -> None:
        self.documents = text, hypothesis = problem.text, problem.hypothesis
        self.cells: set[Cell] = set()
        self.content: set[Cell] = set()
        self.same: set[Cell] = set()
        for (i, j), match in edges.items():
            ours, theirs = problem.sources[i], problem.targets[j]
            if match.score >= _ANCHOR and len(ours.tokens) == len(theirs.tokens) == 1:
                self.cells.add(cell := (ours.head, theirs.head))
                if sources[i].tag not in _MINOR:
                    self.content.add(cell)
                if match.score == 1:
                    self.same.add(cell)
        self.counts = [Counter(cell[side] for cell in self.cells) for side in (0, 1)]
        self.nominal: dict[int, list[Constituent]] = {}  # those that are matched, by their starts
        for ours in (each.constituent for each in sources if each.tag in _NOMINAL):
            if ours.head in self.counts[0]:
                self.nominal.setdefault(ours.tokens[0], []).append(ours)
        self.repeats = [Counter(cell[side] for cell in self.same) for side in (0, 1)]
        self.sure = sorted(
            (j, i) for i, j in self.content if self.counts[0][i] == self.counts[1][j] == 1
        )
        self.rivals: dict[int, list[int]] = {}
        for i, j in self.cells:
            self.rivals.setdefault(j, []).append(i)
        self.least = {j: min(self._drift(i, j) for i in own) for j, own in self.rivals.items()}
        self.parents = Counter(
            (text.tokens[i].head, hypothesis.tokens[j].head) for i, j in self.content
        )
        self.raised = (  # with the token of one side replaced by its head
            {(text.tokens[i].head, j) for i, j in self.content},
            {(i, hypothesis.tokens[j].head) for i, j in self.content},
        )
        self.near = set(self.parents)
        self.near |= {(i + step, j + step) for i, j in self.cells for step in (-1, 1)}

    def are_near(self, i: int, j: int) -> bool:
        """Whether their neighbours, their heads or two of their dependents are matched."""
        text, hypothesis = self.documents
        heads = text.tokens[i].head, hypothesis.tokens[j].head
        return (i, j) in self.near or heads in self.content

    def share(self, constituent: Constituent, side: int) -> float:
        """Of its words, those that the other member has too."""
        return sum(at in self.repeats[side] for at in constituent.tokens) / len(constituent.tokens)

    def spell_out(self, ours: Constituent, theirs: Constituent) -> bool:
        """Whether two phrases are the same word for word, and so need no link of their own."""
        return 1 < len(ours.tokens) == len(theirs.tokens) and self.same.issuperset(
            zip(ours.tokens, theirs.tokens, strict=True)
        )

    def enclose(self, ours: Constituent, theirs: Constituent) -> bool:
        return self._before(ours, theirs) and self._after(ours, theirs)

    def govern(self, constituent: Constituent, side: int) -> bool:
        """Whether the word that it depends on is matched."""
        return self.documents[side].tokens[constituent.head].head in self.counts[side]

    def displace(self, ours: Constituent, theirs: Constituent) -> bool:
        """Whether another matched phrase has its place in the text, as when roles are exchanged."""
        return not self.enclose(ours, theirs) and any(
            self.enclose(other, theirs)
            and (other.head, theirs.head) not in self.cells
            and set(other.tokens).isdisjoint(ours.tokens)
            for before in (-1, *self.rivals.get(theirs.tokens[0] - 1, ()))
            for other in self.nominal.get(before + 1, ())
        )

    def around(
        self, source: Expression, target: Expression, match: Match | None
    ) -> dict[str, float]:
        """Each is learned apart for function words and the rest, and by the metric's verdict."""
        ours, theirs = source.constituent, target.constituent
        (text, hypothesis), i, j = self.documents, ours.head, theirs.head
        first, second = text.tokens[i], hypothesis.tokens[j]
        steps = [step for step in range(-_WINDOW, _WINDOW + 1) if step]
        window = sum((i + a, j + b) in self.content for a in steps for b in steps)
        before, after = self._before(ours, theirs), self._after(ours, theirs)
        heads, drift = (first.head, second.head) in self.cells, self._drift(i, j)
        context = {
            "bias": 1,
            "before": before,
            "after": after,
            "enclosed": before and after,
            "run": sum((i + step, j + step) in self.cells for step in steps) / _WINDOW,
            "window": log1p(window),
            "heads": heads,
            "relation": first.deprel == second.deprel,
            "heads_and_relation": heads and first.deprel == second.deprel,
            "dependents": log1p(self.parents[i, j]),
            "inverted": (first.head, j) in self.raised[1] or (i, second.head) in self.raised[0],
            "siblings": min(first.head, second.head) >= 0
            and self.parents[first.head, second.head] > ((i, j) in self.content),
            "same_tag": first.upos == second.upos,
            "same_form": first.text.lower() == second.text.lower(),
            "distortion": log1p(drift) / 2,
            "least_distortion": drift <= self.least.get(j, -1),
            "position": abs(i / len(text.tokens) - j / len(hypothesis.tokens)),
            "rivals": log1p(self.counts[1][j]),
            "text_repeated": self.share(ours, 0),
            "hypothesis_repeated": self.share(theirs, 1),
        }
        verdict = "unknown" if not match else "same" if match.score == 1 else "related"
        kind = target.tag if target.tag in _MINOR else "content"
        found = {f"{verdict}.{kind}.{name}": float(each) for name, each in context.items() if each}
        found["bias"] = 1.0
        found[f"{verdict}.views.{ours.view}~{theirs.view}"] = 1.0
        found[f"{verdict}.size.{min(len(ours.tokens), 3)}~{min(len(theirs.tokens), 3)}"] = 1.0
        found[f"{verdict}.upos.{first.upos}~{second.upos}"] = 1.0
        return found

    def alone(self, end: Expression, side: int) -> dict[str, float]:
        """For a link to nothing."""
        own, tokens = end.constituent, self.documents[side].tokens
        context = {
            "bias": 1,
            f"view.{own.view}": 1,
            "repeated": self.share(own, side),
            "head_matched": self.govern(own, side),
            "neighbours": sum(
                at in self.counts[side] for at in (own.tokens[0] - 1, own.tokens[-1] + 1)
            ),
            "others_matched": len(self.counts[side]) / len(tokens),
        }
        name = ("deleted", "inserted")[side]
        return {"bias": 1.0} | {f"{name}.{k}": float(each) for k, each in context.items() if each}

    def _before(self, ours: Constituent, theirs: Constituent) -> bool:
        cell = ours.tokens[0] - 1, theirs.tokens[0] - 1
        return cell in self.cells or cell == (-1, -1)

    def _after(self, ours: Constituent, theirs: Constituent) -> bool:
        cell = ours.tokens[-1] + 1, theirs.tokens[-1] + 1
        return cell in self.cells or cell == tuple(len(each.tokens) for each in self.documents)

    def _drift(self, i: int, j: int) -> int:
        """How far `i` is from where the unambiguous anchors on either side of `j` would put it."""
        at = bisect_left(self.sure, (j, -1))
        nearest = [cell for cell in self.sure[max(at - 1, 0) : at + 2] if cell[0] != j]
        return min((abs(i - a - (j - b)) for b, a in nearest), default=0)
