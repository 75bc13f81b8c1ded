"""The operators that each word sets, with their projectivities.

An operator has a projectivity that is certain, and may have a stronger one that is only usual: who
wants a poodle usually wants a dog. `monotonicity` puts the operators in their order of scope.
"""

from collections.abc import Iterable
from functools import reduce

from rte_cli.core.semantics import Monotonicity
from rte_cli.core.semantics import Projectivity as P
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Force,
    Junction,
    Kind,
    Nominal,
    Sort,
    Tense,
)
from rte_cli.semantics.words import Above, Operator, Role, Scope, Word

# By a determiner's force: the projectivity of its restrictor and of its body.
_DETERMINERS = {
    Force.DEFINITE: (P.UPWARD, P.TRANSPARENT),
    Force.SOME: (P.UPWARD, P.ADDITIVE),
    Force.SEVERAL: (P.UPWARD, P.UPWARD),
    Force.EVERY: (P.DOWNWARD, P.MULTIPLICATIVE),
    Force.NOT_EVERY: (P.UPWARD, P.ANTI_MULTIPLICATIVE),
    Force.BOTH: (P.NON_MONOTONE, P.MULTIPLICATIVE),
    Force.NO: (P.DOWNWARD, P.ANTI_ADDITIVE),
    Force.NEITHER: (P.NON_MONOTONE, P.ANTI_ADDITIVE),
    Force.MANY: (P.NON_MONOTONE, P.UPWARD),
    Force.FEW: (P.DOWNWARD, P.DOWNWARD),
    Force.MOST: (P.NON_MONOTONE, P.MULTIPLICATIVE),
    Force.BARE: (P.NON_MONOTONE, P.UPWARD),  # a generic: "dogs bark"
}
_BOUNDS = dict.fromkeys(("", "more", "least"), P.UPWARD) | dict.fromkeys(
    ("less", "most"), P.DOWNWARD
)
_JUNCTIONS = {
    Junction.OR: P.ADDITIVE,
    Junction.NOR: P.ANTI_ADDITIVE,
    Junction.AND: P.MULTIPLICATIVE,
}
# By what a governor implies of its complement, when it is affirmed and when it is negated.
_GOVERNORS = {("+", "-"): P.TRANSPARENT, ("-", "+"): P.NEGATING}
# By a subordinator's signature: the projectivity of its clause, certain and usual.
_LINKS = dict.fromkeys(("if", "without"), (P.DOWNWARD, P.DOWNWARD))
_LINKS |= dict.fromkeys(("unless", "iff", "regardless"), (P.NON_MONOTONE, P.NON_MONOTONE))
_LINKS |= {"before": (P.NON_MONOTONE, P.DOWNWARD)}

# The classes of words that may be operators; the signatures of those that are none; and of those
# that turn only their own phrase.
_OPERATORS = "turning negator exclusive determiner quantifier_pronoun subordinator preposition"
_HARMLESS = "indefinite some any definite several many holds purpose after circumstance plain"
_LOCAL = ("own_phrase", "lacking", "without", "before")


def direction(layers: Iterable[P]) -> Monotonicity:
    turning = (e.monotonicity for e in layers if e.monotonicity is not Monotonicity.UPWARD)
    return reduce(Monotonicity.compose, turning, Monotonicity.UPWARD)


def over_child(word: Word, child: Word) -> Above:
    """Gives the operators that have just this dependent for their scope."""
    if child.role is Role.CONJUNCT and word.junction:
        return (_own(word, Scope.CONJUNCTS, _JUNCTIONS[word.junction]),)
    if child.role is Role.LINKED:
        return (_own(word, Scope.LINKED, *_linked(word)),)
    if child.role is Role.COMPLEMENT:
        return (_own(word, Scope.COMPLEMENT, *_governed(word)),)
    if child.role is Role.STANDARD:
        return (_own(word, Scope.STANDARD, P.NON_MONOTONE),)
    found: Above = ()
    if (child.role is Role.OBJECT or isinstance(child.link, Argument)) and (
        usual := _object(word, child)
    ):
        found = (_own(word, Scope.OBJECT, P.NON_MONOTONE, usual),)
    if child.role not in (Role.MODIFIER, Role.ASIDE, Role.CONTENT) or is_condition(child):
        return found
    if child.clausal:
        return (*found, event(word))
    if child.tag == "ADJ" and child.role is Role.MODIFIER and child.graded and child.graded.tag:
        return (_own(child, Scope.MODIFIER, P.MULTIPLICATIVE),)
    doubtful = child.role is Role.ASIDE or (child.graded and not child.clause)  # "a dog collar"
    return (*found, _own(child, Scope.MODIFIER, P.NON_MONOTONE if doubtful else P.UPWARD, P.UPWARD))


def over_rest(word: Word, passed: list[Above]) -> Above:
    """Gives the operators that a phrase sets over the rest of its parent's.

    `passed` are the operators that its own dependents set over it, or hand on.
    """
    if word.role is Role.UNREAD:
        return _unread(word)
    if word.role is Role.DETERMINER:
        return _determiner(word)
    if word.role is Role.NEGATION:
        return (
            _own(word, Scope.CLAUSE, P.NEGATING if word.is_a("plain_negator") else P.ANTI_ADDITIVE),
        )
    if word.role in (Role.FOCUS, Role.QUESTION):
        return (_own(word, Scope.CLAUSE, P.NON_MONOTONE),)
    if word.modal:  # what must be so excludes its opposite, and what may be so does not
        must = word.modal.force in ("necessary", "hypothetical")
        return (_own(word, Scope.CLAUSE, P.UPWARD, P.MULTIPLICATIVE if must else P.UPWARD),)
    if isinstance(word.link, Adjunct) and is_condition(word):
        both_ways = word.link.link in ("only_if", "iff")
        return (_own(word, Scope.CLAUSE, P.NON_MONOTONE if both_ways else P.UPWARD),)
    if word.graded and not (word.clause or word.clausal):
        if word.graded.superlative or word.is_a("privative", "nonsubsective", "ranking"):
            usual = P(word.is_a("direction") or P.NON_MONOTONE)
            return (_own(word, Scope.MODIFIED, P.NON_MONOTONE, usual),)
        return (
            (_own(word, Scope.GRADED, P.NON_MONOTONE, P.UPWARD),) if word.is_a("relative") else ()
        )
    lacking = word.link and word.is_a("preposition") == "lacking"
    if word.clause or lacking or (word.role is Role.MODIFIER and not word.clausal):
        return ()
    if word.junction and word.nominal and word.nominal.sort is Sort.GROUP:
        return (_group(word, passed),)
    return tuple(operator for over in passed for operator in over)


def _own(word: Word, scope: Scope, certain: P, usual: P | None = None) -> Operator:
    return word.operators.setdefault(scope, Operator(word, scope, certain, usual or certain))


def event(word: Word) -> Operator:
    """Gives the operator of a verb's event.

    Opposites exclude each other only if they are said of the same event.
    """
    return _own(word, Scope.EVENT, P.UPWARD, P.TRANSPARENT)


def is_condition(word: Word) -> bool:
    if not isinstance(word.link, Adjunct) or not word.parent:
        return False
    return next(e.clause for e in word.parent.below() if e.clause).is_condition(word.link)


def _linked(word: Word) -> tuple[P, P]:
    if isinstance(word.link, Adjunct):
        general = word.link.link == "when" and is_condition(word)
        return _LINKS.get(
            "if" if general else word.link.link,
            (P.NON_MONOTONE if word.key else P.UPWARD, P.UPWARD),
        )
    if word.is_a("preposition") == "lacking":
        return P.DOWNWARD, P.DOWNWARD
    clause = word.parent and word.parent.is_a("once") and word.parent.clause
    affected = clause and (clause.filling("object") or clause.subject)
    usual = P.TRANSPARENT if affected and affected.is_definite else P.UPWARD  # "died in 1975"
    return P.NON_MONOTONE if word.is_a("intensional_preposition") else P.UPWARD, usual


def _governed(word: Word) -> tuple[P, P]:
    assert word.clause and word.clause.complement
    _, form, signature = word.clause.complement
    kind, *outcomes = signature[:3] if signature else ("", "?", "?")
    if kind == "implied" and (exact := _GOVERNORS.get((outcomes[0], outcomes[1]))):
        return exact, exact
    if word.clause.kind is Kind.CLEFT or form == "question" or kind == "emotive":
        return P.NON_MONOTONE, P.NON_MONOTONE
    excess = any(each.is_a("excess") and each.head < word.head for each in word.children)
    denies = excess or outcomes[0].endswith("-") or outcomes == ["?", "+"]
    return P.NON_MONOTONE, P.DOWNWARD if denies else P(word.is_a("direction") or P.UPWARD)


def _object(word: Word, child: Word) -> P | None:
    """Gives the usual projectivity of an object that need not exist, as in "wants a dog"."""
    if child.link and any(each.role in (Role.OBJECT, Role.COMPLEMENT) for each in word.children):
        return None
    listed = word.lexicon.signature("direction", word.key, word.tag)
    if listed and not (child.children[0] if child.link else child).is_definite:
        return P(listed)
    seeks = child.link and word.is_a("seeking") == child.key
    return P.UPWARD if word.tag == "VERB" and (seeks or word.is_a("intensional")) else None


def _group(word: Word, bodies: list[Above]) -> Operator:
    """Gives the operator that "Ann or Bo" sets over the rest of its clause."""
    own, members = _JUNCTIONS[word.junction or Junction.AND], word.nominal and word.nominal.members
    directions = {direction(each.certain for each in body) for body in bodies}
    if directions != {Monotonicity.UPWARD}:
        alike = directions == {Monotonicity.DOWNWARD} and word.junction is not Junction.NOR
        return _own(word, Scope.BODY, P.NON_MONOTONE, P.DOWNWARD if alike else P.NON_MONOTONE)
    definite = all(each.is_definite for each in members or ())
    return _own(word, Scope.BODY, own if definite else P(own.monotonicity))


def is_rare(word: Word) -> bool:
    """Tells whether it is an adverb such as "rarely", which covers what a negator would."""
    return word.tag == "ADV" and word.is_a("direction") == P.DOWNWARD


def _unread(word: Word) -> Above:
    """Gives the operator of an unread word.

    An unread word usually leaves the direction alone, unless it may be an operator.
    """
    if is_rare(word):
        return (_own(word, Scope.CLAUSE, P.NON_MONOTONE, P.DOWNWARD),)
    phrase, tokens, at = word.lexicon.phrase, word.document.tokens, word.head
    classes = word.lexicon.classes(tokens[at]).intersection(_OPERATORS.split())
    listed = filter(None, (phrase(each, tokens, at) for each in sorted(classes)))
    signatures = {each.signature.split()[0] for each in listed}.difference(_HARMLESS.split())
    inert = (phrase("inert", tokens, at - back) for back in range(3 * bool(signatures)))
    if any(each and at in each.tokens for each in inert):
        signatures.clear()
    if signatures == {Force.EVERY} and word.parent and word.parent.graded:  # "every cold morning"
        return (_own(word, Scope.RESTRICTOR, P.NON_MONOTONE, P.DOWNWARD),)
    if signatures.intersection(_LOCAL):
        _own(word, Scope.LINKED, P.NON_MONOTONE)
    usual = P.NON_MONOTONE if signatures.difference(_LOCAL) else P.TRANSPARENT
    return (_own(word, Scope.UNREAD, P.NON_MONOTONE, usual),)


def _determiner(word: Word) -> Above:
    """Gives the operators over its restrictor and over its body."""
    noun, nominal = word.host, word.host.nominal
    assert nominal
    own, subject = nominal.determiner, noun.parent if noun.role is Role.CONJUNCT else noun
    topical = bool(subject and subject.is_subject)
    generic = topical and _is_habitual(subject)
    force = _reading(word, nominal, generic)
    restrictor, body = _DETERMINERS.get(force, (P.NON_MONOTONE, P.NON_MONOTONE))
    if own.amount:
        body = _BOUNDS.get(own.amount.bound, P.NON_MONOTONE)
        restrictor = body if force is Force.NUMBER else P.NON_MONOTONE
    elif nominal.amount and noun.role is Role.OBJECT:  # "spent under $5 on food", and in all?
        body = body if _BOUNDS.get(nominal.amount.bound) is P.UPWARD else P.NON_MONOTONE
    if own.total:  # "all four dogs" does not give "all four poodles"
        restrictor = P.NON_MONOTONE
    if nominal.exceptions:  # "all but Ann left early" does not give "all but Ann left"
        restrictor = body = P.NON_MONOTONE
    usual = [restrictor, body]
    if force is Force.DEFINITE and nominal.plural and nominal.sort is Sort.NOUN:
        restrictor, body, usual = P.NON_MONOTONE, P.MULTIPLICATIVE, [P.UPWARD, P.MULTIPLICATIVE]
    elif force is Force.MANY and not (topical or own.partitive):
        usual[0] = P.UPWARD  # a number, and not a share: "there are many eggs"
    elif force is Force.FEW or (generic and own.force is Force.INDEFINITE):
        restrictor = P.NON_MONOTONE  # a share; or a rule, as in "a whale is a mammal"
    elif force is Force.BARE:
        usual[1] = P.MULTIPLICATIVE
    if own.force is Force.BARE and nominal.sort is Sort.NOUN and _is_measured(noun):
        restrictor = usual[0] = P.NON_MONOTONE
    elif force is Force.SOME and own.force is Force.BARE and _defines(noun):
        restrictor = P.NON_MONOTONE
    turning = [each.word for each in word.above if each.turns]
    if turning and turning[-1].role is Role.NEGATION and may_escape(noun):
        restrictor = P.NON_MONOTONE
    others = own.force is Force.SOME and nominal.plural  # "some do, and some do not"
    if (force is Force.SOME and not others) or (
        force is Force.NUMBER and own.amount and not own.amount.bound
    ):
        usual[1] = P.TRANSPARENT  # if the same things are meant
    if force is Force.SOME and noun.clause and noun.clause.kind is Kind.NOMINAL:
        restrictor = usual[0] = P.TRANSPARENT  # "is a dog" has no quantifier
    elif nominal.sort in (Sort.NAME, Sort.DATE, Sort.AMOUNT) and noun.role is Role.LINKED:
        usual[0] = P.TRANSPARENT
    word.operators[Scope.RESTRICTOR] = Operator(word, Scope.RESTRICTOR, restrictor, usual[0], force)
    word.operators[Scope.BODY] = Operator(word, Scope.BODY, body, usual[1], force)
    return tuple(word.operators.values())


def may_escape(noun: Word) -> bool:
    """Tells whether a noun phrase may be outside a negation before it.

    Who "did not answer two questions" may have answered two others, and who "didn't see nobody"
    may have seen nobody.
    """
    own = noun.nominal and noun.nominal.determiner
    counted = own and own.force is Force.NUMBER and own.amount and not own.amount.bound
    return bool(counted or (own and own.force in (Force.SOME, Force.SEVERAL, Force.NO)))


def _defines(noun: Word) -> bool:
    """Tells whether a noun picks out another, as "wine" does in "the taste of wine"."""
    return bool(noun.host.link and noun.host.is_a("partitive") and noun.host.host.is_definite)


def _is_measured(noun: Word) -> bool:
    """Tells whether a noun stands for a total: "the price of wine", "sales doubled"."""
    if _defines(noun):
        return bool(noun.host.host.is_a("total"))
    return bool(noun.is_subject and noun.host.is_a("trend"))


def _reading(determiner: Word, nominal: Nominal, generic: bool) -> Force:
    """Gives the force of a determiner here.

    SOME stands for any existential, and BARE for a generic.
    """
    force = nominal.determiner.force
    if force is Force.BARE and (alone := determiner.host.is_a("determiner")):
        force = Force(alone)  # "none left"
    if force is Force.BARE:
        return Force.DEFINITE if nominal.sort is not Sort.NOUN else force if generic else Force.SOME
    if force is Force.ANY and generic and not any(each.turns for each in determiner.above):
        return Force.EVERY  # "any child can do it"
    return Force.SOME if force in (Force.ANY, Force.INDEFINITE) else force


def _is_habitual(subject: Word | None) -> bool:
    """Tells whether its clause may state a rule, as "dogs bark" and not "dogs are barking"."""
    verb = (
        next((e for e in subject.parent.below() if e.clause), None)
        if subject and subject.parent
        else None
    )
    return bool(
        verb
        and verb.clause
        and verb.tense is Tense.PRESENT
        and not (verb.clause.progressive or verb.link)
    )
