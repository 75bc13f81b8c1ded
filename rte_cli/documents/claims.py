"""What an answer claims: its sentences, less those that only frame it.

The words by which a preamble, a refusal or a sign-off is known are in the language's
`framing.tsv`. Each pattern is narrow, since a claim that is taken for framing goes unchecked.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rte_cli.core.language import table
from rte_cli.documents.blocks import Kind
from rte_cli.documents.structure import Sentence
from rte_cli.documents.wrapping import has_colon, has_stop

_QUESTION = re.compile(r"[?？؟][\"'’”»)!?\s]*$")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_WHOLE = ("preamble", "refusal", "sign-off", "reference")  # the patterns for whole sentences
_FEW_WORDS = 3  # an item of no more needs its heading to say anything


@dataclass(frozen=True)
class Claim:
    text: str  # as it is written, after its lead-in if it is an item
    sentence: Sentence
    lead_in: str = ""
    aside: str = ""  # why it claims nothing: "question", "preamble", "code"...

    @property
    def line(self) -> int:
        return self.sentence.line

    @property
    def is_listed(self) -> bool:
        return _is_listed(self.sentence)


def claims_of(sentences: Sequence[Sentence], language: str) -> list[Claim]:
    """Gives one for each sentence that is no heading and no lead-in, with its `aside` if any."""
    leading = {lead for each in sentences for lead in _lead_ins(each, language)}
    last = sentences[-1] if sentences else None  # a heading with nothing under it, as "**Paris**"
    found = []
    for sentence in sentences:
        if sentence in leading or (
            sentence.kind is Kind.HEADING and not _answers(sentence, last, language)
        ):
            continue
        text, aside = _unframed(sentence, language)
        leads = [] if aside else _lead_ins(sentence, language)
        lead_in = " ".join(_as_lead_in(_unframed(each, language)[0]) for each in leads)
        found.append(Claim(f"{lead_in} {text}".strip(), sentence, lead_in, aside))
    return found


@cache
def pattern(language: str, kind: str) -> re.Pattern[str]:
    """Gives the language's patterns of one kind as one. It matches nothing if there are none."""
    rows = table(language, "framing.tsv")
    names = {name: written for name, written in rows if name.isupper()}
    either = "|".join(f"(?:{written})" for name, written in rows if name == kind) or "(?!)"
    spelt = re.sub(r"[A-Z]{4,}", lambda name: f"(?:{names[name[0]]})", either)
    return re.compile(spelt.replace("'", "['’]"), re.IGNORECASE)


def _answers(heading: Sentence, last: Sentence | None, language: str) -> bool:
    """Says whether a heading is really the answer: a bold "Yes", or all that there is."""
    is_all = heading is last and not heading.governors and not heading.block
    replies = (pattern(language, kind).fullmatch(heading.text) for kind in ("yes", "no"))
    return is_all or any(replies)


def _unframed(sentence: Sentence, language: str) -> tuple[str, str]:
    """Gives what the sentence says after its opening phrases, and why it claims nothing, if so."""
    if sentence.kind is Kind.CODE:
        return sentence.text, "code"
    listed = any(pattern(language, "references").fullmatch(e.text) for e in sentence.governors[-1:])
    if listed or sentence.cited or _LINK.fullmatch(sentence.text):
        return sentence.text, "reference"
    text = sentence.text
    if told := pattern(language, "telling question").match(text):
        text = _QUESTION.sub(".", text[told.end() :])
    while (opening := pattern(language, "opening").match(text)) and text[opening.end() :].strip():
        text = text[opening.end() :].strip()
    if _QUESTION.search(text):
        return sentence.text, "question"
    aside = next((kind for kind in _WHOLE if pattern(language, kind).fullmatch(text)), "")
    return (sentence.text, aside) if aside else (text, "")


def _lead_ins(sentence: Sentence, language: str) -> list[Sentence]:
    """Gives the governors without which it is incomplete, unless they only frame the answer."""
    leads = [
        each
        for each in sentence.governors
        if each.kind is not Kind.HEADING
        and (has_colon(each.text) or (not has_stop(each.text) and _is_listed(sentence)))
    ]
    if not leads and _is_listed(sentence) and len(sentence.text.split()) <= _FEW_WORDS:
        leads = [each for each in sentence.governors[-1:] if each.kind is Kind.HEADING]
    if sentence.kind in (Kind.CODE, Kind.HEADING):
        return []
    return [each for each in leads if not _unframed(each, language)[1]]


def _is_listed(sentence: Sentence) -> bool:
    return sentence.kind in (Kind.ITEM, Kind.ROW)


def _as_lead_in(text: str) -> str:
    return text if has_colon(text) else f"{text}:"
