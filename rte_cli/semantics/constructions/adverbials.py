"""Adverbs and prepositional phrases. One that the lexicon does not vouch for stays unread."""

from rte_cli.semantics.constructions import comparative
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Argument, Clause, Kind, Modal, Nominal, Property, Sort


def read_adverbs(reader: Reader, clause: Clause) -> None:
    head, lexicon = clause.head, reader.lexicon
    for each in reader.free(head, "advmod", "discourse", "obl"):
        if each in reader.claimed:
            continue
        phrase = reader.around("vacuous", each)
        if phrase and (phrase.signature != "stress" or each < min((head, *clause.negation))):
            reader.claim(phrase.tokens)
        elif reader.tokens[each].deprel != "advmod" or each in reader.quantities:
            continue
        elif not clause.word and each == head - 1 and not _is_sentential(reader, each):
            continue  # it grades the predicate
        elif phrase := reader.phrase("modal", each):
            reader.claim(phrase.tokens)
            wide = not clause.negation or each < clause.negation[0]
            clause.modals.append(Modal(each, phrase.words, phrase.signature.split()[0], wide))
            clause.modals.sort()
        elif phrase := reader.around("additive", each):
            if each > head or reader.tokens[each + 1].upos != "SCONJ":
                reader.claim(phrase.tokens)
                clause.adverbs.append(Property(each, phrase.words, "ADV", tuple(phrase.tokens)))
        elif _is_plain(reader, each) and not (clause.negation and each < clause.negation[0]):
            clause.adverbs.append(comparative.graded(reader, each, "ADV"))
            _joined_adverbs(reader, clause, each)
            if reader.is_a("path", each):  # "away from the beach", "back home"
                reader.adopt(head, each)
                read_adverbs(reader, clause)
    bare = not reader.document.dependents(head, "obj", "xcomp", "ccomp", "expl")
    if bare and clause.kind is Kind.VERB and lexicon.signature("pro_verb", clause.word):
        clause.unread += (head,)  # "and so did Ann": the verb is left out


def read_phrases(reader: Reader, clause: Clause) -> None:
    for each in reader.free(clause.head, "obl", "iobj"):
        if each in reader.claimed:
            continue
        marks = reader.free(each, "case")
        if clause.passive and _is_agent(reader, each, marks) and not clause.filling("subject"):
            reader.claim(marks)
            clause.arguments.append(Argument("subject", reader.nominal(each)))
        elif marks:
            if phrase := prepositional(reader, each):
                clause.arguments.append(phrase)
                _later_date(reader, clause, phrase.filler)
        elif each in reader.quantities:
            clause.arguments.append(Argument("modifier", reader.nominal(each)))
        elif reader.is_a("time_noun", each):
            _time_phrase(reader, clause, each)


def prepositional(reader: Reader, head: int) -> Argument | None:
    """Reads "in front of the house", whose tree has "front" for its head."""
    marks = [each for each in reader.free(head, "case") if each < head]
    phrase = reader.phrase("preposition", marks[0]) if marks else None
    if not phrase or reader.is_a("viewpoint", head) or not set(marks) <= set(phrase.tokens):
        return None
    quantity = reader.quantities.get(head)
    if quantity and marks[0] in quantity.tokens:  # "over 300 people", "between 3 and 5"
        return None
    noun = head
    if head in phrase.tokens and (noun := reader.tokens[phrase.tokens[-1]].head) in phrase.tokens:
        return None
    reader.claim(phrase.tokens)
    if noun != head:
        reader.adopt(noun, head)
    return Argument(f"prep:{phrase.words}", reader.nominal(noun))


def _later_date(reader: Reader, clause: Clause, first: Nominal) -> None:
    """Reads the end of "from May to July", which parsers hang on its start."""
    for each in reader.free(first.head, "nmod") if first.sort is Sort.DATE else ():
        if each in reader.quantities and (phrase := prepositional(reader, each)):
            clause.arguments.append(phrase)


def _is_agent(reader: Reader, head: int, marks: list[int]) -> bool:
    dated = head in reader.quantities and "parts" in reader.quantities[head].attributes
    return len(marks) == 1 and bool(reader.is_a("agent", marks[0])) and not dated


def _is_sentential(reader: Reader, index: int) -> bool:
    return bool(reader.is_a("modal", index) or reader.is_a("additive", index))


def _is_plain(reader: Reader, index: int) -> bool:
    """Tells whether the clause holds without the adverb, as without "quickly" or "outdoors"."""
    token, lexicon = reader.tokens[index], reader.lexicon
    if reader.is_a("nonveridical", index) or reader.is_a("exclusive", index):
        return False
    listed = any(lexicon.signature(each, token.lemma.lower()) for each in ("adverb", "scale"))
    return listed or token.text.lower().endswith(tuple(lexicon.words("manner_suffix")))


def _joined_adverbs(reader: Reader, clause: Clause, first: int) -> None:
    for each in reader.free(first, "conj"):
        links = reader.free(each, "cc")
        if _is_plain(reader, each) and all(reader.is_a("conjunction", i) == "and" for i in links):
            reader.claim(links)
            clause.adverbs.append(comparative.graded(reader, each, "ADV"))


def _time_phrase(reader: Reader, clause: Clause, head: int) -> None:
    """Keeps "last week" as its words, but not "no day", which would have a scope."""
    tokens = tuple(reader.rest(head))
    forces = {reader.is_a("determiner", each) for each in tokens}
    if forces <= {"", "definite"} or (forces <= {"", "every"} and not clause.negation):
        reader.claim(tokens)
        clause.adverbs.append(Property(head, reader.spelt(tokens), "", tokens))
