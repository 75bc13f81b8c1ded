"""What the two members of a pair share and lack, by their words as written."""

from itertools import pairwise, product

from rte_cli.core.alignment import Problem
from rte_cli.core.description import Description
from rte_cli.features.base import Feature
from rte_cli.linguistics.tokens import written_words

_STEM = 4  # letters by which two forms of a word are taken for one
_FEW = 3  # changed words; with more, the pair is no small edit
_STEPS = 5  # of a share


def _has(meaning: str) -> Description:
    return Description(f"1 if {meaning}", high=meaning, zero=f"it is not so that {meaning}")


class SurfaceFeatures(Feature):
    """The hypothesis's words, those that the text lacks, and their share. It needs no parser.

    Shares and counts are cut into steps, so that a linear model can follow them freely.
    """

    name = "surface"
    descriptions = {
        "hypothesis.word.*": _has("the hypothesis has the word “{name}”"),
        "hypothesis.length.*": _has("the hypothesis has at least {name} words"),
        "new.word.*": _has("the hypothesis adds the word “{name}”"),
        "new.count.*": _has("the hypothesis adds at least {name} words"),
        "lost.*": _has("the hypothesis leaves out the word “{name}”, and few others"),
        "swap.*": _has("the hypothesis changes “{name}”, and little else"),
        "shared.words.*": _has("the text has at least {name}% of the hypothesis's words"),
        "shared.bigrams.*": _has("the text has at least {name}% of the hypothesis's bigrams"),
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        text, words = written_words(problem.text.text), written_words(problem.hypothesis.text)
        new, lost = _lacking(words, text), _lacking(text, words)
        bigrams = set(pairwise(words))
        shares = {
            "words": 1 - len(new) / (len(set(words)) or 1),
            "bigrams": len(bigrams.intersection(pairwise(text))) / (len(bigrams) or 1),
        }
        keys = [f"hypothesis.word.{word}" for word in words]
        keys += [f"hypothesis.length.{n}" for n in (4, 6, 8, 11, 16, 24, 40) if len(words) >= n]
        keys += [f"new.word.{word}" for word in new]
        keys += [f"new.count.{n}" for n in (1, 2, 3, 4, 6, 9) if len(new) >= n]
        for unit, share in shares.items():
            steps = range(1, int(share * _STEPS + 1e-9) + 1)
            keys += [f"shared.{unit}.{100 * step // _STEPS}" for step in steps]
        if len(lost) <= _FEW:
            keys += [f"lost.{word}" for word in lost]
            keys += [f"swap.{a} to {b}" for a, b in product(lost, new) if len(new) <= _FEW]
        return dict.fromkeys(keys, 1.0)


def _lacking(words: list[str], others: list[str]) -> list[str]:
    """Gives each of the words that begins like none of the others, once."""
    stems = {word[:_STEM] for word in others}
    return [word for word in dict.fromkeys(words) if word[:_STEM] not in stems]
