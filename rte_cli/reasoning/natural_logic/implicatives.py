"""What a verb implies of its complement, from the signatures in `embedding.tsv`."""

from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.signatures import signatures

Signature = tuple[str, str]  # if the verb is affirmed, and if it is denied: +, - or ?
FACTIVE = ("+", "+")

# What "VERB to leave" has to "leave".
RELATIONS = {
    ("+", "-"): SetRelation.EQUIVALENCE,  # manage to
    ("+", "?"): SetRelation.FORWARD,  # be forced to
    ("-", "+"): SetRelation.NEGATION,  # fail to
    ("-", "?"): SetRelation.ALTERNATION,  # refuse to
}


def signature(verb: str, finite: bool, language: str) -> Signature:
    for complement in ("finite" if finite else "infinitive", "any"):
        for each in signatures(language).get(verb, ()):
            if each.complement == complement and each.kind in ("factive", "implied"):
                return each.affirmed, each.negated
    return "?", "?"
