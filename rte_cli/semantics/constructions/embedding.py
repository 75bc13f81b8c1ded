"""A clause as the complement of a word: "knew that Bo left", "failed to win", "made him sad"."""

from rte_cli.linguistics.tokens import lemma
from rte_cli.semantics.constructions.auxiliaries import is_gerund
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Clause, Complement, Nominal, Signature


def read(reader: Reader, clause: Clause) -> None:
    tag = reader.tokens[clause.head].upos
    if clause.complement or tag not in ("VERB", "AUX", "ADJ"):
        return
    word = clause.word or lemma(reader.tokens[clause.head])
    signatures = [Signature(*s.split()) for s in reader.lexicon.signatures("governor", word, tag)]
    heads = reader.free(clause.head, "ccomp", "xcomp")
    if reader.document.dependents(clause.head, "expl"):
        heads += reader.free(clause.head, "csubj")
    heads += [e for e in reader.free(clause.head, "advcl") if _is_governed(reader, e, signatures)]
    if not heads:
        return
    head = heads[0]
    form = _form(reader, head)
    marks = reader.free(head, "mark")
    if form == "question":
        reader.claim(each for each in marks if reader.is_a("preposition", each))
    elif all(reader.is_a("complementizer", each) or form == "gerund" for each in marks):
        reader.claim(marks)
    else:  # "whether", "as if"
        signatures = []
    if any(reader.is_a("hindering", each) for each in marks):  # "kept him from leaving"
        signatures = [each for each in signatures if "+" not in each.affirmed]
    wanted = "finite" if form == "question" else form
    signature = next((s for s in signatures if s.complement in (wanted, "any")), None)
    if form == "finite" and not (marks or signature) and clause.filling("object"):
        return  # most likely two sentences that the parser has run together
    inner = _question(reader, head) if form == "question" else None
    anchor = None if wanted == "finite" else _controller(reader, clause)
    clause.complement = Complement(inner or reader.clause(head, anchor), form, signature)


def _form(reader: Reader, head: int) -> str:
    if _wh_adverb(reader, head) is not None:
        return "question"
    dependents = reader.document.dependents
    first = next(iter(dependents(head, "aux", "cop")), head)
    if is_gerund(reader, first):
        return "gerund"
    infinitive = reader.has(first, "VerbForm=Inf") and dependents(head, "mark")
    own_subject = dependents(head, "nsubj", "expl", "csubj")
    return "finite" if own_subject and not (infinitive and _is_for(reader, head)) else "infinitive"


def _is_for(reader: Reader, head: int) -> bool:
    """Tells whether "for" opens the clause, as in "waited for Ann to leave"."""
    marks = reader.document.dependents(head, "mark")
    return any(reader.is_a("subordinator", each) == "purpose" for each in marks)


def _wh_adverb(reader: Reader, head: int) -> int | None:
    """Finds the "why" of "knew why Bo left", if the rest is a whole clause."""
    adverbs = [each for each in reader.free(head, "advmod") if reader.is_a("interrogative", each)]
    return adverbs[0] if adverbs and reader.document.dependents(head, "nsubj") else None


def _question(reader: Reader, head: int) -> Clause:
    reader.claim(each for each in [_wh_adverb(reader, head)] if each is not None)
    return reader.clause(head)


def _is_governed(reader: Reader, head: int, signatures: list[Signature]) -> bool:
    """Tells whether an adverbial clause is really a complement.

    Parsers find an adverbial in "kept him from leaving" and in "knew when Bo left".
    """
    governor = reader.tokens[head].head
    if head < governor:
        return False
    if _form(reader, head) == "question":
        factive = any(each.kind == "factive" for each in signatures)
        return factive and not reader.document.dependents(governor, "obj", "ccomp")
    marks = reader.free(head, "mark")
    return (
        bool(marks)
        and _form(reader, head) == "gerund"
        and not any(reader.is_a("subordinator", each) for each in marks)
    )


def _controller(reader: Reader, clause: Clause) -> Nominal | None:
    """Gives the understood subject of a complement.

    Who is to leave: Bo in "Ann told Bo to leave", and Ann in "Ann promised Bo to leave".
    """
    if clause.passive or reader.lexicon.signature("subject_control", clause.word):
        return clause.subject
    return clause.filling("object") or clause.filling("indirect") or clause.subject
