"""Short pairs in which the words match and the logic does not."""

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.core.description import Description
from rte_cli.core.errors import RteError
from rte_cli.features.base import Feature
from rte_cli.linguistics.tokens import is_punctuation


class NearMiss(Feature):
    """`found` is 1 where a short text comes close to the hypothesis, yet nothing derives it.

    "Mary loves John" has all the words of "John loves Mary". Where the text is long, a prover fails
    for many reasons. Where it is short, the likely one is that the hypothesis does not follow. One
    with no main verb is left out, since a mere phrase can say it: "Judge Ann", "Ann is a judge".
    No shipped system uses it, since on new pairs it vetoes more true entailments than false ones.
    """

    name = "near_miss"
    needs = ("words",)
    descriptions = {
        "found": Description(
            "1 if a short text comes close to the hypothesis, and yet nothing derives it",
            high="the text is short and close to the hypothesis, and yet no prover derives the "
            "one from the other",
        )
    }

    close: tuple[str, ...] = Field(description="Groups' features, each above 0 for a close pair.")
    unless: tuple[str, ...] = Field(description="Groups' features, each above 0 for a derivation.")
    length: int = Field(default=12, ge=1, description="The most words that a short text has.")

    def needed_groups(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.partition(".")[0] for each in self.close + self.unless))

    def extract(self, problem: Problem) -> dict[str, float]:
        def holds(feature: str) -> bool:
            group, _, name = feature.partition(".")
            if name not in (known := problem.alignments[group].features):
                raise RteError(
                    f"near_miss reads '{feature}', and the group {group} has no such feature. "
                    f"It has {', '.join(known)}."
                )
            return known[name] > 0

        close, derived = (any(list(map(holds, each))) for each in (self.close, self.unless))
        short = sum(not is_punctuation(each) for each in problem.text.tokens) <= self.length
        verbal = all(each.upos == "VERB" for each in problem.hypothesis.tokens if each.head < 0)
        return {"found": float(short and verbal and close and not derived)}
