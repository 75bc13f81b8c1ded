"""The sentences of a long text that bear on the hypothesis."""

from collections.abc import Collection, Sequence

from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import is_stopword, lemma
from rte_cli.semantics.structure import Clause


def bearing(
    sentences: Sequence[Clause], text: Document, matched: Collection[int], most: int, language: str
) -> list[Clause]:
    """Gives the sentences with most `matched` words, then those that share a word, and so on.

    "Fido barks" needs "all dogs bark" and "Fido is a pug", and through them "a pug is a dog".
    """
    if len(sentences) <= min(most, _ALL):
        return list(sentences)
    tokens = text.tokens
    words = [
        {lemma(tokens[at]) for at in each.tokens if not is_stopword(tokens[at], language)}
        for each in sentences
    ]
    sought, chosen = {lemma(tokens[each]) for each in matched}, set[int]()
    while len(chosen) < most:
        ranked = sorted(
            (-len(own & sought), at) for at, own in enumerate(words) if at not in chosen
        )
        if not (new := [at for shared, at in ranked if shared][: most - len(chosen)]):
            break
        chosen.update(new)
        sought = sought.union(*(words[at] for at in new))
    return [sentences[at] for at in sorted(chosen)]


_ALL = 3  # so few are all read, since a pronoun may be their only link
