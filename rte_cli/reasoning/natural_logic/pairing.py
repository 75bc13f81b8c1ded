"""Which word of the text becomes which word of the hypothesis.

A poor pairing can lose a proof, and never make one: each difference that it leaves is an edit.
"""

from collections.abc import Callable
from itertools import product
from operator import eq

from rte_cli.reasoning.natural_logic.starts import MarkedTree
from rte_cli.semantics.words import Role, Word

Pairs = dict[Word, Word]


def pair(text: MarkedTree, hypothesis: MarkedTree, related: Callable[[Word, Word], bool]) -> Pairs:
    """Pairs equal content words, then related ones, then others that stand in the same place.

    Each pair is given both ways round.
    """
    pairs: Pairs = {}
    near = _surroundings(text) | _surroundings(hypothesis)

    def placed(old: Word, new: Word) -> int:
        """Counts the paired words that are next to both in the tree."""
        hosts = any(pairs.get(each) in _hosts(new) for each in _hosts(old))
        above = old.role is new.role and (hosts or old.parent is new.parent)
        return above + 2 * sum(pairs.get(each) in new.children for each in old.children)

    def unlikeness(both: tuple[Word, Word]) -> tuple[int, float]:
        (ours, place), (theirs, other) = near[both[0]], near[both[1]]
        return -sum(map(eq, ours, theirs)) - placed(*both), abs(place - other)

    def take(fits: Callable[[Word, Word], object], content: bool) -> None:
        olds, news = (
            [word for word in each.words if word not in pairs and bool(word.tag) == content]
            for each in (text, hypothesis)
        )
        for old, new in sorted((e for e in product(olds, news) if fits(*e)), key=unlikeness):
            if old not in pairs and new not in pairs:
                pairs[old], pairs[new] = new, old

    def links_same(old: Word, new: Word) -> bool:
        linked = (each for each in old.children if each.role in (Role.LINKED, Role.CONJUNCT))
        return _kind(old) == _kind(new) and any(_is_under(pairs.get(e), new) for e in linked)

    def fills_same(old: Word, new: Word) -> bool:
        alike = old.role is new.role is not Role.UNREAD and _kind(old) == _kind(new)
        return alike and placed(old, new) > 0

    take(is_same, True)
    take(lambda old, new: related(old, new) and (old.role is new.role or placed(old, new)), True)
    size = -1
    while size < len(pairs):
        size = len(pairs)
        take(links_same, False)
        take(lambda o, n: o.role is n.role in (Role.MODAL, Role.UNREAD) and o.key == n.key, False)
        take(fills_same, True)
        take(fills_same, False)
    return pairs


def is_same(old: Word, new: Word) -> bool:
    return old.key == new.key or spelt(old) == spelt(new) != ""


def spelt(word: Word) -> str:
    return " ".join(word.document.tokens[each].text.lower() for each in word.tokens)


def _is_under(word: Word | None, link: Word) -> bool:
    """Tells whether a word is a dependent, or the content of one, as in "in the town of Ely"."""
    return bool(word and link in (word.parent, word.role is Role.CONTENT and word.host.parent))


def _hosts(word: Word) -> list[Word]:
    """Gives the word above, and those that may inherit from it, as the nouns of a list do."""
    if not word.parent:
        return []
    shared = word.role in (Role.DETERMINER, Role.NEGATION)
    heirs = (e for e in word.parent.children if e.role in (Role.CONJUNCT, Role.COMPLEMENT))
    return [word.parent, *(heirs if shared else ())]


def _kind(word: Word) -> tuple[str, bool, bool]:
    return "NOUN" if word.tag in ("PROPN", "PRON") else word.tag, not word.link, not word.junction


def _surroundings(sentence: MarkedTree) -> dict[Word, tuple[tuple[str, ...], float]]:
    """Gives, for each word, what tells it from an equal one, and its place from 0 to 1."""
    keys = ["", *(word.key for word in sentence.words), ""]
    return {
        word: ((word.key, word.role, word.host.key, keys[at], keys[at + 2]), at / len(keys))
        for at, word in enumerate(sentence.words)
    }
