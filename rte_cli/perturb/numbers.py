"""Another number in an entailed hypothesis, which ends the entailment."""

import re
from collections.abc import Iterator

from rte_cli.core.language import table
from rte_cli.linguistics.quantities import quantities
from rte_cli.perturb.clauses import is_plain
from rte_cli.perturb.editing import Changed, Original, cased_like, span
from rte_cli.semantics.structure import Sort

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_FIGURE = re.compile(r"[1-9]\d*(?:[,.]\d+)*")
_LARGEST_WORD = 12


def change_number(original: Original) -> Changed | None:
    """Replaces a number that the text has by one that it lacks.

    A count is always raised, since a text with three dogs also has two.
    """
    document = original.hypothesis
    bounded = any(token.text.lower() in original.words("bound") for token in document.tokens)
    if bounded or not is_plain(original):
        return None
    spelt = {
        word: value
        for kind, value, words in table(original.language, "quantities.tsv")
        for word in words.split()
        if kind == "digit"
    }

    def value(word: str) -> str:
        return spelt.get(word.lower(), word.replace(",", ""))

    stated = {value(word) for word in re.findall(rf"{_FIGURE.pattern}|\w+", original.text.text)}
    for index, token in enumerate(document.tokens):
        if token.upos == "NUM" and value(token.text) in stated - {"1"}:
            others = [new for new in _others(original, index, spelt) if value(new) not in stated]
            if others:
                new = cased_like(token.text, original.random.choice(others))
                return original.with_hypothesis((span(document, index), new))
    return None


def _others(original: Original, index: int, spelt: dict[str, str]) -> Iterator[str]:
    tokens = original.hypothesis.tokens
    token = tokens[index]
    if index and tokens[index - 1].text.lower() in original.words("indefinite"):
        return  # "a" or "an" would depend on the new number
    if _YEAR.fullmatch(token.text):  # before any period that the text may give
        first = min(map(int, [token.text, *_YEAR.findall(original.text.text)]))
        yield from (str(first - years) for years in range(3, 10))
    elif not _is_amount(original, index):
        return
    elif _FIGURE.fullmatch(token.text):  # as many digits, so that a percentage stays below 100
        yield from (f"{digit}{token.text[1:]}" for digit in range(int(token.text[0]) + 2, 10))
    elif count := spelt.get(token.text.lower()):
        yield from (word for word, n in spelt.items() if int(count) + 3 <= int(n) <= _LARGEST_WORD)


def _is_amount(original: Original, index: int) -> bool:
    """Tells a count or a measure from a day of the month, a part of a name, and "page 3"."""
    document, nouns = original.hypothesis, original.reading.nominals.values()
    found = (each for each in quantities(document, original.language) if index in each.tokens)
    head = document.tokens[index].head
    label = head == index - 1 >= 0 and document.tokens[head].upos in ("NOUN", "PROPN")
    named = any(each.sort is Sort.NAME and index in each.tokens for each in nouns)
    return any(each.type not in ("DATE", "TIME") for each in found) and not (label or named)
