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
    elif reader.phrase("people_who", head) and reader.free(head, "acl:relcl"):
        nominal.word, nominal.plural = reader.lexicon.word("anyone"), True
        reader.claim([head])
    elif (pronoun := reader.around("pronoun", head)) and not reader.free(head, "acl", "nmod"):
        nominal.sort, nominal.word = Sort.PRONOUN, pronoun.signature
        nominal.plural = bool(reader.lexicon.signature("plural_pronoun", pronoun.signature))
        reader.claim(pronoun.tokens)
    elif token.upos == "PROPN" and _is_name(reader, nominal):
        _name(reader, nominal)
    elif _is_noun(reader, nominal):
        word = reader.word(head)
        if token.upos == "PROPN" and nominal.plural:  # the lemma of "Italians" keeps its ending
            word = word.removesuffix("s")
        nominal.word = reader.lexicon.signature("same_noun", word) or word


def absorb_rest(reader: Reader, nominal: Nominal) -> None:
    """Claims the unread words after a noun, which only say more of it, so its clause stays clear.

    Not so where it has a word of logic, as in "everyone but Ann" or "a cure for no disease".
    """
    if nominal.sort not in (Sort.NOUN, Sort.NAME) or not nominal.word:
        return
    if reader.document.dependents(nominal.head, "cop") or reader.free(nominal.head, "conj"):
        return
    if any(reader.is_a("floating", each) for each in reader.free(nominal.head)):
        return
    rest, definite = reader.rest(nominal.head), nominal.is_definite
    start = max(nominal.determiner.tokens, default=nominal.head) if definite else nominal.head
    if all(each > start and _is_inert(reader, each, definite) for each in rest):
        nominal.unread = tuple(rest)
        reader.claim(rest)


def _is_inert(reader: Reader, index: int, in_definite: bool) -> bool:
    if any(reader.is_a(name, index) for name in ("negator", "exceptive", "contrasting")):
        return False
    if in_definite:
        return True
    force = reader.is_a("determiner", index) or reader.is_a("quantifier_pronoun", index)
    if force and force.split()[0] not in (Force.INDEFINITE, Force.DEFINITE, Force.SOME):
        return False
    return not any(reader.is_a(name, index) for name in _LOGICAL)


_TITLES = ("WORK_OF_ART", "EVENT", "LAW", "GPE")  # an "and" within one of these joins nothing
_LOGICAL = ("exclusive", "nonveridical", "modal", "subordinator", "comparing", "conjunction")


def _is_noun(reader: Reader, nominal: Nominal) -> bool:
    """Tells whether the head is a noun, as also in "a red one" and "dressed in black"."""
    head, tag = nominal.head, reader.tokens[nominal.head].upos
    if reader.is_a("pro_noun", head):
        return nominal.determiner.force is not Force.BARE or bool(reader.free(head, "amod"))
    if tag == "ADJ" and reader.has(head, "Degree=Pos") and _is_inert(reader, head, False):
        governed = reader.document.dependents(head, "case")
        return bool(governed) or nominal.determiner.force is Force.INDEFINITE
    return tag in ("NOUN", "PROPN")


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
    """Tells whether a proper noun is a name. In "every Italian" or "Ann's Ford" it names a kind."""
    if reader.free(nominal.head, "nmod:poss"):
        return False
    force = nominal.determiner.force
    return force in (Force.BARE, Force.DEFINITE) and not (
        nominal.plural and reader.entities.get(nominal.head, None) and _is_nation(reader, nominal)
    )


def _is_nation(reader: Reader, nominal: Nominal) -> bool:
    return reader.entities[nominal.head].type == "NORP"


def _name(reader: Reader, nominal: Nominal) -> None:
    """Reads a name: the proper nouns that are joined to its head, and the rest of its entity."""
    head, tokens = nominal.head, reader.tokens
    words = {*reader.hyphenated(head)}
    for each in reader.free(head, "flat", "compound", "nummod"):
        if tokens[each].upos == "PROPN" or each > head:
            apart = reader.document.dependents(each, "appos", "acl", "conj")
            words.update(set(reader.rest(each)).difference(*map(reader.document.subtree, apart)))
    if entity := reader.entities.get(head):
        nominal.entity = entity.type
        inside = set(range(entity.start, entity.end)).intersection(reader.rest(head))
        joints = ("nsubj", "cop") if entity.type in _TITLES else ("cc", "conj", "nsubj", "cop")
        if not any(tokens[each].deprel in joints for each in inside):
            words |= inside
    words.difference_update(reader.claimed)
    reader.claim(sorted(words))
    for each in sorted(words - {head}):
        reader.adopt(head, each)
    nominal.sort = Sort.NAME
    nominal.word = reader.spelt(each for each in sorted(words) if reader.is_word(each))
