"""The interface of an aligner, and the scoring that those over a metric share."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.component import Component
from rte_cli.core.description import SUPPORT, Description, Descriptions
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges, Metric
from rte_cli.metrics.shortlist import bounded_batch, caveats

MATCHES = "the text has {same}\n{reworded}"
MISMATCHES = "{opposed}\nno match is found in the text for {unmatched}"
SHORTFALLS = MISMATCHES + "\nthe text has no full match for {weak}"


def by_links(meaning: str) -> Description:
    """Describes a feature that positive links raise, and other links lower."""
    return Description(meaning, MATCHES, MISMATCHES, direction=SUPPORT)


class Aligner(Component):
    """Override `align`, or `batch` where many pairs are quicker at once."""

    kind = "aligner"
    # Gold links run forward, so such an aligner learns in that direction even in a reversed group.
    # Its state is also written to aligner-GROUP.json.
    learns_from_links: ClassVar[bool] = False
    # It takes long texts, and marks a pair that is empty or too long, in place of an error.
    reads_documents: ClassVar[bool] = False
    # Of the features that it sets, and of `score`, which is its alignment's.
    descriptions: ClassVar[Descriptions] = {}

    def align(self, problem: Problem) -> Alignment:
        """Aligns one pair.

        A hypothesis constituent that stays unexplained must get a link with no text end.
        """
        raise NotImplementedError

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        return [self.align(problem) for problem in problems]

    def feature_names(self) -> tuple[str, ...]:
        """Lists the keys of `Alignment.features` that it sets. `*` stands for any word."""
        return tuple(key for key in self.descriptions if key != "score")


class BatchAligner(Aligner):
    """An aligner that overrides `batch` alone."""

    def align(self, problem: Problem) -> Alignment:
        return self.batch([problem])[0]

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        raise NotImplementedError


class MetricAligner(BatchAligner):
    """An aligner that chooses among the matches of its group's metric."""

    metric: Metric = Field(description="Given as the group's `metric`.")

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        raise NotImplementedError

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        return [
            with_steps(self.choose(problem, edges), caveats(edges))
            for problem, edges in zip(problems, bounded_batch(self.metric, problems), strict=True)
        ]


def with_steps(alignment: Alignment, steps: Sequence[Step]) -> Alignment:
    return replace(alignment, steps=(*alignment.steps, *steps)) if steps else alignment


def extent(constituent: Constituent) -> tuple[int, ...]:
    """Gives the tokens that a constituent counts for. One with a gap counts for its head alone."""
    tokens = constituent.tokens
    return tokens if tokens and tokens[-1] - tokens[0] < len(tokens) else (constituent.head,)


def alignment_of(
    problem: Problem, edges: Edges, chosen: Iterable[tuple[int, int]], penalty: float = 0.0
) -> Alignment:
    """Gives the chosen edges as links, with a link to nothing for each constituent left over.

    The score is the signed sum of the links, each once for every hypothesis token that it covers,
    less the penalty, over the number of hypothesis tokens in the group's views.
    """
    sources, targets = problem.sources, problem.targets
    links = {j: Link.of(sources[i], targets[j], edges[i, j]) for i, j in chosen}
    total = sum(link.score * len(extent(targets[j])) for j, link in links.items())
    covered = {token for j in links for token in targets[j].tokens}
    for j in sorted(range(len(targets)), key=lambda j: len(targets[j].tokens)):
        if covered.isdisjoint(targets[j].tokens):
            links[j] = Link.unmatched(targets[j])
            covered.update(targets[j].tokens)
    size = len({token for target in targets for token in extent(target)})
    ordered = tuple(links[j] for j in sorted(links, key=lambda j: targets[j].spans))
    return Alignment((total - penalty) / size if size else 0.0, ordered)
