"""Degrees and comparisons: "very tall", "2 cm taller than Bob", "twice as many orders as Ann"."""

from fractions import Fraction

from rte_cli.semantics.reader import Reader, amount_of
from rte_cli.semantics.structure import Comparative, Determiner, Force, Nominal, Property


def graded(reader: Reader, head: int, tag: str) -> Property:
    """Reads an adjective or an adverb with the words of degree before it, and its standard."""
    span = reader.hyphenated(head)
    found = Property(head, reader.word(head), tag, superlative=reader.has(head, "Degree=Sup"))
    start, relation = span[0], ">" if reader.has(head, "Degree=Cmp") else ""
    if base := reader.lexicon.signature("comparative", reader.spelt([head])):
        found.word, relation = base, ">"
    if not relation and (marker := reader.phrase("comparing", start - 1)):
        start, relation = start - 1, marker.signature
    elif not relation and reader.is_a("determiner", start - 1) == Force.MOST:
        found.superlative = start - 1 in reader.free(head)
        start -= found.superlative
    reader.claim(range(start, span.stop))
    comparison = Comparative(relation)
    start = _measure(reader, comparison, start)
    while (word := reader.around("intensifier", start - 1)) and word.tokens.stop == start:
        reader.claim(word.tokens)
        start, found.intensifier = word.tokens[0], f"{word.words} {found.intensifier}".strip()
    found.tokens = tuple(range(start, span.stop))
    if relation:
        comparison.standard = _standard(reader, head)
    if comparison.standard or (comparison.measure and not relation):
        found.comparison = comparison
    elif relation or found.superlative:  # compared with something that is not named
        found.word, found.tag, found.intensifier = reader.spelt(found.tokens), "", ""
    return found


def of_number(reader: Reader, noun: int, start: int) -> Determiner | None:
    """Reads the determiner of "more orders than Ann" and of "twice as many orders as Ann"."""
    at = start + bool(reader.is_a("factor", start) or _is_number(reader, start))
    if at >= noun or not (marker := reader.phrase("comparing", at)) or at in reader.quantities:
        return None
    end = at + 1
    if marker.signature == ">=":
        if reader.is_a("determiner", end) != Force.MANY:
            return None
        end += 1
    elif reader.tokens[at].head != noun:  # "more expensive cars"
        return None
    comparison = Comparative(marker.signature, _standard(reader, noun))
    if not comparison.standard:
        return None
    _measure(reader, comparison, at)
    tokens = tuple(range(start, end))
    return Determiner(Force.COMPARED, tokens, reader.spelt(tokens), comparison=comparison)


def _is_number(reader: Reader, index: int) -> bool:
    quantity = reader.quantities.get(index)
    return bool(quantity and quantity.type == "NUMBER" and len(quantity.tokens) == 1)


def _measure(reader: Reader, comparison: Comparative, start: int) -> int:
    """Claims the "2 cm" or the "twice" that ends before `start`, and gives its first token."""
    quantity = reader.quantities.get(start - 1)
    if comparison.relation == ">=" and (factor := reader.phrase("factor", start - 1)):
        comparison.factor = Fraction(factor.signature)
        reader.claim(factor.tokens)
        return start - 1
    if not quantity or not reader.claimed.keys().isdisjoint(quantity.tokens):
        return start
    counts = quantity.type == "NUMBER" and reader.tokens[start].deprel == "amod"
    if quantity.type not in ("MEASURE", "MONEY") and not (
        counts and reader.is_a("comparing", start)
    ):
        return start
    comparison.measure = amount_of(quantity)
    exactly = reader.phrase("exactly", quantity.tokens[0] - 1)
    reader.claim(quantity.tokens, exactly.tokens if exactly else ())
    return quantity.tokens[0] - bool(exactly)


def _standard(reader: Reader, compared: int) -> Nominal | None:
    """Reads the noun phrase after "than", which may have an auxiliary: "than Bob does"."""
    tokens = reader.tokens
    hosts = reader.document.ancestry(compared)[:3]
    for marker in range(compared + 1, min(compared + 4, len(tokens))):
        head = tokens[marker].head
        if marker in reader.claimed or not reader.is_a("standard", marker) or head < marker:
            continue
        if tokens[head].head not in hosts:
            return None
        subjects = reader.free(head, "nsubj")
        if not subjects and tokens[head].upos not in ("VERB", "AUX", "ADJ", "ADV", "ADP"):
            reader.claim([marker])
            return reader.nominal(head)
        elided = len(subjects) == 1 and reader.is_a("pro_verb", head)
        if elided and reader.rest(head) == [marker, *reader.rest(subjects[0]), head]:
            reader.claim([marker, head])
            return reader.nominal(subjects[0])
    return None
