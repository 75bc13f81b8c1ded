"""Spells out the words of an edit, and the sentence that some edits lead to."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rte_cli.core.semantics import Monotonicity
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.reasoning.natural_logic.inference import Done, EditSequence
from rte_cli.reasoning.natural_logic.starts import place, position
from rte_cli.semantics.monotonicity import Mark
from rte_cli.semantics.words import Role, Word

_SIGNS = dict(zip(Monotonicity, "↑↓=", strict=True))

Piece = tuple[float, str]  # its place in the sentence, and its text


def sentence_after(sequence: EditSequence, done: Done) -> str:
    """Gives the sentence that these edits lead to, with a mark after each content word."""
    finished = done and len(done) == len(sequence.edits)
    shape = sequence.hypothesis if finished or any(each.enters for each in done) else sequence.text
    pieces = sorted(piece for word in shape.words for piece in _pieces(word, sequence, done))
    said = _tidy(" ".join(text for _, text in pieces if text))
    return said[:1].upper() + said[1:]


def spelt(word: Word, tokens: Iterable[int]) -> str:
    """Gives some tokens of a word's document, with an ellipsis where words are left out."""
    document, own = word.document, sorted(tokens)
    skipped = range(own[0], own[-1]) if own else ()
    breaks = [i for i in skipped if i not in own and not is_punctuation(document.tokens[i])]
    runs = groupby(own, lambda token: sum(each < token for each in breaks))
    said = " … ".join(_tidy(_forms(word, run)) for _, run in runs)
    return re.sub(r"(^| )n['’]t", r"\1not", said)


def written(word: Word) -> list[int]:
    """Gives its tokens, and the function words that come and go with it."""
    tokens, is_a = word.document.tokens, word.lexicon.of
    words = (each for each in word.silent if not is_punctuation(tokens[each]))
    return [*word.tokens, *(each for each in words if not is_a("conjunction", tokens[each]))]


def _pieces(word: Word, sequence: EditSequence, done: Done) -> Iterator[Piece]:
    """Gives what stands in a word's place once these edits are made."""
    now = word if sequence.stands(word, done) else sequence.pairs.get(word)
    if not now:
        sharing = (each for each in word.host.children if word.role is Role.CONJUNCT and each.gap)
        heirs = (*word.children, *sharing)
        kept = [each for each in heirs if each in sequence.pairs]
        if kept and not any(each.helpers for each in kept):
            yield from _helpers(word)  # its heir needs them
        return
    sign = _SIGNS[Mark(sequence.context(word.above, done)).direction] * bool(word.tag)
    yield from ((i, _forms(word, [i])) for i in written(word) if i not in word.tokens)
    if now is not word:
        yield position(word), _forms(now, now.tokens) + sign
        yield min([*word.helpers, position(word) - 0.25]), _forms(now, now.helpers)
        return
    yield from _helpers(word)
    if form := _with_new_determiner(word, sequence, done):
        yield position(word), form + sign
    else:
        last = word.tokens[-1:]
        yield from ((place(word, i), _forms(word, [i]) + sign * (i in last)) for i in word.tokens)


def _helpers(word: Word) -> Iterator[Piece]:
    """Gives its auxiliaries. One that stood before the subject, as after "there", follows it."""
    subject = max((position(each) for each in word.children if each.is_subject), default=-1)
    for each in word.helpers:
        yield (each if each > subject else position(word) - 0.25), _forms(word, [each])


def _with_new_determiner(noun: Word, sequence: EditSequence, done: Done) -> str:
    """Gives the form that a noun takes from a determiner that has been replaced, if one has."""
    determiners = (each for each in noun.children if each.role is Role.DETERMINER)
    other = sequence.pairs.get(noun)
    if not (other and other.nominal) or all(sequence.stands(each, done) for each in determiners):
        return ""
    if noun not in sequence.edit_of:
        return _forms(other, other.tokens)
    plural = noun.tag == "NOUN" and noun.nominal and noun.nominal.plural
    return noun.key if plural and not other.nominal.plural else ""


def _tidy(words: str) -> str:
    """Closes the gaps that tokens leave before "n't" and "'s", and round a hyphen."""
    return re.sub(r"([↑↓=]?) (n['’]t|['’]\w*)", r"\2\1", words).replace(" - ", "-")


def _forms(word: Word, indices: Iterable[int]) -> str:
    """Gives tokens as written, less a capital that only opens a sentence: the word may move."""
    tokens = ((index, word.document.tokens[index]) for index in indices)
    return " ".join(
        token.text.lower() if _opens_sentence(word, index) else token.text
        for index, token in tokens
        if token.text not in ('"', "“", "”", ",")
    )


def _opens_sentence(word: Word, index: int) -> bool:
    token, before = word.document.tokens[index], word.document.tokens[index - 1]
    named = token.upos == "PROPN" or token.lemma[:1].isupper() or not token.text.istitle()
    return not named and (not index or is_punctuation(before) or before.sentence != token.sentence)
