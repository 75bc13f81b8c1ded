"""Takes a claim apart, so that one unsupported clause is not lost among supported ones.

"Ann, a poet, left Rome and settled in Oslo" says "Ann is a poet", "Ann left Rome" and "Ann settled
in Oslo". Only what the sentence asserts is taken out: not the clauses of an "or", nor those under
a negation, a modal or a condition.
"""

from collections.abc import Iterable, Iterator, Sequence

from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.structure import Clause, Junction, Kind, Nominal, Sort, Tense, walk


def spelt(document: Document, indices: Iterable[int]) -> str:
    """Gives some tokens as they are written, with the punctuation that stands between them."""
    tokens, runs = document.tokens, list[list[int]]()
    for index in sorted(set(indices)):
        if runs and all(map(is_punctuation, tokens[runs[-1][-1] + 1 : index])):
            runs[-1].append(index)
        else:
            runs.append([index])
    return " ".join(document.text[tokens[run[0]].start : tokens[run[-1]].end] for run in runs)


def clauses_of(claim: Document, language: str) -> list[str]:
    """Gives the claim's clauses as sentences; none if it has only one."""
    found = [part for each in analyse(claim, language).sentences for part in _parts(claim, each)]
    found = list(dict.fromkeys(f"{part[:1].upper()}{part[1:]}." for part in found if " " in part))
    return found if len(found) > 1 else []


def _parts(claim: Document, main: Clause) -> Iterator[str]:
    nominals = [node for node in walk(main) if isinstance(node, Nominal)]
    asides = [
        (each, aside) for each in nominals for aside in each.asides if _stands_alone(claim, aside)
    ]
    apart = {token for _, aside in asides for token in aside.tokens}
    for nominal, aside in asides:
        if said := _said_of(claim, [t for t in nominal.tokens if t not in apart], aside):
            yield said
    splits = (
        main.junction in (Junction.AND, Junction.BUT)
        and main.subject
        and not (main.negation or main.modals or any(each.link == "if" for each in main.adjuncts))
    )
    later = main.conjuncts if splits else []
    joints = {t for each in later for t in (*each.tokens, *claim.dependents(each.head, "cc"))}
    yield spelt(claim, set(main.tokens) - apart - joints)
    first = main
    for clause in later:
        own = spelt(claim, set(clause.tokens) - apart)
        if not (clause.subject and clause.subject.sort is Sort.GAP and first.subject):
            first = clause
            yield own
            continue
        shares_verb = not clause.auxiliaries and (clause.passive or clause.tense is Tense.NONE)
        shared = (*first.subject.tokens, *(first.auxiliaries if shares_verb else ()))
        yield f"{spelt(claim, set(shared) - apart)} {own}"


def _stands_alone(claim: Document, aside: Clause) -> bool:
    """Says whether it is an apposition, or a relative clause whose pronoun is its subject."""
    is_title = claim.tokens[aside.head].deprel == "nmod:desc"
    return bool(aside.tokens and aside.subject and aside.subject.sort is Sort.GAP) and not (
        is_title or (aside.kind is Kind.PLACE and not aside.auxiliaries)
    )


def _said_of(claim: Document, noun: Sequence[int], aside: Clause) -> str:
    assert aside.subject
    own = spelt(claim, set(aside.tokens) - set(aside.subject.tokens))
    copula = "" if aside.subject.tokens else "are" if aside.subject.plural else "is"
    return " ".join(filter(None, [spelt(claim, noun), copula, own])) if noun else ""
