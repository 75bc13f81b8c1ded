"""Monotonicity: whether a word may be replaced by a broader one, by a narrower one, or by neither.

In "Every↑ student↓ who↓ studied↓ passed↑", "every" gives two operators. One is downward and has the
noun phrase for its scope, and the other is upward and has the rest of the clause. A word's mark is
the composition of the operators whose scope it is in, so two downward ones make it upward again.

Scopes follow the order of the words. `projectivity` says which operators a word has.
"""

from dataclasses import dataclass

from rte_cli.core.document import Document, per_parse
from rte_cli.core.semantics import Monotonicity
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.projectivity import (
    direction,
    event,
    is_condition,
    is_rare,
    over_child,
    over_rest,
)
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Force,
)
from rte_cli.semantics.word_trees import tree
from rte_cli.semantics.words import Above, Role, Scope, Word

_WITHIN = (Role.CONJUNCT, Role.LINKED, Role.COMPLEMENT, Role.STANDARD)  # no scope over their parent
_EXISTENTIAL = (Force.BARE, Force.INDEFINITE, Force.SOME, Force.ANY, Force.DEFINITE)


@dataclass(frozen=True)
class Mark:
    operators: Above = ()

    @property
    def direction(self) -> Monotonicity:
        """Gives the usual direction. Beside words that were not read, none is known."""
        return direction(o.certain if o.scope is Scope.UNREAD else o.usual for o in self.operators)

    @property
    def cues(self) -> tuple[int, ...]:
        """Gives the tokens of the operators above it that are not upward."""
        turning = (each for each in self.operators if each.turns or each.scope is Scope.UNREAD)
        return tuple(sorted({token for each in turning for token in each.word.tokens}))


@per_parse
def marked(document: Document, language: str, sentence: Clause) -> Word:
    """Gives the highest word of a sentence, with the operators above every word."""
    return mark(tree(document, lexicon(language), sentence))


def marks(document: Document, language: str = "en") -> list[Mark]:
    """Gives a mark for each token."""
    found = [Mark()] * len(document.tokens)
    roots = (marked(document, language, each) for each in analyse(document, language).sentences)
    for word in (each for root in roots for each in root.below()):
        for token in (*word.tokens, *word.helpers, *word.silent):
            found[token] = Mark(word.above)
    return found


def mark(root: Word) -> Word:
    """Sets the operators of a tree that has none yet, and gives it back."""
    _mark(root, ())
    read = {i: word for word in root.below() if word.role is not Role.UNREAD for i in word.tokens}
    for word in (each for each in root.below() if each.role is Role.UNREAD):
        # An unread word stands with the word that the parser hangs it on.
        host = next((read[i] for i in word.document.ancestry(word.head) if i in read), None)
        near = [each for each in word.host.children if each.role is Role.UNREAD]
        own = (o for each in near for o in each.operators.values() if o.scope is not Scope.CLAUSE)
        word.above = tuple(dict.fromkeys([*(host or word).above, *word.above, *own]))
    return root


def _mark(word: Word, above: Above) -> Above:
    """Marks a phrase, and gives the operators that it sets over the rest of its parent's."""
    word.outer, passed = above, list[Above]()
    for child in sorted(word.children, key=_width):
        shared = tuple(o for o in above if o.scope is not Scope.GRADED or o.word.parent is not word)
        apart = child.role is Role.ASIDE and word.is_definite  # it is said whatever else is
        over = _mark(child, (() if apart else shared) + over_child(word, child))
        if child.role not in _WITHIN:
            restricting = child.role is Role.DETERMINER
            above += over[:1] if restricting else over
        if not child.clausal and child.role is not Role.STANDARD:
            passed.append(tuple(o for o in over if o.scope in (Scope.BODY, Scope.CLAUSE)))
    if word.tag == "VERB" and word.clause:
        above += (event(word),)
    elif word.graded and Scope.STANDARD in word.operators:  # "less [rich] than Bo"
        above += (word.operators[Scope.STANDARD],)
    word.above = above
    return over_rest(word, passed)


def _width(word: Word) -> tuple[int, int]:
    """Orders the dependents of a word from the widest scope to the narrowest."""
    role, fronted = word.role, word.is_fronted
    if not word.clausal:
        first = (Role.FOCUS, Role.OWNER, Role.DETERMINER, Role.UNREAD)
        return 10 + (first.index(role) if role in first else 4 + (not word.graded)), word.head
    noun = word.link.filler if isinstance(word.link, Argument) else word.nominal
    if role is Role.UNREAD and not is_rare(word):
        return 0, word.head
    if role is Role.QUESTION or is_condition(word):
        return 1, word.head
    if fronted and (role is Role.NEGATION or (noun and noun.determiner.force not in _EXISTENTIAL)):
        return 2, word.head  # "there is not a dog", "on no day did a dog bark"
    if stands_apart(word) or gives_reason(word):
        return 2 if fronted else 4, word.head
    if word.modal:
        return 4 if word.modal.wide else 6, word.head
    rank = {Role.NEGATION: 5, Role.UNREAD: 5, Role.FOCUS: 7}.get(role, 8 if noun else 9)
    return 3 if word.is_subject else rank, word.head


def gives_reason(word: Word) -> bool:
    """Tells whether it is a word such as "because" or "while", whose clause is said to hold."""
    return isinstance(word.link, Adjunct) and word.link.link == "holds" and bool(word.key)


def stands_apart(word: Word) -> bool:
    """Tells whether an adverbial clause is outside a negation, as "although she was ill" is.

    With no comma, "did not sing because she was ill" may deny just the reason.
    """
    if not isinstance(word.link, Adjunct) or word.link.link not in ("holds", "regardless"):
        return False
    return word.link.set_off or bool(word.is_a("concessive"))
