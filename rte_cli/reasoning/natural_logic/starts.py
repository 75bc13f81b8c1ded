"""The clauses from which a sequence of edits may start, and those at which it may end.

"Ann thanked the man who left" asserts "the man left", and "Bo knows that Ann left" asserts "Ann
left". Whether a clause is asserted is read off the operators above it.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rte_cli.core.semantics import Projectivity
from rte_cli.semantics.monotonicity import mark
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Force,
    Junction,
    Kind,
    Sort,
    Tense,
)
from rte_cli.semantics.words import Above, Operator, Role, Scope, Word, tree

_EXISTENTIAL = (None, Force.DEFINITE, Force.SOME, Force.SEVERAL, Force.MANY, Force.NUMBER)
_PASSING = (Scope.EVENT, Scope.MODIFIER, Scope.LINKED, Scope.RESTRICTOR, Scope.BODY, Scope.GRADED)


class Sentence:
    """A marked tree. `assumed` are the operators that only usually leave it asserted."""

    def __init__(self, root: Word, assumed: Above = ()) -> None:
        self.root, self.assumed = root, assumed
        self.words = sorted(root.below(), key=position)
        self.content = [word for word in self.words if word.tag]
        self.keys = {word.key for word in self.content}


def position(word: Word) -> float:
    """A word that is not written stands before the phrase that it belongs to."""
    if word.tokens:
        return place(word, word.tokens[0])
    phrase = word.parent if word.parent and word.role is Role.DETERMINER else word
    first = min((i for each in phrase.below() for i in each.tokens), default=word.head)
    return place(word, first) - 0.5


def place(word: Word, token: int) -> int:
    """Gives a number by which the word's token is sorted into its sentence."""
    return token - word.early * len(word.document.tokens)


def asserted(sentence: Sentence, things: bool) -> Iterator[Sentence]:
    """The sentence and the clauses that it asserts; with `things`, also "there is a dog"."""
    yield sentence
    for word in sentence.words:
        if word.clause and word.clause.repeats:
            if (assumed := _assumptions(word.outer)) is not None:
                yield Sentence(mark(_in_full(word, word.clause)), assumed)
            continue
        is_clause = word.clause or any(each.clausal for each in word.children)
        is_thing = things and word.tag == "NOUN" and word.nominal and not word.clause
        if not word.parent or not (is_clause or is_thing) or _is_to_come(word):
            continue
        assumed = _assumptions(word.outer if is_clause else word.above)
        top = _alone(word) if is_clause else _tensed(_bare(word), sentence.root.tense)
        if top and assumed is not None:
            yield Sentence(mark(top), assumed)


def _is_to_come(word: Word) -> bool:
    """Tells whether it is part of a future event, as "who wins" is in "who wins will be paid"."""
    if word.role is Role.ASIDE or word.tense in (Tense.PAST, Tense.FUTURE):
        return False
    while word.parent and word.role is not Role.CONJUNCT:
        if (word := word.parent).tense is Tense.FUTURE:
            return True
    return False


def _in_full(word: Word, clause: Clause) -> Word:
    """Gives the tree of "Bo left" for the second clause of "Ann left, and so did Bo"."""
    top = tree(word.document, word.lexicon, replace(clause.in_full(), tokens=(), conjuncts=[]))
    for part in (each for each in top.children if each.is_subject or each.role is Role.NEGATION):
        for each in part.below():
            each.early = True
    return top


def _assumptions(above: Above) -> Above | None:
    """The operators that must be assumed to leave their scope true; None if that is not enough."""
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
    """Whether what is in its scope is true of something, if the whole is true."""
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


def conjuncts(sentence: Sentence) -> list[Sentence]:
    """The clauses that "and" joins, each of which may follow from another part of the text."""
    root = sentence.root
    if root.junction is not Junction.AND or root.nominal:
        return []
    if not all(each.is_subject and each.is_definite for each in root.children if each.clausal):
        return []
    tops = [_alone(each) for each in root.children if not each.clausal]
    return [Sentence(mark(each)) for each in tops if each] if all(tops) else []


def without_there(sentence: Sentence) -> Sentence:
    """Reads "There is no man singing" as "No man is singing". Any other sentence stays as it is."""
    root = sentence.root
    if not root.junction or root.nominal:
        top = _without_there(root)
        return Sentence(mark(top), sentence.assumed) if top else sentence
    changed = [(each, _without_there(each)) for each in root.children]
    if not any(new for _, new in changed):
        return sentence
    top = _copy(root, root.children)
    for old, new in changed:
        top.adopt(new or _copy(old), old.role, old.clausal)
    return Sentence(mark(top), sentence.assumed)


def _without_there(noun: Word) -> Word | None:
    if not noun.clause or noun.clause.kind is not Kind.EXISTENCE or noun.clause.complement:
        return None
    last = [e for e in noun.children if e.role is Role.MODIFIER and not e.graded and not e.link]
    places = [
        each for each in noun.children if each.link and each.is_a("preposition") == "circumstance"
    ]
    said = next(iter(last[-1:] + places), None)
    if not said or not (said.link or any(each.gap for each in (said, *said.children))):
        return None
    top = _tensed(_copy(said), noun.tense)
    role = next((Role(e.gap.role) for e in (said, *said.children) if e.gap), Role.SUBJECT)
    top.adopt(_bare(noun, said), role, True).is_subject = True
    top.clause = top.clause if top.junction else top.clause or replace(noun.clause, kind=Kind.PLACE)
    top.gap, top.helpers = None, top.helpers or (noun.clause.head,) * bool(noun.clause.word)
    for each in noun.children:
        if each.clausal and each is not said:
            top.adopt(_copy(each), each.role, True)
    return top


def with_compounds(sentence: Sentence, known: Collection[str]) -> Sentence:
    """Makes one word of a noun and its modifier, where the lexicon knows them: "pine tree"."""
    if not any(key in known for key, _ in map(compound, sentence.words)):
        return sentence
    root = _copy(sentence.root)
    for word in list(root.below()):
        key, modifier = compound(word)
        if modifier and key in known:
            word.children.remove(modifier)
            word.key, word.tokens = key, (*modifier.tokens, *word.tokens)
    return Sentence(mark(root), sentence.assumed)


def compound(noun: Word) -> tuple[str, Word | None]:
    """A noun with the one-word modifier just before it, as in "hot dog", and that modifier."""
    for each in noun.children if noun.tag == "NOUN" else ():
        if each.graded and each.tokens == (noun.head - 1,) and not each.children:
            return f"{each.key} {noun.key}", each
    return "", None


def _tensed(word: Word, tense: Tense) -> Word:
    """Gives a tense to a phrase that has none of its own."""
    for each in (word, *(word.children if word.junction and not word.nominal else ())):
        if each.tense is Tense.NONE and not each.clausal:
            each.tense = tense
    return word


def _copy(word: Word, without: Collection[Word] = ()) -> Word:
    """An unmarked tree of its own, with some dependents of its highest word left out."""
    top = replace(word, parent=None, role=Role.ROOT, clausal=False, children=[], operators={})
    for child in word.children:
        if child not in without:
            top.adopt(_copy(child), child.role, child.clausal)
    return top


def _bare(noun: Word, part: Word | None = None) -> Word:
    """A noun phrase without the clause that it is the predicate of, and without one modifier."""
    top = _copy(noun, [each for each in noun.children if each.clausal or each is part])
    top.clause, top.gap, top.tense, top.helpers, top.silent = None, None, Tense.NONE, (), ()
    top.is_subject = False
    return top


def _alone(word: Word) -> Word | None:
    """A clause with its antecedent in the place of its gap; None if it cannot stand alone."""
    written = [e for e in word.children if e.nominal and e.nominal.sort is Sort.GAP and e.clausal]
    gaps = [*filter(None, [word.gap]), *(Argument(e.role, e.nominal) for e in written if e.nominal)]
    top = _copy(word, written)
    if not gaps:
        whole = not (word.clause and word.clause.anchor) and any(e.is_subject for e in top.children)
        return top if whole or (word.clause and word.clause.kind is Kind.EXISTENCE) else None
    noun, path = gaps[0].filler, [word]
    while noun.antecedent:
        noun = noun.antecedent
    while path[-1].parent:
        path.append(path[-1].parent)
    holder = next((each for each in path[-1].below() if each.nominal is noun), None)
    if not holder or len(gaps) > 1 or noun.only is not None:
        return None
    part = next((each for each in path if each.parent is holder), None)
    top.adopt(_bare(holder, part), Role(gaps[0].role), True).is_subject = bool(word.gap)
    top.gap, top.silent = None, ()
    return top
