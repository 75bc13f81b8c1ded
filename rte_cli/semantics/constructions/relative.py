"""Relative clauses, full or reduced: "the dog that Ann saw", "a man playing a guitar"."""

from rte_cli.semantics.constructions.modifiers import whole
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Argument, Clause, Determiner, Force, Nominal, Sort


def read(reader: Reader, nominal: Nominal) -> None:
    if not nominal.word or nominal.sort not in (Sort.NOUN, Sort.NAME):
        return
    for head in reader.free(nominal.head, "acl"):
        marks = reader.free(head, "mark")
        if _is_content(reader, nominal, head):
            nominal.properties.append(whole(reader, head))
            continue
        if reader.tokens[head].deprel == "acl:relcl":
            reader.claim(each for each in marks if reader.is_a("relative_pronoun", each))
        elif marks or reader.free(head, "nsubj"):
            if not any(reader.is_a("standard", each) for each in marks):
                nominal.properties.append(whole(reader, head))
            continue
        clause = reader.clause(head, nominal, relative=True)
        before = reader.tokens[min(clause.tokens, default=head) - 1].text
        set_off = before in ",(-–—" or nominal.sort is Sort.NAME
        (nominal.asides if set_off else nominal.relatives).append(clause)


def _is_content(reader: Reader, nominal: Nominal, head: int) -> bool:
    """Tells whether a clause may give its noun's content, as in "the news that Ann left"."""
    first = min(reader.rest(head), default=head)
    opens = reader.is_a("complementizer", first) and first not in reader.free(head, "nsubj")
    return bool(opens and reader.is_a("content_noun", nominal.head) and not reader.lenient)


def read_free(reader: Reader, head: int) -> Nominal | None:
    """Reads "whoever sings" as "everyone who sings"."""
    start = min(reader.rest(head), default=head)
    if not (word := reader.is_a("free_relative", start)) or reader.lenient:
        return None
    nominal = Nominal(start, word=word, determiner=Determiner(Force.EVERY))
    nominal.relatives.append(clause := reader.clause(head, nominal, relative=True))
    nominal.tokens = clause.tokens
    return nominal


def fill_gap(reader: Reader, clause: Clause) -> None:
    """Makes the noun the object that a verb or a preposition lacks, if no relative pronoun does."""
    if not clause.anchor or clause.anchor not in reader.relativised:
        return
    reader.relativised = []
    gap = reader.gap(clause.anchor)
    stranded = [each for each in reader.free(clause.head) if reader.rest(each) == [each]]
    if prepositions := [each for each in stranded if reader.is_a("preposition", each)]:
        clause.arguments.append(Argument(f"prep:{reader.word(prepositions[-1])}", gap))
    elif clause.word and not (clause.filling("object") or clause.complement):
        clause.arguments.append(Argument("object", gap))
    else:
        clause.unread += (clause.head,)
