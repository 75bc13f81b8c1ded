"""Clauses with "be": "Ann is rich", "Ann is a poet", "Ann is in Paris", "It is Ann who left"."""

from rte_cli.semantics.constructions import adverbials, comparative
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import (
    Argument,
    Clause,
    Complement,
    Force,
    Kind,
    Property,
    Signature,
    Sort,
)


def read_cleft(reader: Reader, clause: Clause) -> None:
    head, subject = clause.head, clause.subject
    if clause.word or not subject or reader.is_a("expletive", subject.head) != "cleft":
        return
    for each in reader.free(head, "ccomp", "acl", "csubj")[-1:]:
        first = reader.rest(each)[0]
        if truth := reader.is_a("content_noun", head):
            _truth(reader, clause, each, truth)
            return
        pronoun = reader.is_a("relative_pronoun", first) and reader.tokens[first].deprel != "mark"
        named = reader.tokens[head].upos in ("PROPN", "PRON")
        forces = {reader.is_a("determiner", det) for det in reader.free(head, "det")}
        if pronoun and (named or forces == {Force.DEFINITE}):
            held = reader.rest(each)
            reader.claim(held)
            focus = reader.nominal(head)
            reader.release(held)
            clause.kind, clause.subject = Kind.CLEFT, focus
            clause.arguments = [Argument("subject", focus)]
            clause.complement = Complement(reader.clause(each, focus, True), "finite", None)


def _truth(reader: Reader, clause: Clause, inner: int, word: str) -> None:
    """Reads "it is the case that Ann left" as "it is true that Ann left"."""
    head, that = clause.head, reader.rest(inner)[0]
    signature = reader.lexicon.signature("governor", word, "ADJ")
    article = reader.is_a("determiner", head - 1) in (Force.DEFINITE, Force.INDEFINITE)
    if signature and article and that == head + 1 and reader.is_a("complementizer", that):
        reader.claim([head - 1, head, that])
        clause.kind, clause.subject, clause.arguments = Kind.PROPERTY, None, []
        clause.predicate = Property(head, word, "ADJ", (head - 1, head))
        content = reader.clause(inner)
        clause.complement = Complement(content, "finite", Signature(*signature.split()))


def read(reader: Reader, clause: Clause) -> None:
    head, tag = clause.head, reader.tokens[clause.head].upos
    if clause.word or clause.predicate or clause.kind is Kind.CLEFT:
        return
    if (
        not clause.auxiliaries
        and reader.tokens[head].deprel == "conj"
        and not _has_copula(reader, head)
    ):
        return  # the "bike" of "bought a car in Paris and a bike in Rome"
    if not clause.subject and not clause.auxiliaries:
        _caption(reader, clause)
    elif any(each < head for each in reader.free(head, "case")) and (
        phrase := adverbials.prepositional(reader, head)
    ):
        clause.kind, clause.predicate = Kind.PLACE, phrase
    elif tag in ("ADJ", "ADV", "VERB", "ADP") and not reader.free(head, "det", "nmod:poss"):
        if not reader.is_a("determiner", head) and not reader.free(head, "nsubj"):
            clause.kind, clause.predicate = Kind.PROPERTY, comparative.graded(reader, head, "ADJ")
    else:
        clause.kind, clause.predicate = Kind.NOMINAL, reader.nominal(head)


def _has_copula(reader: Reader, conjunct: int) -> bool:
    """Tells whether a conjunct can share the "be" of the clause that it is joined to."""
    first = reader.tokens[conjunct].head
    helpers = reader.document.dependents(first, "cop", "aux")
    nominal = reader.tokens[conjunct].upos in ("NOUN", "PROPN", "PRON", "NUM")
    placed = reader.document.dependents(conjunct, "case")
    if reader.tokens[first].upos == "VERB":
        return not (nominal or placed) and any(reader.is_a("copula", each) for each in helpers)
    return True


def _caption(reader: Reader, clause: Clause) -> None:
    """Reads a noun phrase by itself, as "A man with a hat", to say that there is such a thing."""
    if reader.tokens[clause.head].head >= 0 or reader.tokens[clause.head].upos != "NOUN":
        return
    subject = clause.subject = reader.nominal(clause.head)
    clause.kind, clause.arguments = Kind.EXISTENCE, [Argument("subject", subject)]
    nouns = subject.members if subject.sort is Sort.GROUP else [subject]
    described = any(each.relatives or each.phrases for each in nouns)
    forces = {Force.INDEFINITE, Force.NUMBER, *(_DESCRIBED if described else ())}
    if any(each.determiner.force not in forces for each in nouns):
        clause.unread += (clause.head,)


_DESCRIBED = (Force.BARE, Force.SOME, Force.SEVERAL, Force.MANY, Force.DEFINITE)
