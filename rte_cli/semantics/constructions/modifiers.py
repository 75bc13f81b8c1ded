"""Adjectives, compounds and prepositional phrases on a noun: "a big red fire engine in Leeds"."""

from rte_cli.semantics.constructions import adverbials, comparative
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Argument, Junction, Nominal, Property, Sort


def read(reader: Reader, nominal: Nominal) -> None:
    if nominal.sort not in (Sort.NOUN, Sort.NAME, Sort.AMOUNT) or not nominal.word:
        return
    for each in reader.free(nominal.head, "advmod"):  # "no reason at all"
        if each > nominal.head and (idle := reader.around("vacuous", each)):
            reader.claim(idle.tokens)
    for each in reader.free(nominal.head, "nummod", "nmod"):  # "a 1975 film", "a $5 ticket"
        quantity = reader.quantities.get(each)
        if not quantity or quantity.type not in ("DATE", "TIME", "MONEY") or each > nominal.head:
            continue
        if nominal.determiner.tokens and set(reader.rest(each)) <= set(quantity.tokens):
            nominal.properties.append(whole(reader, each))
    for each in reader.free(nominal.head, "amod", "compound"):
        if each not in reader.claimed and reader.tokens[each].deprel != "compound:prt":
            _attribute(reader, nominal, each)
    for each in reader.free(nominal.head, "nmod"):
        if each > nominal.head and (phrase := adverbials.prepositional(reader, each)):
            nominal.phrases.append(Argument(*phrase))


def whole(reader: Reader, head: int) -> Property:
    """Keeps as its words a phrase that is known to restrict: the right "to live in Europe"."""
    tokens = tuple(reader.rest(head))
    reader.claim(tokens)
    return Property(head, reader.spelt(tokens), "", tokens)


def _attribute(reader: Reader, nominal: Nominal, head: int) -> None:
    token, lexicon = reader.tokens[head], reader.lexicon
    counted = nominal.determiner.amount and nominal.determiner.tokens[-1] == head - 1
    if counted and reader.is_a("comparing", head) == ">" and reader.rest(head) == [head]:
        nominal.properties.append(whole(reader, head))  # "three more apples"
        return
    if reader.is_a("determiner", head) or reader.is_a("comparing", head):
        return  # out of its place: "the many dogs"
    if reader.is_a("vacuous", head):
        reader.claim([head])
        return
    listed = any(lexicon.signature(c, reader.spelt([head])) for c in ("nonsubsective", "privative"))
    if token.upos == "VERB" and not listed and reader.rest(head) == [head]:
        nominal.relatives.append(reader.clause(head, nominal))
        return
    conjuncts = reader.free(head, "conj")
    links = [link for each in conjuncts for link in reader.free(each, "cc")]
    junctions = {reader.is_a("conjunction", each) for each in links} or {Junction.AND}
    if len(junctions) > 1 or not junctions <= {Junction.AND, Junction.OR}:
        return
    reader.claim(links)
    first, *others = [_property(reader, each) for each in (head, *conjuncts)]
    if Junction.OR in junctions:
        first.alternatives, others = others, []
    nominal.properties += [first, *others]


def _property(reader: Reader, head: int) -> Property:
    """Reads a modifier. One with words of its own, other than those of degree, is one long word."""
    token = reader.tokens[head]
    if token.upos == "VERB":
        found = Property(head, reader.spelt(reader.hyphenated(head)).replace(" ", ""), "ADJ")
        reader.word(head)
        found.tokens = tuple(reader.hyphenated(head))
    elif token.upos in ("NOUN", "PROPN"):
        found = Property(head, reader.word(head), "NOUN", tuple(reader.hyphenated(head)))
    else:
        found = comparative.graded(reader, head, "ADJ")
    own = [each for each in reader.free(head) if reader.tokens[each].deprel != "conj"]
    if rest := [word for each in own for word in reader.rest(each)]:
        reader.claim(rest)
        tokens = tuple(sorted([*found.tokens, *rest]))
        tag = "NOUN" * (found.tag == "NOUN")
        return Property(head, reader.spelt(tokens), tag, tokens, superlative=found.superlative)
    return found
