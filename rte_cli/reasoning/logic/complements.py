"""What a word such as "manage", "know" or "believe" makes of the clause that it governs.

The clause is the *content* of the word's event, and holds in some situation of its own. Only the
word's signature in the lexicon carries it over to the actual one.
"""

from rte_cli.reasoning.logic.context import Context
from rte_cli.reasoning.logic.formula import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    atom,
    exists,
    implies,
    negation,
    thing,
)
from rte_cli.semantics.structure import Clause, Complement, Signature, Tense

_UNKNOWN = Signature("", "?", "?", "")


def content(complement: Complement, event: Term, context: Context) -> Term:
    """Gives what a complement says of its governor's event.

    Who believes that a poodle barks believes that a dog does. Not so for "doubt" or "regret".
    """
    kind, affirmed, _, _ = complement.signature or _UNKNOWN
    if kind in ("", "emotive") or "-" in affirmed or complement.form == "question":
        words = context.member.wording(complement.clause.tokens)
        return atom(f"content:{complement.form} {words}", event)
    w, inner = context.fresh("w")
    holds = inner._replace(world=w, time=w).clause(complement.clause)
    return exists([w], all_of(atom("role:content", event, w), holds))


def with_implications(clause: Clause, complement: Complement, said: Term, context: Context) -> Term:
    """Gives what is `said` of the governor's event, with what follows for its complement."""
    kind, affirmed, negated, _ = complement.signature or _UNKNOWN
    governor, inner = context.member.quote([clause.head]), complement.clause
    quoted = context.member.quote(inner.tokens)
    if kind == "former":  # "used to", but not "was used to" or "used it to"
        affirmed = "?" if clause.passive or clause.filling("object") else "+"
    if kind == "ceasing" and not clause.filling("object"):
        past = context.outermost()._replace(time=thing(f"situation:{Tense.PAST}", context.world))
        _presuppose(inner, past, context, f"“{quoted}” was so before")
        affirmed, negated, context = "~-", "?", context._replace(time=context.world)
    elif complement.form == "question" or affirmed.strip("~") == negated.strip("~") == "+":
        certain = negated == "+" and (kind == "emotive" or bool(clause.negation))
        wording = "" if certain else f"“{governor}” takes “{quoted}” for granted"
        _presuppose(inner, context.outermost(), context, wording)
        negated = "?"
    if context.is_weak and affirmed != "?":
        holds = _outcome(affirmed, inner, context.inner() if "~" in affirmed else context)
        if "~" in affirmed:
            truth = "true" if "+" in affirmed else "false"
            wording = f"after “{governor}”, “{quoted}” is {truth}"
            holds = implies(context.common.assume(wording), holds)
        return all_of(said, holds)
    bare = len(clause.arguments) < 2 and not (clause.adverbs or clause.adjuncts)
    if context.is_strong and context.sign < 0 and negated != "?" and bare:
        # If "not A" gives B, then "not B" gives A.
        instead = negation(_outcome(negated, inner, context.inner(-1)))
        wording = f"with no “{governor}”, “{quoted}” is {'true' if '+' in negated else 'false'}"
        usual = context.common.assume(wording) if "~" in negated else TRUE
        return any_of(said, all_of(usual, instead))
    return said


def _outcome(mark: str, clause: Clause, context: Context) -> Term:
    if "+" in mark:
        return context.clause(clause)
    return negation(context.inner(-1).clause(clause)) if "-" in mark else FALSE


def _presuppose(clause: Clause, outside: Context, context: Context, assumption: str) -> None:
    if not context.member.is_goal:
        context.presuppose(outside.clause(clause), clause.word, assumption)
