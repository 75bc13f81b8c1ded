"""What an alignment leaves unexplained, by the kind of word."""

from math import log1p

from pydantic import Field

from rte_cli.align.base import MATCHES, SHORTFALLS
from rte_cli.core.alignment import Problem
from rte_cli.core.description import GAP, Description
from rte_cli.features.base import GroupFeature
from rte_cli.linguistics.vocabulary import kinds

_CLASSES = {"VERB": "verbs", "ADJ": "modifiers", "ADV": "modifiers"}


class GapFeatures(GroupFeature):
    """The hypothesis's words that a group's links fall short of, since not all are needed alike.

    A word's gap is 1 less its link's positive score. `names`, `numbers`, `nouns`, `verbs` and
    `modifiers` are log(1 + the sum of gaps). A light word ("located", "member", "take place") is in
    none of them. `share` is the mean gap, in which a light word has less weight.
    """

    name = "gaps"
    needs = ("words",)
    uses = ("entities", "quantities")
    language_files = ("light.tsv",)
    descriptions = {
        "share": Description(
            "the mean gap of the hypothesis's words: 1 less the score of each one's link",
            high=SHORTFALLS,
            low=MATCHES,
            zero="the text matches every content word of the hypothesis in full",
            direction=GAP,
        ),
        **{
            f"{kind}s": Description(
                f"log(1 + the sum of the gaps of the hypothesis's {kind}s)",
                high=SHORTFALLS,
                low=f"the text matches the hypothesis's {kind}s better than is usual",
                zero=f"no {kind} of the hypothesis is missing from the text",
                direction=GAP,
            )
            for kind in ("name", "number")
        },
        **{
            f"{kind}s": Description(
                f"log(1 + the sum of the gaps of the hypothesis's {kind}s, light ones aside)",
                high=SHORTFALLS,
                low=f"the text matches the hypothesis's {kind}s better than is usual",
                zero=f"no significant {kind} of the hypothesis is missing from the text",
                direction=GAP,
            )
            for kind in ("noun", "verb", "modifier")
        },
    }

    light: float = Field(
        default=0.2, gt=0, le=1, description="A light word's weight. At 1 it is like any other."
    )

    def extract(self, problem: Problem) -> dict[str, float]:
        support: dict[int, float] = {}
        for link in problem.alignments[self.group].links:
            for token in link.hypothesis.tokens if link.hypothesis else ():
                support[token] = max(support.get(token, 0.0), link.score)
        special = {
            token: kind
            for view, kind in (("entities", "names"), ("quantities", "numbers"))
            for each in problem.hypothesis.in_view(view)
            for token in each.tokens
        }
        light = kinds(self.language, "light.tsv").values() if self.light < 1 else ()
        sums = dict.fromkeys(self.feature_names()[1:], 0.0)
        missing = size = 0.0
        for word in problem.hypothesis.in_view("words"):
            gap, weight = 1 - support.get(word.head, 0.0), 1.0
            if word.head not in special and any(word.value in each for each in light):
                weight = self.light
            else:
                sums[special.get(word.head) or _CLASSES.get(word.type, "nouns")] += gap
            missing, size = missing + weight * gap, size + weight
        share = missing / size if size else 0.0
        return {"share": share} | {kind: log1p(total) for kind, total in sums.items()}
