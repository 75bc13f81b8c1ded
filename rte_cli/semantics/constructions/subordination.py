"""Adverbial clauses: "if it rains", "because Bo left", "without paying", "holding a cup"."""

from rte_cli.semantics.constructions.auxiliaries import is_gerund, is_participle
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Adjunct, Clause


def read(reader: Reader, clause: Clause) -> None:
    for head in reader.free(clause.head, "advcl"):
        words = reader.rest(head)
        if not words or head in reader.claimed:
            continue
        own_subject = reader.free(head, "nsubj", "expl", "csubj")
        anchor = None if own_subject else clause.subject
        if phrase := reader.around("subordinator", words[0]):
            compares = any(reader.is_a("comparing", each) for each in reader.free(clause.head))
            if head in phrase.tokens or (compares and reader.is_a("standard", words[0])):
                continue
            reader.claim(phrase.tokens)
            link, said = phrase.signature, phrase.words
        elif anchor and head == words[0] and _is_participial(reader, head):
            link, said = "holds", ""
        else:
            continue
        if link == "if":  # the "then" of "if it rains, then we stay"
            resumes = reader.lexicon.words("resumptive")
            clause.adverbs = [each for each in clause.adverbs if each.word not in resumes]
            reader.claim(i for i in reader.free(clause.head) if reader.is_a("resumptive", i))
        set_off = words[0] < clause.head or reader.tokens[words[0] - 1].text == ","
        clause.adjuncts.append(Adjunct(link, said, reader.clause(head, anchor), set_off))


def _is_participial(reader: Reader, head: int) -> bool:
    """Tells whether a participle heads a clause that holds, unlike "assuming that it rains"."""
    participle = is_gerund(reader, head) or is_participle(reader, head)
    return participle and not reader.free(head, "ccomp")
