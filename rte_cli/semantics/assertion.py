"""Whether a sentence asserts a clause within it, read off the operators above that clause.

This is the strict answer, for proofs: an operator that is not known to leave the clause true leaves
it open. `stance` gives a guess for every clause, for the lenient methods.
"""

from rte_cli.core.semantics import Projectivity
from rte_cli.semantics.structure import Adjunct, Force, Kind, Tense
from rte_cli.semantics.words import Above, Operator, Role, Scope, Word

_EXISTENTIAL = (None, Force.DEFINITE, Force.SOME, Force.SEVERAL, Force.MANY, Force.NUMBER)
_PASSING = (Scope.EVENT, Scope.MODIFIER, Scope.LINKED, Scope.RESTRICTOR, Scope.BODY, Scope.GRADED)


def assumptions(above: Above) -> Above | None:
    """Gives the operators that must be assumed to leave their scope true, or else None."""
    holds: bool | None = True  # None where it is open
    assumed: Above = ()
    for operator in above:
        clause = operator.word.clause if operator.scope is Scope.COMPLEMENT else None
        signature = clause and clause.complement and clause.complement.signature
        factive = signature and signature.affirmed == signature.negated == "+"
        if factive or (operator.scope is Scope.RESTRICTOR and operator.force is Force.DEFINITE):
            # A presupposition usually survives whatever stands above it.
            holds, assumed = True, (operator,) if holds is None else assumed
        elif signature and signature.kind != "reported" and holds is not None:
            outcome = signature.affirmed if holds else signature.negated
            holds = None if outcome == "?" else outcome.endswith("+")
            assumed += (operator,) * outcome.startswith("~")
        elif operator.word.role is Role.NEGATION:
            holds = False if holds else None
        elif operator.scope is Scope.UNREAD and operator.word.tokens and not operator.word.turns:
            assumed += (operator,)
        elif operator.force is not Force.DEFINITE:
            cleft = clause and clause.kind is Kind.CLEFT
            holds = True if holds and (cleft or _passes(operator)) else None
            generic = operator.scope is Scope.RESTRICTOR and operator.certain is not operator.usual
            assumed += (operator,) * (generic and operator.word.host.is_subject)
    return assumed if holds else None


def _passes(operator: Operator) -> bool:
    """Tells whether what is in its scope is true of something, if the whole is true."""
    if operator.scope is Scope.CONJUNCTS:
        return operator.certain is Projectivity.MULTIPLICATIVE
    link, unreal = operator.word.link, False
    if isinstance(link, Adjunct):
        happened = link.link in ("when", "after") and link.clause.tense is Tense.PAST
        unreal = link.link != "holds" and not happened
    return (
        operator.scope in _PASSING
        and operator.force in _EXISTENTIAL
        and not (operator.turns or unreal)
    )


def is_to_come(word: Word) -> bool:
    """Tells whether it is part of a future event, as "who wins" is in "who wins will be paid"."""
    if word.role is Role.ASIDE or word.tense in (Tense.PAST, Tense.FUTURE):
        return False
    while word.parent and word.role is not Role.CONJUNCT:
        if (word := word.parent).tense is Tense.FUTURE:
            return True
    return False
