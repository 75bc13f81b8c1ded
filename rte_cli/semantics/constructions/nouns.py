"""The head of a noun phrase: a date, an amount, a pronoun, a name or a common noun."""

from rte_cli.semantics.reader import Reader, amount_of
from rte_cli.semantics.structure import Determiner, Force, Nominal, Sort


def read(reader: Reader, nominal: Nominal) -> None:
    head, token = nominal.head, reader.tokens[nominal.head]
    if nominal.word or head in reader.claimed:
        return
    nominal.plural = reader.has(head, "Number=Plur")
    quantity = reader.quantities.get(head)
    if quantity and quantity.type != "ORDINAL":
        _quantity(reader, nominal)
    elif reader.relativised and reader.is_a("relative_pronoun", head):
        nominal.sort, nominal.antecedent = Sort.GAP, reader.relativised.pop()
        nominal.plural = nominal.antecedent.plural
        reader.claim([head])
    elif (pronoun := reader.is_a("pronoun", head)) and not reader.free(head, "acl", "nmod"):
        nominal.sort, nominal.word = Sort.PRONOUN, pronoun
        nominal.plural = bool(reader.lexicon.signature("plural_pronoun", pronoun))
        reader.claim([head])
    elif token.upos == "PROPN" and _is_name(reader, nominal):
        _name(reader, nominal)
    elif token.upos in ("NOUN", "PROPN") and not reader.is_a("pro_noun", head):
        word = reader.word(head)
        if token.upos == "PROPN" and nominal.plural:  # the lemma of "Italians" keeps its ending
            word = word.removesuffix("s")
        nominal.word = reader.lexicon.signature("same_noun", word) or word


def absorb_rest(reader: Reader, nominal: Nominal) -> None:
    """A definite phrase refers even where we cannot read all of it, so its clause stays clear."""
    if nominal.sort not in (Sort.NOUN, Sort.NAME) or not nominal.is_definite or not nominal.word:
        return
    if reader.document.dependents(nominal.head, "cop") or reader.free(nominal.head, "conj"):
        return
    rest = reader.rest(nominal.head)
    start = max(nominal.determiner.tokens, default=nominal.head)
    if all(each > start and not reader.is_a("negator", each) for each in rest):
        nominal.unread = tuple(rest)
        reader.claim(rest)


def _quantity(reader: Reader, nominal: Nominal) -> None:
    quantity = reader.quantities[nominal.head]
    if not reader.claimed.keys().isdisjoint(quantity.tokens):
        return
    reader.claim(quantity.tokens)
    for each in quantity.tokens:
        if each != nominal.head and reader.tokens[each].head in quantity.tokens:
            reader.adopt(nominal.head, each)
    if "parts" in quantity.attributes:
        nominal.sort, nominal.date = Sort.DATE, quantity.attributes["parts"]
    else:
        nominal.sort, nominal.amount = Sort.AMOUNT, amount_of(quantity)
        if exactly := reader.phrase("exactly", quantity.tokens[0] - 1):
            reader.claim(exactly.tokens)
    nominal.word = quantity.value
    if nominal.determiner.force is Force.DEFINITE and nominal.sort is Sort.DATE:
        nominal.determiner = Determiner()


def _is_name(reader: Reader, nominal: Nominal) -> bool:
    """Not so in "every Italian" or "Ann's Ford", where a proper noun names a kind."""
    if reader.free(nominal.head, "nmod:poss"):
        return False
    force = nominal.determiner.force
    return force in (Force.BARE, Force.DEFINITE) and not (
        nominal.plural and reader.entities.get(nominal.head, None) and _is_nation(reader, nominal)
    )


def _is_nation(reader: Reader, nominal: Nominal) -> bool:
    return reader.entities[nominal.head].type == "NORP"


def _name(reader: Reader, nominal: Nominal) -> None:
    """A name has the proper nouns that are joined to its head, and the rest of its entity."""
    head, tokens = nominal.head, reader.tokens
    words = {*reader.hyphenated(head)}
    for each in reader.free(head, "flat", "compound", "nummod"):
        if tokens[each].upos == "PROPN" or each > head:
            apart = reader.document.dependents(each, "appos", "acl", "conj")
            words.update(set(reader.rest(each)).difference(*map(reader.document.subtree, apart)))
    if entity := reader.entities.get(head):
        nominal.entity = entity.type
        inside = set(range(entity.start, entity.end)).intersection(reader.rest(head))
        if not any(tokens[each].deprel in ("cc", "conj", "nsubj", "cop") for each in inside):
            words |= inside
    words.difference_update(reader.claimed)
    reader.claim(sorted(words))
    for each in sorted(words - {head}):
        reader.adopt(head, each)
    nominal.sort = Sort.NAME
    nominal.word = reader.spelt(each for each in sorted(words) if reader.is_word(each))
