"""A verb phrase that is left out: "Ann left, and so did Bo", "Ann is rich. Bo is not"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rte_cli.linguistics.tokens import lemma
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Clause, Nominal, Sort, walk


def resolve(reader: Reader, sentences: Sequence[Clause]) -> None:
    """Points each such clause to the one just before it, if that has just one reading."""
    clauses = (each for sentence in sentences for each in _in_order(sentence))
    for before, clause in pairwise(clauses):
        whole = before.repeats or before
        if _is_elliptical(reader, clause) and _is_plain(whole):
            helpers = [lemma(reader.tokens[each]) for each in whole.auxiliaries]
            first = reader.tokens[whole.auxiliaries[0] if helpers else whole.head]
            alike = reader.has(clause.head, "Tense=Past") == ("Tense=Past" in first.feats)
            if alike and clause.word == (helpers or reader.lexicon.words("pro_verb"))[0]:
                clause.repeats = whole


def _in_order(sentence: Clause) -> Iterator[Clause]:
    for each in (sentence, *sentence.conjuncts):
        yield from sorted([each, *(a.clause for a in each.adjuncts)], key=lambda one: one.head)


def _is_elliptical(reader: Reader, clause: Clause) -> bool:
    if not reader.lexicon.signature("pro_verb", clause.word):
        return False
    others = [each for each in clause.unread if each != clause.head]
    bare = clause.subject and len(clause.arguments) == 1 and not clause.modals
    return bool(bare and clause.head in clause.unread) and all(
        reader.is_a("likewise", each) for each in others
    )


def _is_plain(clause: Clause) -> bool:
    """Tells whether it is clear what would be repeated: not with a pronoun or a second verb."""
    if not clause.subject or clause.unread or clause.modals or clause.only is not None:
        return False
    subject = list(walk(clause.subject))
    apart = [*clause.conjuncts, *(each.clause for each in clause.adjuncts), clause.subject]
    inner = [n for part in clause.parts() if part not in apart for n in walk(part)]
    if any(isinstance(each, Clause) for each in (*subject, *inner)):
        return False
    if any(each.link != "if" for each in clause.adjuncts):
        return False
    return not any(isinstance(n, Nominal) and n.sort in (Sort.PRONOUN, Sort.GAP) for n in inner)
