"""What two tiled sentences have in common, and each kind of difference between them, as links."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from rte_cli.align.tiling.line import CharacterLine
from rte_cli.align.tiling.tiles import Stretches, exchanges, replacements, tiles
from rte_cli.core.alignment import Link, Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges, Metric

# For each kind of cue: what a person is told, and whether it also counts in the text alone.
_CUES = {
    "negation": ("negated", True),
    "absolute": ("absolute", False),
    "hedge": ("hedged", True),
    "qualifier": ("qualified", True),
}
_REACH = 2  # how near after a cue of the text a tile must begin, for the cue to bear on it
_PHRASE = 6  # the longest replacement, in characters, whose parts are looked up
_WORD = 2  # the longest such part


@dataclass(frozen=True)
class Differences:
    text: CharacterLine
    hypothesis: CharacterLine
    problem: Problem
    edges: Edges
    metric: Metric

    @cached_property
    def tiling(self) -> list[Stretches]:
        """Gives the tiles, with the lines' two ends.

        A lone character is shared by chance: no tile.
        """
        ends = self._tiles[0], self._tiles[-1]
        return [tile for tile in self._tiles if len(tile.text) > 1 or tile in ends]

    def shared(self) -> list[Link]:
        """Links each tile, less any part of a number: 2008年 and 2009年 share only 年."""
        whole = (_without_cut_numbers(each, self.text, self.hypothesis) for each in self.tiling)
        links = (self._link(tile, 1, "the same characters", "identity") for tile in whole)
        return [link for link in links if link.hypothesis]

    @cached_property
    def paraphrases(self) -> list[Link]:
        """Gives the metric's positive links, for what the text does not spell out."""
        return [link for link in self._matches if link.score > 0]

    @cached_property
    def replaced(self) -> list[Stretches]:
        """Gives the places where content has replaced other content, and is no paraphrase."""
        ours, theirs = self._unexplained
        return [
            gap
            for gap in replacements(self.tiling)
            if ours.intersection(gap.text) and theirs.intersection(gap.hypothesis)
        ]

    @cached_property
    def new(self) -> set[int]:
        """Gives the hypothesis's unexplained characters that stand nowhere in the text."""
        present = set(self.text.string)
        return {at for at in self._unexplained[1] if self.hypothesis.string[at] not in present}

    def unexplained(self) -> Iterator[Link]:
        """Yields a link for each replacement, and for each run of new characters outside them."""
        for gap in self.replaced:
            ends = self.text.widened(gap.text), self.hypothesis.widened(gap.hypothesis)
            yield self._link(
                Stretches(*ends), 0, "it stands in the place of other words", "replacement"
            )
        inserted = {at for new in self.new for at in self.hypothesis.widened(range(new, new + 1))}
        inserted.difference_update(*(self.hypothesis.widened(e.hypothesis) for e in self.replaced))
        for is_new, run in groupby(range(len(self.hypothesis.string)), inserted.__contains__):
            if is_new:
                yield Link.unmatched(self.hypothesis.stretch(run))

    @cached_property
    def is_reordered(self) -> bool:
        """Tells whether the characters are the same, in an order that may change the meaning."""
        ours, theirs = self.text.string, self.hypothesis.string
        return ours != theirs and sorted(ours) == sorted(theirs) and all(self._exchanges.values())

    def conflicts(self) -> Iterator[Link]:
        """Yields the negative links. The `source` of each is its kind."""
        for kind in _CUES:
            yield from self._cues(kind)
        for link in self._matches:
            if link.score < 0 and link.hypothesis and link.hypothesis.view != "quantities":
                yield replace(link, source="opposite")
        yield from self._quantities()
        for (first, second), matters in self._exchanges.items():
            if matters:
                other = self.text.string[second.text.start : second.text.stop]
                yield self._link(first, -1, f"it has changed places with {other}", "exchange")

    def _cues(self, kind: str) -> Iterator[Link]:
        """Links the cues of a kind, such as negations, that one side has more of.

        Only those outside the tiles count, and two wordings of a negation cancel out.
        """
        in_text = {at for tile in self.tiling for at in tile.text}
        in_hypothesis = {at for tile in self.tiling for at in tile.hypothesis}
        ours = [cue for cue in self.text.cues(kind) if not in_text.issuperset(cue)]
        theirs = [cue for cue in self.hypothesis.cues(kind) if not in_hypothesis.issuperset(cue)]
        bearing = [cue for cue in ours if in_text.intersection(range(cue.stop, cue.stop + _REACH))]
        wording, either_side = _CUES[kind]
        if len(theirs) > len(ours):
            cue = Stretches(range(0), theirs[0])
            yield self._link(cue, -1, f"only the hypothesis is {wording}", kind)
        elif either_side and len(bearing) > len(theirs):
            cue = Stretches(bearing[0], range(0))
            yield self._link(cue, -1, f"only the text is {wording}", kind)

    def _quantities(self) -> Iterator[Link]:
        """Links the quantities that the text opposes or lacks.

        It never lacks "one", which is also an article.
        """
        columns: dict[int, dict[int, Match]] = {}
        for (i, j), match in self.edges.items():
            columns.setdefault(j, {})[i] = match
        for j, target in enumerate(self.problem.targets):
            if target.view != "quantities":
                continue
            if verdicts := columns.get(j):
                best = max(verdicts, key=lambda i: verdicts[i].score)
                if (link := Link.of(self.problem.sources[best], target, verdicts[best])).score < 0:
                    yield replace(link, source="quantity")
            elif self._is_reworded(target) and target.value != "1":
                yield Link(None, target, -1, "the text has no such quantity", "quantity")

    @cached_property
    def _tiles(self) -> list[Stretches]:
        return tiles(self.text.string, self.hypothesis.string)

    @cached_property
    def _exchanges(self) -> dict[tuple[Stretches, Stretches], bool]:
        """Tells, for two tiles that have changed places, whether that can change the meaning."""
        found = exchanges(self._tiles, self.text.string, self.hypothesis.string)
        return {(a, b): not self.text.are_coordinated(b.text, a.text) for a, b in found}

    @cached_property
    def _matches(self) -> list[Link]:
        """Gives the metric's links for what differs. Of two with the same ends, one is kept."""
        sources, targets = self.problem.sources, self.problem.targets
        links = [
            Link.of(sources[i], targets[j], match)
            for (i, j), match in self.edges.items()
            if self._is_reworded(targets[j])
            and not (
                sources[i].view == "words" and self.text.spell(sources[i]) in self.hypothesis.string
            )
        ]
        links += [link for gap in replacements(self.tiling) for link in self._inside(gap)]
        ends = ((e.text and e.text.spans, e.hypothesis and e.hypothesis.spans) for e in links)
        return list(dict(zip(ends, links, strict=True)).values())

    def _inside(self, gap: Stretches) -> Iterator[Link]:
        """Links the parts of a replacement: 升到 and 降到 differ by two opposite characters.

        Any opposed parts count, but only a match of the whole makes a paraphrase.
        """
        if max(map(len, gap)) <= _PHRASE:
            ours, theirs = _parts(self.text, gap.text), _parts(self.hypothesis, gap.hypothesis)
            parts = Problem(self.problem.text, self.problem.hypothesis, ours, theirs)
            for (i, j), match in self.metric.edges(parts).items():
                lengths = len(ours[i].value), len(theirs[j].value)
                if match.score < 0 or lengths == (len(gap.text), len(gap.hypothesis)):
                    yield Link.of(ours[i], theirs[j], match)

    @cached_property
    def _unexplained(self) -> tuple[set[int], set[int]]:
        """Gives each line's content that is in no paraphrase."""
        ours = self.text.positions(link.text for link in self.paraphrases)
        theirs = self.hypothesis.positions(link.hypothesis for link in self.paraphrases)
        return self.text.content - ours, self.hypothesis.content - theirs

    def _is_reworded(self, target: Constituent) -> bool:
        return self.hypothesis.spell(target) not in self.text.string

    def _link(self, ends: Stretches, score: float, reason: str, source: str) -> Link:
        text, hypothesis = self.text.stretch(ends.text), self.hypothesis.stretch(ends.hypothesis)
        return Link(text, hypothesis, float(score), reason, source)


def _without_cut_numbers(
    tile: Stretches, text: CharacterLine, hypothesis: CharacterLine
) -> Stretches:
    """Gives the longest part of a tile whose ends cut no number, in either line."""
    ours, theirs = tile
    joints = [
        at
        for at in range(len(ours) + 1)
        if not (text.cuts_number(ours.start + at) or hypothesis.cuts_number(theirs.start + at))
    ]
    part = slice(joints[0], joints[-1]) if joints else slice(0)
    return Stretches(ours[part], theirs[part])


def _parts(line: CharacterLine, positions: range) -> list[Constituent]:
    sizes = range(1, _WORD + 1)
    runs = (positions[at : at + size] for size in sizes for at in range(len(positions) - size + 1))
    return [part for run in runs if (part := line.stretch(run))]
