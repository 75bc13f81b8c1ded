"""The aligner for Chinese and Japanese that rests on shared characters, and its features."""

from math import log, log1p
from typing import Literal, get_args

from pydantic import Field

from rte_cli.align.base import MATCHES, MISMATCHES, MetricAligner, by_links
from rte_cli.align.tiling.comparison import Differences
from rte_cli.align.tiling.line import CUES, CharacterLine
from rte_cli.align.tiling.tiles import is_exact
from rte_cli.core.alignment import Alignment, Problem, Step
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.metrics.base import Edges

Conflict = Literal["negation", "opposite", "quantity", "exchange", "absolute", "hedge", "qualifier"]
_REVERSING = ("negation", "opposite")  # together they cancel out: "not small" for "large"
_OTHERS = {
    "quantity": "the text opposes or lacks a quantity of the hypothesis",
    "exchange": "two stretches have changed places",
    "absolute": "only the hypothesis has an absolute word, such as 'all' or 'only'",
    "hedge": "only one sentence is hedged",
    "qualifier": "only one sentence has a qualifier",
}


class Tiling(MetricAligner):
    """Links the stretches of characters that both sentences have, and judges what is left over.

    The tiles ignore word boundaries, so they do not suffer from a segmenter's errors. The metric
    is asked only about what differs. The score is the share of the hypothesis's characters that
    are not new: a new one is in no stopword, in no match of the metric, and nowhere in the text.
    """

    name = "tiling"
    needs = ("characters",)
    language_files = (CUES,)
    descriptions = {
        "score": by_links("the share of the hypothesis's characters that are not new"),
        "conflict.any": Description(
            "1 if there is a conflict of any kind",
            high="{opposed}",
            zero="no conflict is left between the two sentences",
            direction=CONFLICT,
        ),
        "conflict.reversed": Description(
            "1 if a negation or an opposite reverses the meaning, and the other does not undo it",
            high="{opposed:negation opposite}",
            zero="no negation or opposite reverses the meaning",
            direction=CONFLICT,
        ),
        **{
            f"conflict.{kind}": Description(
                f"1 if {holds}",
                high=f"{{opposed:{kind}}}",
                zero=f"there is no conflict of the kind “{kind}”",
                direction=CONFLICT,
            )
            for kind, holds in _OTHERS.items()
        },
        "replaced.even": Description(
            "1 if some characters are replaced by as many others",
            high="some characters are replaced by as many others",
            zero="no characters are replaced by as many others",
        ),
        "replaced.alone": Description(
            "1 if the two sentences differ only in one stretch, which is replaced",
            high="the two sentences differ in one stretch, which is replaced",
            zero="the difference is not that of one replaced stretch",
        ),
        "new.characters": Description(
            "log(1 + the number of the hypothesis's characters that are new)",
            high=MISMATCHES,
            low=MATCHES,
            zero="the hypothesis has no new character of content",
            direction=GAP,
        ),
        "new.names": Description(
            "log(1 + the number of new characters in the hypothesis's names)",
            high="a name in the hypothesis has characters that the text lacks",
            zero="the hypothesis brings in no new name",
            direction=GAP,
        ),
        "longer": Description(
            "the logarithm of how many times longer the hypothesis is than the text, if it is",
            high="the hypothesis is longer than the text",
            zero="the hypothesis is no longer than the text",
        ),
        "paraphrased": Description(
            "1 if the metric matches some words that differ",
            high="{reworded}",
            zero="no word of the hypothesis is a known paraphrase of the text",
            direction=SUPPORT,
        ),
        "reordered": Description(
            "1 if the two have the same characters in another order",
            high="the two sentences have the same characters in another order",
            zero="the hypothesis is no telling rearrangement of the text's characters",
        ),
    }

    conflicts: tuple[Conflict, ...] = Field(
        default=get_args(Conflict), description="The kinds of difference that make negative links."
    )

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        text, hypothesis = (
            CharacterLine(e, self.language) for e in (problem.text, problem.hypothesis)
        )
        found = Differences(text, hypothesis, problem, edges, self.metric)
        conflicts = [link for link in found.conflicts() if link.source in self.conflicts]
        kinds = {link.source for link in conflicts}
        is_reversed = len(kinds.intersection(_REVERSING)) == 1
        names = (e for e in problem.targets if e.view == "entities" or e.type == "PROPN")
        features = {
            "conflict.any": is_reversed or not kinds.isdisjoint(_OTHERS),
            "conflict.reversed": is_reversed,
            **{f"conflict.{kind}": kind in kinds for kind in _OTHERS},
            "replaced.even": any(len(gap.text) == len(gap.hypothesis) for gap in found.replaced),
            "replaced.alone": bool(found.replaced) and len(found.tiling) == 2,
            "new.characters": log1p(len(found.new)),
            "new.names": log1p(len(found.new & hypothesis.positions(names))),
            "longer": max(log(len(hypothesis.string) / len(text.string)), 0),
            "paraphrased": bool(found.paraphrases),
            "reordered": found.is_reordered,
        }
        # Where several links have one stretch of the hypothesis, the last is the most telling.
        every = (*found.shared(), *found.unexplained(), *found.paraphrases, *conflicts)
        links = {link.hypothesis.spans if link.hypothesis else link.source: link for link in every}
        ordered = sorted(links.values(), key=lambda e: e.hypothesis.spans if e.hypothesis else ())
        size = len(problem.hypothesis.views["characters"].constituents)
        cut = Step("limit", "the pair is long, so some short shared stretches were missed")
        return Alignment(
            1 - len(found.new) / max(size, 1),
            tuple(ordered),
            () if is_exact(text.string, hypothesis.string) else (cut,),
            {name: float(value) for name, value in features.items()},
        )
