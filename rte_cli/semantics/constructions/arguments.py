"""Subjects and objects, under the roles that they have in the active voice."""

from rte_cli.semantics.constructions import relative
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import (
    Argument,
    Clause,
    Determiner,
    Force,
    Kind,
    Nominal,
    Sort,
    Tense,
)

_FUNCTIONAL = ("aux", "cop", "case", "mark", "fixed")


def heads_clause(reader: Reader, index: int) -> bool:
    token = reader.tokens[index]
    verb = token.upos in ("VERB", "AUX") and token.deprel.partition(":")[0] not in _FUNCTIONAL
    return verb or bool(reader.document.dependents(index, "cop"))


def read_subject(reader: Reader, clause: Clause) -> None:
    head = clause.head
    for each in reader.free(head, "expl"):
        if signature := reader.is_a("expletive", each):
            exists = signature == "existence" and reader.lexicon.signature("copula", clause.word)
            if exists or signature != "existence":
                reader.claim([each])
            if exists:
                clause.kind = Kind.EXISTENCE
    own = reader.free(head, "nsubj")
    missing = not reader.document.dependents(head, "nsubj", "csubj", "expl")
    if len(own) == 1:
        clause.subject = reader.nominal(own[0])
        _float(reader, clause, clause.subject)
    elif clausal := reader.free(head, "csubj"):
        clause.subject = relative.read_free(reader, clausal[0])
    elif clause.anchor and missing:
        clause.subject = reader.gap(clause.anchor)
        reader.relativised = [each for each in reader.relativised if each is not clause.anchor]
    elif missing and clause.tense is Tense.PAST and reader.tokens[head].head < 0:
        clause.unread += (head,) * (not reader.lenient)  # another clause was given its subject
    if clause.subject:
        role = "object" if clause.passive else "subject"
        if clause.passive and reader.free(head, "obj"):  # "she was given a prize"
            role = "indirect"
        clause.arguments.append(Argument(role, clause.subject))


def read_objects(reader: Reader, clause: Clause) -> None:
    if not clause.word:
        return
    for relation, role in (("iobj", "indirect"), ("obj", "object")):
        for each in reader.free(clause.head, relation)[:1]:
            if not reader.free(each, "case") or reader.free(each, "case")[0] > each:
                clause.arguments.append(Argument(role, reader.nominal(each)))


def _float(reader: Reader, clause: Clause, subject: Nominal) -> None:
    """Reads a floating quantifier: "the boys all left" is "all the boys left"."""
    if not (subject.is_definite and subject.plural) or clause.negation:
        return
    for each in (*reader.free(clause.head), *reader.free(subject.head)):
        floats = subject.head < each < clause.head and not reader.document.children[each]
        if floats and reader.is_a("floating", each):
            reader.claim([each])
            if subject.sort is Sort.NOUN:
                words, total = reader.spelt([each]), subject.determiner.total
                subject.determiner = Determiner(Force.EVERY, (each,), words, None, total, True)
