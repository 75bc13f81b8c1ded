"""Turns a model's verdict on a claim, and the words that the source lacks, into one score.

Models trained for inference doubt a long claim even where the source has all its words, and they
pass over a name that it lacks. So the model's log-odds of entailment are corrected:

    benefit = `benefit` · (0 for a claim of 4 content words or fewer, rising to 1 at 8)
    words   = min(benefit, `benefit` − `word_cost` · the share of its words that are lacking)
    odds    = model + words − `name_cost` · (1 if a name or a number is lacking)
              − `denial_cost` · (1 if the evidence has the claim only in a clause that it denies)

What `words` adds falls to nothing as the probability of contradiction rises to a half. So the words
alone never make a short claim supported, nor one that the model finds contradicted.
"""

from collections.abc import Sequence
from math import exp, log

from pydantic import Field

from rte_cli.checking.gaps import Gaps
from rte_cli.core.options import Section

_LEAST = 1e-4  # a probability, so that its odds are finite
_SHORT, _LONG = 4, 8  # content words


class Scoring(Section):
    """By default a claim's score is the model's own probability of entailment."""

    benefit: float = Field(default=0.0, ge=0)
    word_cost: float = Field(default=0.0, ge=0)
    name_cost: float = Field(default=0.0, ge=0)
    denial_cost: float = Field(default=0.0, ge=0)  # where the evidence only denies the claim
    count_cost: float = Field(default=0.0, ge=0)  # for each lacking word, where errors add up
    temperature: float = Field(default=1.0, gt=0.1)  # divides the log-odds

    def score(self, entailment: Sequence[float], contradiction: float, gaps: Gaps) -> float:
        """Gives a score from 0 to 1. `entailment` is for the whole claim, and then each clause.

        The whole and its weakest clause count alike.
        """
        whole, *clauses = map(_log_odds, entailment)
        length = min(max((gaps.words - _SHORT) / (_LONG - _SHORT), 0), 1)
        words = min(self.benefit * length, self.benefit - self.word_cost * gaps.share)
        words *= max(1 - 2 * contradiction, 0) if words > 0 else 1
        odds = (whole + min(clauses, default=whole)) / 2 + words - self.name_cost * bool(gaps.names)
        odds -= self.count_cost * gaps.share * gaps.words + self.denial_cost * gaps.is_denied
        return round(1 / (1 + exp(-max(odds / self.temperature, -30))), 6)


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, _LEAST), 1 - _LEAST)
    return log(bounded / (1 - bounded))
