"""An edit sequence in words: each edit, the sentence after it, and what was assumed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rte_cli.core.alignment import Step
from rte_cli.core.semantics import Monotonicity, Projectivity, SetRelation
from rte_cli.reasoning.natural_logic.edits import Action
from rte_cli.reasoning.natural_logic.inference import EditSequence, Move
from rte_cli.reasoning.natural_logic.relations import Default, Warrant
from rte_cli.reasoning.natural_logic.spelling import sentence_after, spelt, written
from rte_cli.semantics.projectivity import direction
from rte_cli.semantics.structure import Force
from rte_cli.semantics.words import Operator, Role, Scope, Word

_KEY = "↑ marks an upward context, ↓ a downward one, = neither"
_CONTEXTS = dict(zip(Monotonicity, ("an upward", "a downward", "a non-monotone"), strict=True))
_UNPROJECTED = (SetRelation.EQUIVALENCE, SetRelation.INDEPENDENCE)  # alike in every context
# What the new words are to the old, and what the text is to the sentence so far.
_LEXICAL = {
    SetRelation.EQUIVALENCE: "equivalent",
    SetRelation.FORWARD: "broader",
    SetRelation.REVERSE: "narrower",
    SetRelation.NEGATION: "the negation",
    SetRelation.ALTERNATION: "incompatible",
    SetRelation.COVER: "exhaustive",
    SetRelation.INDEPENDENCE: "unrelated",
}
_JOINED = {
    SetRelation.EQUIVALENCE: "the text is equivalent to",
    SetRelation.FORWARD: "the text entails",
    SetRelation.REVERSE: "the text only follows from",
    SetRelation.NEGATION: "the text is the negation of",
    SetRelation.ALTERNATION: "the text excludes",
    SetRelation.COVER: "either the text holds, or this does",
}
_USUALLY = {
    Scope.EVENT: "both sentences speak of the same event",
    Scope.GRADED: "“{}” has the same standard in both sentences",
    Scope.MODIFIER: "a broader word for “{}” gives a broader phrase",
    Scope.UNREAD: "the words that were not understood do not change what follows",
}


class Start(NamedTuple):
    """The clause of the text that a sequence starts from."""

    sentence: str  # with its marks

    def told(self) -> Step:
        return Step("start", f"{self.sentence} ({_KEY})")


class Made(NamedTuple):
    """One move of a sequence, and the sentence that it leads to."""

    sequence: EditSequence
    at: int  # its place among the moves
    sentence: str

    def told(self) -> Step:
        moves = self.sequence.moves[: self.at + 1]
        move = moves[-1]
        said = f"{_edited(move, self.sequence)}: {account(move)}"
        if move.joined is not SetRelation.INDEPENDENCE:
            sure = not (self.sequence.text.assumed or any(each.assumes for each in moves))
            so = "So" if sure else "So presumably"
            said += f". {so} {_JOINED[move.joined]} ({move.joined.symbol}): {self.sentence}"
        elif not self.at or moves[-2].joined is not SetRelation.INDEPENDENCE:
            said += ". So nothing follows"
        return Step(move.edit.action.value, said)


def steps(sequence: EditSequence) -> Iterator[Start | Made]:
    """Gives the start and the moves.

    A move that preserves truth is left out if it shows nothing, or if nothing follows anyway.
    """
    before, lost = sentence_after(sequence, frozenset()), False
    yield Start(before)
    for at, move in enumerate(sequence.moves):
        done = frozenset(each.edit for each in sequence.moves[: at + 1])
        now = before if lost else sentence_after(sequence, done)
        was_lost, lost = lost, move.joined is SetRelation.INDEPENDENCE
        shows = now != before and not _goes_with_next(move, sequence.moves[at + 1 :])
        if shows or lost != was_lost or not move.projected.entails:
            yield Made(sequence, at, now)
        before = now


def _goes_with_next(move: Move, later: Sequence[Move]) -> bool:
    """Tells whether an unwritten determiner changes with its noun, as in "logs" to "wood"."""
    old, new = move.edit.old[:1], move.edit.new[:1]
    if not (old and new and later and old[0].role is Role.DETERMINER):
        return False
    noun = later[0].edit.old[:1] == (old[0].host,) and later[0].projected.entails
    return noun and not _shows_change((old, new))


def account(move: Move) -> str:
    """Gives an edit's relation, as in "broader (⊏; a modifier), in an upward context"."""
    matches = move.edit.lexical.matches
    reasons = (
        matches[0].reason
        if warrant is Warrant.MATCH and matches[0]
        else warrant.value.format(*(each.score if each else 0 for each in matches))
        for warrant in move.edit.lexical.warrants
    )
    said = f"{_LEXICAL[move.lexical]} ({'; '.join([move.lexical.symbol, *reasons])})"
    if move.edit.action is Action.REARRANGE or move.lexical in _UNPROJECTED:
        return said
    turning = [e for e in move.context if e.certain.monotonicity is not Monotonicity.UPWARD]
    names = (f"“{_name(e)}”" if e.scope is not Scope.UNREAD else "unread words" for e in turning)
    under = " under " * bool(turning) + " and ".join(dict.fromkeys(names))
    context = _CONTEXTS[direction(each.certain for each in turning)]
    changed = f", which makes it {move.projected.symbol}" * (move.projected is not move.lexical)
    return f"{said}, in {context} context{under}{changed}"


def assumptions(sequence: EditSequence) -> Iterator[str]:
    for operator in sequence.text.assumed:
        unread = operator.scope is Scope.UNREAD
        yield (
            _USUALLY[Scope.UNREAD]
            if unread
            else f"the text is committed to what goes with “{_name(operator)}”"
        )
    for move in sequence.moves:
        words = " and ".join(f"“{each}”" for each in _quoted(move)) or "the words"
        for default in move.defaults:
            yield default.value.format(words=words, noun=_noun((*move.edit.new, *move.edit.old)[0]))
        for operator in move.usual:
            named = operator.force and operator.word.host.tag in ("PROPN", "NUM")
            placing = operator.scope is Scope.LINKED or (
                named and operator.word.host.role is Role.LINKED
            )
            if placing and operator.usual is Projectivity.TRANSPARENT:
                yield "it can be so at only one time, or in only one place"
            elif operator.force in (Force.DEFINITE, Force.SOME, Force.NUMBER):
                yield Default.SAME.value.format(noun=_noun(operator.word))
            else:
                usually = "“{}” is {} here, as it usually is"
                yield _USUALLY.get(operator.scope, usually).format(
                    _name(operator), operator.usual.monotonicity
                )


def _edited(move: Move, sequence: EditSequence) -> str:
    """Names an edit. A determiner is named apart from a noun that has an edit of its own."""
    old, new = move.edit.old[:1], move.edit.new[:1]
    determiners = move.edit.action is Action.SUBSTITUTE and old[0].role is Role.DETERMINER
    if determiners and old[0].host in sequence.edit_of and not _shows_change((old, new)):
        names = dict.fromkeys(map(_determiner, (*old, *new)))
        return " → ".join(names) if len(names) > 1 else f"the reference of “{_noun(old[0])}”"
    return " → ".join(f"“{each}”" for each in _quoted(move)) or "the words"


def _determiner(word: Word) -> str:
    said = f"“{spelt(word, word.tokens)}”" if word.tokens else "no determiner"
    return f"{said} with a plural" if word.host.nominal and word.host.nominal.plural else said


def _shows_change(sides: Sequence[Sequence[Word]]) -> bool:
    """Tells whether the first words of the sides are written, and differ."""
    return all(each[0].tokens for each in sides) and len({e[0].key for e in sides}) == len(sides)


def _quoted(move: Move) -> list[str]:
    """Gives the old words and the new. A determiner that does not show the change has its noun."""
    sides = [each for each in (move.edit.old, move.edit.new) if each]
    shown, found = _shows_change(sides), []
    timed = not {Warrant.TENSE, Warrant.ASPECT, Warrant.VOICE}.isdisjoint(
        move.edit.lexical.warrants
    )
    for words in sides:
        helpers = (i for word in words for i in word.helpers if timed)
        tokens = {*helpers, *(i for word in words for i in written(word))}
        if words[0].role is Role.DETERMINER and words[0].parent and not shown:
            tokens.update(words[0].parent.tokens)
        found.append(spelt(words[0], tokens) or words[0].key)
    return list(dict.fromkeys(found))


def _noun(word: Word) -> str:
    noun = word.parent if word.parent and word.role is Role.DETERMINER else word
    return spelt(noun, noun.tokens if noun.tokens and noun.tag == "PROPN" else [noun.head])


def _name(operator: Operator) -> str:
    word = operator.word
    return spelt(word, word.tokens) or (_noun(word) if word.role is Role.DETERMINER else word.key)
