"""An edit sequence in words: each edit, the sentence after it, and what was assumed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rte_cli.core.alignment import Step
from rte_cli.core.semantics import Monotonicity, SetRelation
from rte_cli.reasoning.natural_logic.edits import Action
from rte_cli.reasoning.natural_logic.inference import EditSequence, Move
from rte_cli.reasoning.natural_logic.relations import Default, Warrant
from rte_cli.reasoning.natural_logic.spelling import sentence_after, spelt, written
from rte_cli.semantics.projectivity import direction
from rte_cli.semantics.structure import Force, Sort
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

    sequence: EditSequence

    def told(self) -> Step:
        return Step("start", f"{sentence_after(self.sequence, frozenset())} ({_KEY})")


class Made(NamedTuple):
    """One move of a sequence."""

    sequence: EditSequence
    at: int  # its place among the moves

    def told(self) -> Step:
        moves = self.sequence.moves[: self.at + 1]
        move = moves[-1]
        said = f"{_edited(move, self.sequence)}: {account(move)}"
        if move.joined is not SetRelation.INDEPENDENCE:
            sure = not (self.sequence.text.assumed or any(each.assumes for each in moves))
            now = sentence_after(self.sequence, frozenset(each.edit for each in moves))
            so = "So" if sure else "So presumably"
            said += f". {so} {_JOINED[move.joined]} ({move.joined.symbol}): {now}"
        elif not self.at or moves[-2].joined is not SetRelation.INDEPENDENCE:
            said += ". So nothing follows"
        return Step(move.edit.action.value, said)


def steps(sequence: EditSequence) -> Iterator[Start | Made]:
    """Gives the start and each move. Once nothing follows, only the faulty moves are given."""
    yield Start(sequence)
    lost = False
    for at, move in enumerate(sequence.moves):
        before = sequence.moves[:at]
        shaped = any(each.edit.enters for each in before)  # so a rearrangement moves nothing more
        idle = move.edit.action is Action.REARRANGE and shaped and not move.assumes
        if not ((lost or idle) and move.projected.entails):
            yield Made(sequence, at)
        lost = move.joined is SetRelation.INDEPENDENCE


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
            if operator.force in (Force.DEFINITE, Force.SOME, Force.NUMBER):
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
        return " → ".join(_determiner(each) for each in (*old, *new))
    return " → ".join(f"“{each}”" for each in _quoted(move)) or "the words"


def _determiner(word: Word) -> str:
    noun = word.host.nominal
    kind = "plural" if noun and noun.plural else "singular"
    kind = noun.sort.value if noun and noun.sort is not Sort.NOUN else kind
    return f"“{spelt(word, word.tokens)}” with a {kind}" if word.tokens else f"a bare {kind}"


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
    return spelt(noun, [noun.head] if noun.junction else noun.tokens or [noun.head])


def _name(operator: Operator) -> str:
    word = operator.word
    return spelt(word, word.tokens) or (_noun(word) if word.role is Role.DETERMINER else word.key)
