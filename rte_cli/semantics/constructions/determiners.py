"""Determiners, numerals, partitives and possessors: "at most two of Ann's ten dogs".

A determiner of several words is read by word order from the start of its phrase, since parsers
build such phrases in many ways.
"""

from rte_cli.semantics.constructions import comparative
from rte_cli.semantics.reader import Reader, amount_of
from rte_cli.semantics.structure import Determiner, Force, Nominal, Sort

_BEFORE_NOUN = ("det", "nummod", "amod", "advmod", "compound", "nmod", "obl")


def read(reader: Reader, nominal: Nominal) -> None:
    start = first_word(reader, nominal.head)
    if pronoun := reader.phrase("quantifier_pronoun", start):
        force, nominal.word = pronoun.signature.split()
        nominal.determiner = Determiner(Force(force), tuple(pronoun.tokens), pronoun.words)
        reader.claim(pronoun.tokens)
        return
    found = comparative.of_number(reader, nominal.head, start) or _determiner(reader, start)
    if not found:
        return
    if nominal.head not in found.tokens:
        nominal.determiner = found
        reader.claim(found.tokens)
        _total(reader, nominal, found.tokens[-1] + 1)
    elif reader.is_a("partitive", of := found.tokens[-1] + 1) and reader.tokens[of].head > of:
        _partitive(reader, nominal, found, of)
    elif found.force is Force.SEVERAL and reader.tokens[nominal.head].upos == "NOUN":  # "a couple"
        nominal.determiner = Determiner(Force.INDEFINITE, (start,), reader.spelt([start]))
        reader.claim([start])


def read_owner(reader: Reader, nominal: Nominal) -> None:
    for each in reader.free(nominal.head, "nmod:poss")[:1] if nominal.sort is Sort.NOUN else ():
        reader.claim(mark for mark in reader.free(each, "case") if mark > each)
        nominal.owner = reader.nominal(each)
        if nominal.determiner.force is Force.BARE:
            nominal.determiner = Determiner(Force.DEFINITE)
        _total(reader, nominal, first_word(reader, nominal.head))


def first_word(reader: Reader, head: int) -> int:
    """Finds where the unread part of a noun phrase starts. A possessor's own words do not count."""
    before = [each for each in reader.free(head, *_BEFORE_NOUN) if each < head]
    before = [each for each in before if reader.tokens[each].deprel != "nmod:poss"]
    start = min((word for each in before for word in reader.rest(each)), default=head)
    quantity = reader.quantities.get(start)
    if quantity and reader.claimed.keys().isdisjoint(quantity.tokens):
        start = quantity.tokens[0]
    longer = reader.around("determiner", start) or reader.around("quantifier_pronoun", start)
    return longer.tokens[0] if longer else start


def _determiner(reader: Reader, start: int) -> Determiner | None:
    exact = bool(reader.phrase("exactly", start))
    quantity = reader.quantities.get(start + exact)
    if quantity and quantity.type in ("NUMBER", "PERCENT") and quantity.tokens[0] == start + exact:
        if len(reader.hyphenated(quantity.tokens[-1])) > len(quantity.tokens):
            return None  # "two-legged"
        amount, tokens = amount_of(quantity), tuple(range(start, quantity.tokens.stop))
        amount = amount._replace(bound="exactly") if exact and not amount.bound else amount
        if reader.is_a("partitive", tokens[-1]):  # "hundreds of"
            tokens = tokens[:-1]
        force = Force.NUMBER if quantity.type == "NUMBER" else Force.SHARE
        whole = force is Force.NUMBER or reader.is_a("partitive", tokens[-1] + 1)
        return Determiner(force, tokens, reader.spelt(tokens), amount) if whole else None
    intensifier = reader.phrase("intensifier", start)
    graded = intensifier and reader.phrase("determiner", intensifier.tokens.stop)
    if graded and graded.signature in (Force.MANY, Force.FEW):
        tokens = tuple(range(start, graded.tokens.stop))
        return Determiner(Force(graded.signature), tokens, reader.spelt(tokens))
    if phrase := reader.phrase("determiner", start):
        return Determiner(Force(phrase.signature), tuple(phrase.tokens), phrase.words)
    return None


def _total(reader: Reader, nominal: Nominal, start: int) -> None:
    """Reads the number in "all four", "the five" and "Ann's two"."""
    determiner, quantity = nominal.determiner, reader.quantities.get(start)
    if determiner.force not in (Force.DEFINITE, Force.EVERY) and not determiner.partitive:
        return
    counts = reader.has(nominal.head, "Number=Plur") and start not in reader.claimed
    if counts and quantity and quantity.type == "NUMBER" and nominal.head not in quantity.tokens:
        determiner.total = amount_of(quantity)
        reader.claim(quantity.tokens)


def _partitive(reader: Reader, nominal: Nominal, found: Determiner, of: int) -> None:
    """Reads "some of the dogs", where the noun after "of" becomes the phrase's head."""
    noun = reader.tokens[of].head
    start = of + 1
    inner = reader.phrase("determiner", start)
    owned = reader.free(noun, "nmod:poss")
    if reader.tokens[noun].upos == "PRON" or (inner and inner.signature != Force.DEFINITE):
        return
    if start in reader.quantities or found.force is Force.DEFINITE:
        return
    reader.claim(found.tokens, [of], inner.tokens if inner else ())
    reader.adopt(noun, nominal.head)
    found.partitive = bool(inner or owned)
    nominal.head, nominal.determiner = noun, found
    if inner:
        _total(reader, nominal, inner.tokens.stop)
