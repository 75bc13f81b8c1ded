"""Phrases and clauses joined by "and", "but", "or" and "nor".

A list with two different conjunctions has several readings, and stays unread.
"""

from dataclasses import replace

from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Argument, Clause, Force, Junction, Nominal, Sort

_ONE_FOR_EACH = (Force.BARE, Force.INDEFINITE, Force.DEFINITE, Force.SOME)


def set_aside(reader: Reader, clause: Clause) -> dict[int, list[int]]:
    """Keeps the words of the later conjuncts from the first one's constructions."""
    heads = [e for e in reader.free(clause.head, "conj") if not _is_noun_phrase(reader, clause, e)]
    listed = [each for each in reader.free(clause.head, "parataxis") if _is_listed(reader, each)]
    later = {head: reader.rest(head) for head in sorted(heads + listed)}
    reader.claim(*later.values())
    return later


def read_clauses(reader: Reader, clause: Clause, later: dict[int, list[int]]) -> None:
    for words in later.values():
        reader.release(words)
    for each in reader.free(clause.head, "cc"):  # a sentence that starts with "But"
        if each < clause.head and reader.is_a("conjunction", each) in (Junction.AND, Junction.BUT):
            reader.claim([each])
    if not later or not (junction := _junction(reader, clause.head, list(later))):
        return
    clause.junction = junction
    previous = clause
    for head in later:
        own = reader.free(head, "nsubj", "expl", "csubj")
        again = own and clause.anchor and reader.is_a("relative_pronoun", own[0])
        if again:  # "who sings and who dances"
            conjunct = reader.clause(head, clause.anchor, relative=True)
        else:
            conjunct = reader.clause(head, None if own else previous.subject)
        _share_object(reader, previous, conjunct)
        clause.conjuncts.append(conjunct)
        previous = conjunct if own else previous


def read_nominals(reader: Reader, first: Nominal, head: int, later: list[int]) -> Nominal:
    """Gives the group of a noun phrase and its conjuncts, or the phrase itself if it has none."""
    later = sorted({*later, *reader.free(first.head, "conj")} if later else ())
    later = [each for each in later if each not in reader.claimed]
    if not later or any(reader.free(each, "nsubj", "cop") for each in later):
        return first
    if not (junction := _junction(reader, head, later, (Junction.AND, Junction.OR, Junction.NOR))):
        return first
    members = [first]
    for each in later:
        reader.claim(_repeated_preposition(reader, head, each))
        members.append(reader.nominal(each, alone=True))
    only, first.only = first.only, None
    bare = [m for m in members[1:] if m.sort is Sort.NOUN and m.determiner.force is Force.BARE]
    if first.sort is Sort.NOUN and bare and first.determiner.force is not Force.BARE:
        if junction is Junction.OR or first.determiner.force not in _ONE_FOR_EACH:
            if len(bare) == len(later):  # "no man or woman" has one determiner over two nouns
                found = Nominal(first.head, word=first.word, plural=first.plural, only=only)
                found.determiner, found.members, found.junction = (
                    first.determiner,
                    members,
                    junction,
                )
                first.determiner = replace(first.determiner, force=Force.BARE)
                return found
        elif first.determiner.force is Force.DEFINITE:
            for noun in bare:
                noun.determiner, noun.owner = replace(first.determiner, total=None), first.owner
    return Nominal(
        first.head, Sort.GROUP, plural=True, members=members, junction=junction, only=only
    )


def _is_listed(reader: Reader, head: int) -> bool:
    """Tells whether a clause with no conjunction follows a semicolon, or stands within a list."""
    first, start = reader.tokens[head].head, min(reader.rest(head), default=0)
    if start <= first or not reader.free(head, "nsubj", "expl") or reader.lenient:
        return False
    conjuncts = (*reader.free(first, "conj"), *reader.free(head, "conj"))
    goes_on = any(each > head and reader.free(each, "nsubj") for each in conjuncts)
    reports = reader.is_a("governor", head) and not reader.free(head, "obj", "ccomp", "xcomp")
    stop = reader.tokens[start - 1].text
    return not reports and (stop == ";" or (stop == "," and goes_on))


def _is_noun_phrase(reader: Reader, clause: Clause, conjunct: int) -> bool:
    """Tells whether the conjunct of a verbless head is part of its noun phrase, and no clause."""
    nouns = ("NOUN", "PROPN", "PRON", "NUM")
    if reader.tokens[clause.head].upos not in nouns or reader.tokens[conjunct].upos not in nouns:
        return False
    if reader.free(conjunct, "nsubj", "cop"):
        return False
    placed = reader.free(clause.head, "case") and not reader.free(conjunct, "case")
    return bool(placed) or not reader.free(clause.head, "cop")


def _junction(
    reader: Reader, first: int, later: list[int], allowed: tuple[Junction, ...] = tuple(Junction)
) -> Junction | None:
    """Claims the conjunctions of a list, if they agree."""
    links = [reader.phrase("conjunction", i) for each in later for i in reader.free(each, "cc")]
    links += [reader.phrase("conjunction", i) for i in reader.free(first, "cc") if i > first]
    kinds = {each.signature for each in links if each}
    if reader.tokens[later[-1]].deprel == "parataxis":
        if reader.tokens[reader.rest(later[-1])[0] - 1].text == ";":
            kinds.add(Junction.AND)
        else:  # the list goes on below it, and must be joined by "and" there
            inner = (i for c in reader.free(later[-1], "conj") for i in reader.free(c, "cc"))
            below = {reader.is_a("conjunction", each) for each in inner}
            kinds = kinds | below if below == {Junction.AND} else set()
    if kinds == {Junction.AND, Junction.BUT}:
        kinds = {Junction.BUT}
    if len(kinds) != 1 or not all(links) or (junction := Junction(kinds.pop())) not in allowed:
        return None
    found = (reader.phrase("preconjunction", i) for i in reader.free(first, "cc:preconj", "det"))
    openers = [at for each in found if each and each.signature == junction for at in each.tokens]
    if junction is Junction.NOR and not openers:  # this "nor" goes on from an earlier negation
        return None
    reader.claim(openers, *(each.tokens for each in links if each))
    return junction


def _repeated_preposition(reader: Reader, first: int, later: int) -> list[int]:
    """Finds the second "in" of "in Paris or in Rome"."""
    marks = reader.free(later, "case")
    same = reader.spelt(marks) == reader.spelt(reader.document.dependents(first, "case"))
    return marks if same else []


def _share_object(reader: Reader, first: Clause, second: Clause) -> None:
    """Gives both verbs the object in "bought and sold cars"."""
    shared = second.filling("object")
    adjacent = second.head - first.head <= 2 and first.word and not first.filling("object")
    if shared and adjacent and shared is not second.subject:
        first.arguments.append(Argument("object", shared))
    elif not shared and (last := first.filling("object")) and second.word:
        second.arguments += [Argument("object", last)] * (first.head < second.head < last.head)
