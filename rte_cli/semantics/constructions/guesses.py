"""Places the words that no construction accounts for, for readers that are content with a guess.

Each leftover phrase joins the clause or the noun that it hangs on, in the field that fits its edge.
The strict analysis, on which proofs rest, uses nothing of this.
"""

from collections.abc import Iterator

from rte_cli.linguistics.tokens import lemma
from rte_cli.semantics.constructions.apposition import aside
from rte_cli.semantics.constructions.arguments import heads_clause
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Complement,
    Junction,
    Kind,
    Nominal,
    Property,
    Signature,
    Sort,
)

_NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_SUBJECTS = ("nsubj", "csubj", "expl")
_ROLES = {"nsubj": "subject", "nsubj:pass": "object", "obj": "object", "obl:agent": "subject"}
_ON_A_NOUN = ("acl", "amod", "appos", "compound", "det", "flat", "nmod", "nummod")


def in_clause(reader: Reader, clause: Clause) -> None:
    head = clause.head
    if head not in reader.claimed and reader.tokens[head].upos in _NOUNS:
        noun = reader.nominal(head)
        if clause.subject or clause.auxiliaries:
            clause.kind, clause.predicate = Kind.NOMINAL, noun
        else:
            clause.kind, clause.subject = Kind.EXISTENCE, noun
            clause.arguments.append(Argument("subject", noun))
    elif head not in reader.claimed:
        clause.kind = Kind.PROPERTY
        clause.predicate = Property(head, reader.word(head), "ADJ", (head,))
    for host in (head, *clause.auxiliaries, *(each.token for each in clause.modals)):
        for each in reader.free(host):
            if each not in reader.claimed and reader.rest(each):
                _dependent_of_clause(reader, clause, each)
    for each in reader.hyphenated(head) if clause.word else ():  # "Leeds-based"
        if reader.tokens[each].head == head and reader.tokens[each].upos in _NOUNS:
            clause.adverbs.append(Property(each, reader.spelt([each]), "", (each,)))
    _lend_subject(reader, clause)


def before_noun(reader: Reader, nominal: Nominal) -> None:
    """Reads what the constructions would keep as one long word: a title, or a clause."""
    if not reader.lenient:
        return
    head, name = nominal.head, reader.entities.get(nominal.head)
    title = name.start - 1 if name and name.type == "PERSON" else None
    for each in reader.free(head, "compound"):
        if each == title and not reader.tokens[each].text.endswith("."):
            nominal.asides.append(aside(reader, nominal, Kind.NOMINAL, reader.nominal(each)))
    governed = () if reader.document.dependents(head, "cop", *_SUBJECTS) else ("ccomp", "xcomp")
    for each in reader.free(head, "acl", "amod", *governed):
        token = reader.tokens[each]
        if token.deprel == "amod":
            if token.upos == "VERB" and reader.document.children[each]:  # "a newly built house"
                nominal.relatives.append(reader.clause(each, nominal))
        elif token.deprel != "acl:relcl" and reader.free(each, "mark", "nsubj"):
            nominal.complements.append(_complement(reader, nominal, each))


def any_head(reader: Reader, nominal: Nominal) -> None:
    """Takes any word for a noun, as "rich" in "the rich" and "those" in "those who left"."""
    if not reader.lenient or nominal.word or nominal.sort is not Sort.NOUN:
        return
    head = nominal.head
    nominal.word = lemma(reader.tokens[head])
    verbal = reader.tokens[head].upos == "VERB" and head not in reader.claimed
    if verbal and not reader.document.dependents(head, "cop", "det", "nmod:poss"):
        nominal.asides.append(reader.clause(head))  # "smoking is forbidden"
    reader.claim([head])


def in_nominal(reader: Reader, nominal: Nominal) -> None:
    """Places a noun's leftover dependents. After a copula, some are left to its clause."""
    if not reader.lenient:
        return
    head = nominal.head
    predicative = reader.document.dependents(head, "cop", *_SUBJECTS)
    for each in reader.free(head, *_ON_A_NOUN * bool(predicative)):
        relation = reader.tokens[each].deprel.partition(":")[0]
        if each not in reader.claimed and relation not in ("conj", "cc") and reader.rest(each):
            _dependent_of_noun(reader, nominal, each)


def group(reader: Reader, first: Nominal, head: int) -> Nominal:
    """Gives the group of a list that has several conjunctions, or none."""
    members, junction = [first], Junction.AND
    for each in reader.free(head, "conj"):
        if each in reader.claimed:
            continue
        if heads_clause(reader, each):
            first.asides.append(reader.clause(each))
            continue
        for link in reader.free(each, "cc"):
            junction = Junction(reader.is_a("conjunction", link) or junction)
        reader.claim(reader.free(each, "cc", "case"))
        members.append(reader.nominal(each))
    if len(members) == 1:
        return first
    return Nominal(first.head, Sort.GROUP, plural=True, members=members, junction=junction)


def _dependent_of_noun(reader: Reader, nominal: Nominal, head: int) -> None:
    token = reader.tokens[head]
    if heads_clause(reader, head):
        on_noun = token.deprel.startswith(("acl", "amod"))
        found = reader.clause(head, nominal if on_noun else None, on_noun)
        (nominal.relatives if on_noun else nominal.asides).append(found)
    elif phrase := _prepositional(reader, head):
        nominal.phrases.append(phrase)
    elif token.deprel in ("appos", "nmod:desc") and token.upos != "NUM":
        nominal.asides.append(aside(reader, nominal, Kind.NOMINAL, reader.nominal(head)))
    elif token.deprel == "nmod:poss" and not nominal.owner:
        reader.claim(reader.free(head, "case"))
        nominal.owner = reader.nominal(head)
    elif token.deprel not in ("case", "mark"):
        for each in _phrases_below(reader, head):
            _dependent_of_noun(reader, nominal, each)
        nominal.unread += tuple(reader.rest(head))
        reader.claim(nominal.unread)


def _phrases_below(reader: Reader, head: int) -> Iterator[int]:
    """Gives the clauses and prepositional phrases under a small word: "enough *to eat*"."""
    for each in sorted(reader.rest(head), key=reader.document.depths.__getitem__):
        marked = any(mark < each for mark in reader.free(each, "case") if reader.rest(mark))
        if each != head and each not in reader.claimed and (marked or heads_clause(reader, each)):
            yield each


def _dependent_of_clause(reader: Reader, clause: Clause, head: int) -> None:
    token = reader.tokens[head]
    anchor = None if reader.free(head, *_SUBJECTS) else clause.subject
    if token.deprel == "conj" and (
        anchor or token.upos not in _NOUNS or heads_clause(reader, head)
    ):
        clause.conjuncts.append(reader.clause(head, anchor))
    elif heads_clause(reader, head) or token.deprel in ("advcl", "ccomp", "xcomp"):
        link, marks = _link(reader, head), reader.free(head, "mark", "case")
        reader.claim(marks)
        inner = reader.clause(head, anchor if token.deprel in ("advcl", "xcomp") else None)
        clause.adjuncts.append(Adjunct(link, reader.spelt(marks), inner))
    elif phrase := _prepositional(reader, head):
        clause.arguments.append(phrase._replace(role=_ROLES.get(token.deprel, phrase.role)))
    elif token.deprel in _ROLES or token.deprel.startswith("obl"):
        clause.arguments.append(
            Argument(_ROLES.get(token.deprel, "modifier"), reader.nominal(head))
        )
    else:
        for each in _phrases_below(reader, head):
            _dependent_of_clause(reader, clause, each)
        words = tuple(reader.rest(head))
        reader.claim(words)
        tag = "ADV" if token.deprel == "advmod" else ""
        clause.adverbs.append(Property(head, reader.spelt([head]), tag, words))


def _link(reader: Reader, head: int) -> str:
    """Gives the signature of a clause's subordinator, or else says what kind of clause it is."""
    dependents, relation = reader.document.dependents, reader.tokens[head].deprel
    governs = [head] if dependents(head, "ccomp") else []  # "assuming that it rains"
    for each in (*dependents(head, "mark", "case", "advmod"), *governs):
        if link := reader.is_a("subordinator", each):
            return "complement" if relation == "xcomp" else link
    helpers, subjects = dependents(head, "aux", "cop"), dependents(head, "nsubj")
    if relation == "advcl" and helpers and subjects and helpers[0] < subjects[0]:
        return "if"  # "had Ann left"
    return {"parataxis": "aside", "ccomp": "complement", "xcomp": "complement"}.get(relation, "")


def _prepositional(reader: Reader, head: int) -> Argument | None:
    marks = [each for each in reader.free(head, "case") if each < head]
    words = sorted(word for each in marks for word in reader.rest(each))
    if not words:
        return None
    reader.claim(words)
    preposition = " ".join(lemma(reader.tokens[each]) for each in words)
    return Argument(f"prep:{preposition}", reader.nominal(head))


def _complement(reader: Reader, noun: Nominal, head: int) -> Complement:
    """Reads the clause of "her plan to leave" or "the fact that Bo left"."""
    form = "finite" if reader.free(head, *_SUBJECTS) else "infinitive"
    listed = reader.lexicon.signatures("governor", lemma(reader.tokens[noun.head]))
    signatures = (Signature(*each.split()) for each in listed)
    signature = next((each for each in signatures if each.complement in (form, "any")), None)
    marks = reader.free(head, "mark")
    if (
        not signature
        and form == "infinitive"
        and any(reader.is_a("complementizer", m) for m in marks)
    ):
        signature = Signature("intended", "?", "?", form)
    reader.claim(marks)
    return Complement(reader.clause(head), form, signature)


def _lend_subject(reader: Reader, clause: Clause) -> None:
    """Gives a noun's complement its understood subject.

    Who is to leave: Ann in "Bo mocked Ann's plan to leave", Bo in "Bo made a plan to leave".
    """
    for noun in (each for each in clause.parts() if isinstance(each, Nominal)):
        lender = noun.owner or (clause.subject if noun is not clause.subject else None)
        for inner, _, _ in noun.complements:
            if lender and not inner.subject:
                inner.subject = reader.gap(lender)
                role = "object" if inner.passive else "subject"
                inner.arguments.insert(0, Argument(role, inner.subject))
