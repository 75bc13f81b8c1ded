"""An edit sequence in words: each edit, the sentence after it, and what was assumed."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rte_cli.core.alignment import Step
from rte_cli.core.semantics import Monotonicity, SetRelation
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.reasoning.natural_logic.edits import Action
from rte_cli.reasoning.natural_logic.inference import Done, EditSequence, Move
from rte_cli.reasoning.natural_logic.relations import Default, Ground
from rte_cli.reasoning.natural_logic.starts import position
from rte_cli.semantics.monotonicity import Mark, direction
from rte_cli.semantics.structure import Force
from rte_cli.semantics.words import Operator, Role, Scope, Word

_SIGNS = dict(zip(Monotonicity, "↑↓=", strict=True))
_USUALLY = {
    Scope.EVENT: "both sentences speak of the same event",
    Scope.GRADED: "“{}” has the same standard in both sentences",
    Scope.MODIFIER: "a broader word for “{}” gives a broader phrase",
    Scope.UNREAD: "the words that were not understood do not change what follows",
}


class Made(NamedTuple):
    """One move of a sequence; or, before the first, the clause that it starts from."""

    sequence: EditSequence
    count: int  # of the moves made so far

    def told(self) -> Step:
        moves = self.sequence.moves[: self.count]
        now = (
            sentence_after(self.sequence, frozenset(each.edit for each in moves))
            if self._leads_on()
            else ""
        )
        if not moves:
            return Step("start", now)
        move = moves[-1]
        words = " → ".join(f"“{each}”" for each in _quoted(move)) or "the words"
        said = f"{words}: {account(move)}; joined {move.joined.symbol}"
        return Step(move.edit.action.value, f"{said}. Now: {now}" if now else said)

    def _leads_on(self) -> bool:
        """Once nothing follows, the sentences on the way tell nothing."""
        return (
            not self.count
            or self.sequence.moves[self.count - 1].joined is not SetRelation.INDEPENDENCE
        )


def account(move: Move) -> str:
    """As in "⊏ (poodle is a kind of dog), downward under “no”, so ⊐"."""
    matches = move.edit.lexical.matches
    reasons = (
        matches[0].reason
        if ground is Ground.MATCH and matches[0]
        else ground.value.format(*(each.score if each else 0 for each in matches))
        for ground in move.edit.lexical.grounds
    )
    said = f"{move.lexical.symbol} ({'; '.join(reasons)})"
    if move.edit.action is Action.REARRANGE:
        return said
    turning = [e for e in move.context if e.certain.monotonicity is not Monotonicity.UPWARD]
    names = (f"“{_name(e)}”" if e.scope is not Scope.UNREAD else "unread words" for e in turning)
    under = " under " * bool(turning) + " and ".join(dict.fromkeys(names))
    return (
        f"{said}, {direction(each.certain for each in turning)}{under}, so {move.projected.symbol}"
    )


def assumptions(sequence: EditSequence) -> Iterator[str]:
    for operator in sequence.text.assumed:
        unread = operator.scope is Scope.UNREAD
        yield (
            _USUALLY[Scope.UNREAD]
            if unread
            else f"the text is committed to what goes with “{_name(operator)}”"
        )
    for move in sequence.moves:
        words = " and ".join(f"“{each}”" for each in _quoted(move))
        for default in move.defaults:
            yield default.value.format(words=words, noun=_noun((*move.edit.new, *move.edit.old)[0]))
        for operator in move.usual:
            if operator.force in (Force.DEFINITE, Force.SOME, Force.NUMBER):
                yield Default.SAME.value.format(noun=_noun(operator.word))
            else:
                usually = "“{}” is {} here, as it usually is"
                yield _USUALLY.get(operator.scope, usually).format(
                    _name(operator), operator.usual.monotonicity
                )


def sentence_after(sequence: EditSequence, done: Done) -> str:
    """The sentence that these edits lead to, with a mark after each content word."""
    finished = done and len(done) == len(sequence.edits)
    shape = sequence.hypothesis if finished or any(each.enters for each in done) else sequence.text
    pieces: list[tuple[float, str]] = []
    for word in shape.words:
        sign = _SIGNS[Mark(sequence.context(word.above, done)).direction] * bool(word.tag)
        if sequence.stands(word, done):
            own = (*_written(word), *word.helpers)
            pieces += [(i, _spelt(word, [i]) + sign * (i in word.tokens[-1:])) for i in own]
        elif other := sequence.pairs.get(word):
            at = position(word)
            pieces.append((at, _spelt(other, other.tokens) + sign))
            pieces.append((min([*word.helpers, at - 0.25]), _spelt(other, other.helpers)))
            pieces += [(i, _spelt(word, [i])) for i in _written(word) if i not in word.tokens]
        elif any(each in sequence.pairs and not each.helpers for each in word.children):
            pieces += [(i, _spelt(word, [i])) for i in word.helpers]  # its heir needs them
    said = _tidy(" ".join(piece for _, piece in sorted(pieces) if piece))
    return said[:1].upper() + said[1:]


def _written(word: Word) -> list[int]:
    tokens, is_a = word.document.tokens, word.lexicon.of
    silent = (
        i for i in word.silent if not (is_punctuation(tokens[i]) or is_a("conjunction", tokens[i]))
    )
    return [*word.tokens, *silent]


def _tidy(words: str) -> str:
    """Closes the gaps that tokens leave before "n't" and "'s", and round a hyphen."""
    return re.sub(r"([↑↓=]?) (n['’]t|['’]\w*)", r"\2\1", words).replace(" - ", "-")


def _spelt(word: Word, indices: Iterable[int]) -> str:
    """A capital that only opens a sentence is dropped, since the word may move."""
    tokens = (word.document.tokens[each] for each in indices)
    return " ".join(
        e.text
        if e.upos == "PROPN" or e.lemma[:1].isupper() or not e.text.istitle()
        else e.text.lower()
        for e in tokens
    )


def _quoted(move: Move) -> list[str]:
    """The old words and the new. A determiner that does not show the change has its noun."""
    sides = [each for each in (move.edit.old, move.edit.new) if each]
    shown = all(each[0].tokens for each in sides) and len({e[0].key for e in sides}) == len(sides)
    found = []
    for words in sides:
        tokens = {i for word in words for i in (*_written(word), *word.helpers)}
        if words[0].role is Role.DETERMINER and words[0].parent and not shown:
            tokens.update(words[0].parent.tokens)
        found.append(_tidy(_spelt(words[0], sorted(tokens))) or words[0].key)
    return list(dict.fromkeys(found))


def _noun(word: Word) -> str:
    noun = word.parent if word.parent and word.role is Role.DETERMINER else word
    return _tidy(_spelt(noun, [noun.head] if noun.junction else noun.tokens or [noun.head]))


def _name(operator: Operator) -> str:
    word = operator.word
    return _tidy(_spelt(word, word.tokens)) or (
        _noun(word) if word.role is Role.DETERMINER else word.key
    )
