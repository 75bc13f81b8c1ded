"""A verb with its tense, aspect, voice, modals and negation: "might not have been seen"."""

from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Clause, Modal, Tense


def read(reader: Reader, clause: Clause) -> None:
    head = clause.head
    helpers = reader.free(head, "aux", "cop")
    future = False
    for each in helpers:
        if modal := reader.phrase("modal", each):
            force, scope = modal.signature.split()
            future |= force == "future"
            if force != "future":
                clause.modals.append(Modal(each, modal.words, force, scope == "wide"))
        if modal or reader.is_a("auxiliary", each):
            reader.claim([each])
            clause.auxiliaries += (each,)
    verbal = is_verbal(reader, head)
    if verbal:
        particles = reader.free(head, "compound:prt")
        clause.word = " ".join(map(reader.word, [head, *particles]))
        clause.passive = _is_passive(reader, head)
    clause.progressive = any(is_gerund(reader, i) for i in [*helpers, *[head] * verbal])
    clause.tense = Tense.FUTURE if future else _tense(reader, clause, verbal)
    _negation(reader, clause)
    if verbal and not (helpers or clause.passive) and _is_headline(reader, head):
        clause.unread += (head,)


def is_verbal(reader: Reader, head: int) -> bool:
    verb = reader.tokens[head].upos in ("VERB", "AUX")
    return verb and (reader.lenient or not reader.document.dependents(head, "cop"))  # "is to go"


def is_gerund(reader: Reader, index: int) -> bool:
    present = reader.has(index, "VerbForm=Part") and reader.has(index, "Tense=Pres")
    return present or reader.has(index, "VerbForm=Ger")


def is_participle(reader: Reader, index: int) -> bool:
    return reader.has(index, "VerbForm=Part") and reader.has(index, "Tense=Past")


def _is_passive(reader: Reader, verb: int) -> bool:
    dependents, token = reader.document.dependents, reader.tokens[verb]
    if dependents(verb, "aux:pass", "nsubj:pass", "csubj:pass", "obl:agent"):
        return True
    if token.deprel == "acl" and reader.has(verb, "Tense=Past") and not dependents(verb, "nsubj"):
        return True  # "the artists seen in the library", whatever the tagger took the verb for
    if not is_participle(reader, verb):
        return False
    if helpers := dependents(verb, "aux"):
        return bool(reader.is_a("copula", helpers[-1])) and not dependents(verb, "obj")
    if dependents(verb, "nsubj"):
        return False
    if token.deprel == "conj":
        return _is_passive(reader, token.head) and not dependents(verb, "obj")
    return token.deprel in ("acl", "advcl", "amod", "xcomp")


def _is_headline(reader: Reader, verb: int) -> bool:
    """Tells whether it may be a headline: "Man killed in crash" does not say that he killed."""
    subjects = reader.free(verb, "nsubj")
    if not subjects or reader.free(verb, "obj", "ccomp", "xcomp") or reader.lenient:
        return False
    noun = reader.tokens[subjects[0]].upos == "NOUN" and reader.has(subjects[0], "Number=Sing")
    bare = noun and not reader.free(subjects[0], "det", "nmod:poss", "nummod")
    return bare and reader.tokens[verb].text.endswith(reader.lexicon.word("past_suffix"))


def _tense(reader: Reader, clause: Clause, verbal: bool) -> Tense:
    helpers, head = clause.auxiliaries, clause.head
    if any(
        reader.is_a("perfect", each) and reader.tokens[each].deprel == "aux" for each in helpers
    ):
        return Tense.PAST
    first = helpers[0] if helpers else head
    has_subject = bool(reader.document.dependents(head, "nsubj", "csubj", "expl"))
    finite = reader.has(first, "VerbForm=Fin") or has_subject or bool(clause.modals)
    if not finite or not (helpers or verbal):
        return Tense.NONE
    return Tense.PAST if reader.has(first, "Tense=Past") else Tense.PRESENT


def _negation(reader: Reader, clause: Clause) -> None:
    """Reads one negator after the subject. A second stays unread, as does that of "not only"."""
    subjects = reader.document.dependents(clause.head, "nsubj", "expl")
    inverted = bool(subjects and clause.auxiliaries and clause.auxiliaries[0] < subjects[0])
    for each in reader.free(clause.head, "advmod"):
        negator = reader.around("negator", each)
        if negator and (inverted or not subjects or min(subjects) < each):
            following = negator.tokens.stop
            if following in reader.quantities and reader.quantities[following].tokens[0] == each:
                return  # "not more than five"
            reader.claim(negator.tokens)
            clause.negation = tuple(negator.tokens)
            return
