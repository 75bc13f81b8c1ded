"""Puts names for the pronouns that reach out of a claim, since each claim is judged by itself."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rte_cli.checking.clauses import spelt
from rte_cli.core.document import Document
from rte_cli.semantics.lexicon import lexicon
from rte_cli.views.coreference import Coreference

BETWEEN = "\n\n"  # an annotator ends a sentence there
_LONGEST_MENTION = 6  # tokens


def has_pronoun(text: str, language: str) -> bool:
    """Says, with no parser, whether the text has a word such as "she" or "their"."""
    words = re.findall(r"\w+", text.lower())
    return any(lexicon(language).signature("anaphor", word) for word in words)


def resolved(answer: Document, language: str) -> list[str]:
    """Gives each of the claims that `BETWEEN` joins, with "Acme grew" for "It grew".

    A wrong name would make a true claim false. So a pronoun is left where it is an object, where a
    name or a subject stands before it in its claim, and where it would become a bare noun.
    """
    claims, tokens = answer.text.split(BETWEEN), answer.tokens
    starts = accumulate((len(each) + len(BETWEEN) for each in claims), initial=0)
    mentions = Coreference().in_language(language).build(answer).constituents
    antecedents: dict[int, Sequence[int]] = {
        each.head: each.attributes["antecedent"]
        for each in mentions
        if each.attributes["rule"] == "pronoun"
    }
    found = []
    for claim, start in zip(claims, starts, strict=False):
        own = (at for at, token in enumerate(tokens) if 0 <= token.start - start < len(claim))
        first = next((at for at in own if at in antecedents or _is_prominent(answer, at)), None)
        is_subject = first is not None and tokens[first].deprel.startswith(("nsubj", "nmod:poss"))
        if is_subject and first in antecedents and _names(answer, antecedents[first], start):
            pronoun = tokens[first]
            name = spelt(answer, antecedents[first]) + "'s" * (pronoun.deprel == "nmod:poss")
            claim = claim[: pronoun.start - start] + name + claim[pronoun.end - start :]
        found.append(claim)
    return found


def _is_prominent(answer: Document, index: int) -> bool:
    token = answer.tokens[index]
    return token.upos == "PROPN" or (token.upos == "NOUN" and token.deprel.startswith("nsubj"))


def _names(answer: Document, mention: Sequence[int], start: int) -> bool:
    """Says whether it is a short name or definite phrase that stands before `start`."""
    tags = {answer.tokens[at].upos for at in mention}
    is_short = len(mention) <= _LONGEST_MENTION
    return is_short and answer.tokens[mention[0]].start < start and bool(tags & {"PROPN", "DET"})
