"""What a construction reads with: the tree, the lexicon, and an account of the words used so far.

A construction *claims* the tokens whose meaning it records. A token that none claims is *unread*,
and makes its clause opaque. So a construction that we lack can lose a proof, and never make one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction

from rte_cli.core.document import Document, Token
from rte_cli.linguistics.quantities import Quantity, quantities
from rte_cli.linguistics.tokens import is_punctuation, lemma, normal
from rte_cli.semantics.lexicon import Phrase, lexicon
from rte_cli.semantics.structure import Amount, Clause, Nominal, Sort


class Reader(ABC):
    def __init__(self, document: Document, language: str, lenient: bool = False) -> None:
        self.document, self.tokens = document, document.tokens
        self.lenient = lenient  # whether `guesses` places the words that no construction claims
        self.lexicon = lexicon(language)
        self.claimed: dict[int, None] = {}  # in the order in which they were claimed
        self.quantities = {i: each for each in quantities(document, language) for i in each.tokens}
        self.entities = {i: each for each in document.entities for i in range(each.start, each.end)}
        self.relativised: list[Nominal] = []  # nouns whose relative pronoun is still to come
        self._classes = dict(enumerate(map(self.lexicon.classes, self.tokens)))
        self._words = {i for i, token in enumerate(self.tokens) if _is_word(token)}
        self._adopted: dict[int, list[int]] = {}

    @abstractmethod
    def clause(self, head: int, anchor: Nominal | None = None, relative: bool = False) -> Clause:
        """Reads a clause. The `anchor` is its understood subject, or the noun of a relative."""

    @abstractmethod
    def nominal(self, head: int, alone: bool = False) -> Nominal:
        """Reads a noun phrase, with its conjuncts unless it is to be read `alone`."""

    def claim(self, *groups: Iterable[int]) -> None:
        for tokens in groups:
            self.claimed.update(dict.fromkeys(tokens))

    def release(self, tokens: Iterable[int]) -> None:
        """Gives back tokens that were claimed only to keep them from another construction."""
        for each in tokens:
            del self.claimed[each]

    def free(self, head: int, *relations: str) -> list[int]:
        """Gives the unclaimed dependents by these relations, or by any."""
        document = self.document
        found = document.dependents(head, *relations) if relations else document.children[head]
        if head in self._adopted:
            found = list(found)
            for each in self._adopted[head]:
                found += (
                    document.dependents(each, *relations) if relations else document.children[each]
                )
            found = sorted(each for each in found if each != head)
        return [each for each in found if each not in self.claimed] if found else []

    def adopt(self, head: int, other: int) -> None:
        """Makes the dependents of `other` count as those of `head` from now on."""
        self._adopted.setdefault(head, []).extend([other, *self._adopted.get(other, ())])

    def rest(self, head: int) -> list[int]:
        """Gives the unclaimed words of a subtree."""
        tops = head, *self._adopted.get(head, ())
        below = {each for top in tops for each in self.document.subtree(top)}
        return sorted(each for each in below & self._words if each not in self.claimed)

    def is_word(self, index: int) -> bool:
        return index in self._words

    def is_a(self, name: str, index: int) -> str:
        """Gives the token's signature in a class of the lexicon."""
        listed = name in self._classes.get(index, ())
        return self.lexicon.of(name, self.tokens[index]) if listed else ""

    def phrase(self, name: str, start: int) -> Phrase | None:
        """Gives the entry of a class that unclaimed tokens spell from `start` on."""
        if name not in self._classes.get(start, ()):
            return None
        found = self.lexicon.phrase(name, self.tokens, start)
        return found if found and self.claimed.keys().isdisjoint(found.tokens) else None

    def around(self, name: str, index: int) -> Phrase | None:
        """Gives the longest entry of a class that has the token in it."""
        for start in range(index - 3, index + 1):
            if (found := self.phrase(name, start)) and index in found.tokens:
                return found
        return None

    def has(self, index: int, feature: str) -> bool:
        return feature in self.tokens[index].feats

    def hyphenated(self, index: int) -> range:
        """Gives the tokens that hyphens join to this one, as in "ex-wife"."""
        start = end = index
        while self._joins(start - 1):
            start -= 2
        while self._joins(end + 1):
            end += 2
        return range(start, end + 1)

    def word(self, index: int) -> str:
        """Claims a word, and gives its lemma. One with hyphens is a single word."""
        *first, last = span = self.hyphenated(index)
        self.claim(span)
        for each in span:
            if each != index:
                self.adopt(index, each)
        if not first:
            return lemma(self.tokens[index])
        return self.spelt(first).replace(" ", "") + (
            lemma(self.tokens[last]) if self.tokens[last].upos == "NOUN" else self.spelt([last])
        )

    def spelt(self, tokens: Iterable[int]) -> str:
        return " ".join(normal(self.tokens[each].text) for each in tokens)

    def gap(self, antecedent: Nominal, at: int | None = None) -> Nominal:
        head = antecedent.head if at is None else at
        own = () if at is None else (at,)
        return Nominal(head, Sort.GAP, tokens=own, plural=antecedent.plural, antecedent=antecedent)

    def _joins(self, index: int) -> bool:
        tokens = self.tokens
        if not 0 < index < len(tokens) - 1 or tokens[index].text != "-":
            return False
        before, hyphen, after = tokens[index - 1 : index + 2]
        return before.end == hyphen.start and hyphen.end == after.start


def _is_word(token: Token) -> bool:
    return not is_punctuation(token) or token.upos in ("SYM", "CCONJ", "NOUN")


def amount_of(quantity: Quantity) -> Amount:
    found = quantity.attributes
    low, high = map(Fraction, found["exact"])
    return Amount(low, high, found["bound"], found["unit"], Fraction(str(found["factor"])))
