"""Makes a question and its answer into a statement (Harabagiu and Hickl 2006).

    Is it in Paris?           No       It is not in Paris.
    Who founded Acme?         Ann      Ann founded Acme.
    When did Ann leave Rome?  1990     Ann did leave Rome in 1990.

The question's own words are only moved, so no verb needs to be inflected anew.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rte_cli.checking.clauses import spelt
from rte_cli.core.document import Document
from rte_cli.core.language import table
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.lexicon import lexicon

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_VERBAL = ("VERB", "AUX")
_STOPS = ("?", ".", "!")
_SHORTEST_HEADLINE = 4  # words: a parser takes "Items not covered" for a sentence


class _Asking(NamedTuple):
    """The phrase that asks, as "in which year"."""

    tokens: range
    preposition: range
    noun: range
    unknown: str  # what stands for an answer that is not known
    needs: str  # the preposition that a bare answer gets
    keeps_noun: bool  # as "how many cars" does in "three cars"


def is_fragment(answer: Document) -> bool:
    """Says whether an answer is a phrase, as "In 1990" or "Because it rained", and no sentence."""
    root = next(at for at, token in enumerate(answer.tokens) if token.head < 0)
    if answer.dependents(root, "mark"):
        return True
    is_command = "VerbForm=Inf" in answer.tokens[root].feats and answer.dependents(root, "obj")
    return not (is_command or answer.dependents(root, "nsubj", "csubj", "expl"))


def is_assertion(heading: Document, language: str) -> bool:
    """Says whether a heading is a sentence, unlike "Items covered" and "What the plan covers"."""
    words = heading.tokens
    asks = lexicon(language).of("interrogative", words[0])
    is_finite = any("VerbForm=Fin" in each.feats for each in words)
    return is_finite and len(words) >= _SHORTEST_HEADLINE and not (asks or is_fragment(heading))


@dataclass(frozen=True)
class Question:
    document: Document
    language: str

    def replied(self, yes: bool) -> str | None:
        """Gives what "yes" or "no" says, or None if the question is not of that kind."""
        if not self._words or self._asking:
            return None
        first, *others = self._words
        if not self._is_helper(first):
            statement = self._spelt(self._words)  # "It is in Paris?"
            return _sentence("" if yes else "It is not true that", statement)
        others = others[bool(others) and self._is_a("negator", others[0]) :]  # "Isn't it in Paris?"
        subject, rest = self._subject_and_rest(first, others, needs_predicate=True)
        return _sentence(
            self._spelt(subject), self._helper(first), "" if yes else "not", self._spelt(rest)
        )

    def answered(self, answer: str | None) -> str | None:
        """Gives the question with the answer in its place, or with "someone" or the like for none.

        It gives None where the question has no word that asks.
        """
        if not (asking := self._asking):
            return None
        filler = self._filler(asking, answer)
        before = [at for at in self._words if at < asking.tokens.start]
        after = [at for at in self._words if at >= asking.tokens.stop]
        if any(self._tag(at) in _VERBAL for at in before) or not self._is_inverted(after):
            return _sentence(self._spelt(before), filler, self._spelt(after))
        helper, negated = after[0], self._is_a("negator", after[1])
        subject, rest = self._subject_and_rest(
            helper, after[1 + negated :], not self._is_a("copula", helper)
        )
        place = self._gap(asking, rest)
        opening = self._spelt(before), self._spelt(subject), self._helper(helper), "not" * negated
        return _sentence(*opening, self._spelt(rest[:place]), filler, self._spelt(rest[place:]))

    @cached_property
    def _words(self) -> list[int]:
        """The tokens of the last sentence that asks, without its final marks."""
        texts = [token.text for token in self.document.tokens]
        end = max((at for at, text in enumerate(texts) if "?" in text), default=len(texts))
        while end and texts[end - 1] in _STOPS:
            end -= 1
        return list(
            range(max((at + 1 for at in range(end) if texts[at] in _STOPS), default=0), end)
        )

    @cached_property
    def _asking(self) -> _Asking | None:
        rows = {key: rest for key, *rest in table(self.language, "questions.tsv")}
        words = self._words
        start = next((at for at in words if self._is_a("interrogative", at)), None)
        if start is None or self._is_helper(words[0]):
            return None
        two = normal(self._spelt([at for at in (start, start + 1) if at in words]))
        key = two if two in rows else normal(self._spelt([start]))
        end = noun = start + len(key.split())
        while f"{key} *" in rows and end in words and self._tag(end) not in _VERBAL:
            end += 1
        if not (row := rows.get(f"{key} *" if end > noun else key)):
            return None
        first = start - (start - 1 == words[0] and self._tag(start - 1) == "ADP")
        phrase = range(first, end), range(first, start), range(noun, end)
        return _Asking(*phrase, row[0], row[1].strip("-"), row[2] == "kept")

    def _filler(self, asking: _Asking, answer: str | None) -> str:
        noun, preposition = self._spelt(asking.noun), self._spelt(asking.preposition).lower()
        if answer is None:
            return f"{preposition} {asking.unknown} {noun}"
        opening, _, rest = answer.rstrip(".! ").partition(" ")
        kinds = ("preposition", "subordinator")
        if any(lexicon(self.language).signature(kind, opening.lower()) for kind in kinds):
            return f"{opening.lower()} {rest}"
        kept = noun if asking.keeps_noun and not rest else ""
        return f"{preposition or asking.needs} {opening} {rest} {kept}"

    def _is_inverted(self, after: Sequence[int]) -> bool:
        """Says whether a subject follows the first verb: so in "did Ann go", not in "has gone"."""
        following = [self._tag(at) for at in after[1:] if self._tag(at) not in ("ADV", "PART")]
        if not (following and self._is_helper(after[0])) or following[0] in (*_VERBAL, "ADP"):
            return False
        return not self._is_a("perfect", after[0]) or "VERB" in following  # "Who has the key?"

    def _subject_and_rest(
        self, helper: int, words: Sequence[int], needs_predicate: bool
    ) -> tuple[Sequence[int], Sequence[int]]:
        """Parts the words after a fronted verb.

        A parser often takes all of "the tower in Rome" for the subject of "Is the tower in Rome?".
        The subject then ends before the first verb, or else after a noun. After "does" or "can",
        the rest must open with a word in its base form.
        """
        clauses = analyse(self.document, self.language).clauses.values()
        subjects = (each.subject.tokens for each in clauses if each.subject and each.subject.tokens)
        sizes = [each[-1] + 1 - each[0] for each in subjects if words and each[0] == words[0]]
        tags = list(map(self._tag, words))
        sizes += [at for at, tag in enumerate(tags) if tag in _VERBAL]
        if needs_predicate:
            ends = [at for at in range(1, len(words)) if tags[at - 1] in _NOMINAL]
            inside = (*_NOMINAL, "PART", "CCONJ")
            sizes += [*(at for at in ends if tags[at] not in inside), *ends[::-1], len(words) - 1]
        sizes = [each for each in sizes if 0 < each < len(words)]
        if not (self._is_a("copula", helper) or self._is_a("perfect", helper)):
            sizes = [each for each in sizes if self._may_be_infinitive(words[each])] or sizes
        size = next(iter(sizes), len(words))
        return words[:size], words[size:]

    def _may_be_infinitive(self, index: int) -> bool:
        token = self.document.tokens[index]
        return token.upos in (*_VERBAL, "NOUN", "ADV") and normal(token.text) == lemma(token)

    def _gap(self, asking: _Asking, rest: Sequence[int]) -> int:
        """Gives the answer's place: after the verb that lacks its object, or else at the end."""
        if asking.needs or asking.preposition or (rest and self._tag(rest[-1]) == "ADP"):
            return len(rest)
        for place, verb in enumerate(rest, 1):
            filled = self.document.dependents(verb, "obj", "xcomp", "ccomp", "compound:prt")
            if self._tag(verb) == "VERB" and set(filled).isdisjoint(rest):
                return place
        return len(rest)

    def _helper(self, index: int) -> str:
        """Gives the verb as it is spelt by itself: "will" for the "wo" of "won't"."""
        form = normal(self.document.tokens[index].text)
        return {"ca": "can", "wo": "will", "'s": "is", "'re": "are"}.get(form, form)

    def _is_helper(self, index: int) -> bool:
        is_modal = self._tag(index) == "AUX" and self._is_a("modal", index)
        return is_modal or (self._is_a("auxiliary", index) and self._helper(index) != "get")

    def _is_a(self, kind: str, index: int) -> bool:
        return bool(lexicon(self.language).of(kind, self.document.tokens[index]))

    def _tag(self, index: int) -> str:
        return self.document.tokens[index].upos

    def _spelt(self, indices: Sequence[int]) -> str:
        return spelt(self.document, indices)


def _sentence(*parts: str) -> str:
    text = " ".join(" ".join(parts).split())
    return f"{text[:1].upper()}{text[1:]}."
