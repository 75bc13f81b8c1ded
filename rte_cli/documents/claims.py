"""What an answer claims: its sentences, less those that only frame it.

The words by which a preamble, a refusal or a sign-off is known are in the language's
`framing.tsv`. Each pattern is narrow, since a claim that is taken for framing goes unchecked.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rte_cli.documents.blocks import Kind
from rte_cli.documents.framing import pattern
from rte_cli.documents.html import BOLD_LEVEL
from rte_cli.documents.structure import Sentence, closed
from rte_cli.documents.wrapping import has_colon, has_stop

HEADING = "heading"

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
    topic: str = ""  # the nearest heading that says something, with a colon

    @property
    def line(self) -> int:
        return self.sentence.line

    @property
    def is_listed(self) -> bool:
        return _is_listed(self.sentence)


def claims_of(sentences: Sequence[Sentence], language: str) -> list[Claim]:
    """Gives one for each sentence that is no lead-in, with its `aside` if it claims nothing."""
    leading = {lead for each in sentences for lead in _lead_ins(each, language)}
    governing = {governor for each in sentences for governor in each.governors}
    over_lists = {each.governors for each in sentences if _is_listed(each)}
    found = []
    for sentence in sentences:
        if sentence in leading:
            continue
        text, aside = _unframed(sentence, language)
        follows_list = sentence.governors in over_lists and not _is_listed(sentence)
        if _is_reference(sentence, language) and not follows_list:
            text, aside = sentence.text, "reference"
        elif sentence.kind is Kind.HEADING and not _answers(sentence, governing, language):
            text, aside = sentence.text, aside or HEADING
        leads = [] if aside else _lead_ins(sentence, language)
        lead_in = " ".join(_as_lead_in(_unframed(each, language)[0]) for each in leads)
        headings = (e for e in sentence.governors[::-1] if e.kind is Kind.HEADING)
        heading = next((e for e in headings if e not in leads and _says(e, language)), None)
        topic = _as_lead_in(heading.text) if heading else ""
        found.append(Claim(f"{lead_in} {text}".strip(), sentence, lead_in, aside, topic))
    return found


def _answers(heading: Sentence, governing: set[Sentence], language: str) -> bool:
    """Says whether a heading is really a claim: a sentence, a "Yes", or bold over nothing."""
    replies = (pattern(language, kind).fullmatch(heading.text) for kind in ("yes", "no"))
    is_all = not (heading.block or governing)
    is_alone = heading not in governing and (is_all or heading.level == BOLD_LEVEL)
    return (is_alone and _says(heading, language)) or has_stop(heading.text) or any(replies)


def _is_reference(sentence: Sentence, language: str) -> bool:
    """Says whether it is a line such as "Sources:", or stands under one."""
    lines = (*sentence.governors[-1:], sentence)
    return any(pattern(language, "references").fullmatch(each.text) for each in lines)


def _says(governor: Sentence, language: str) -> bool:
    """Says whether a heading or a lead-in does more than frame the answer, as "Summary" does."""
    marked = replace(governor, text=closed(governor.text, ":"))
    is_framing = _unframed(governor, language)[1] or _unframed(marked, language)[1]
    return not (is_framing or pattern(language, "references").fullmatch(governor.text))


def _unframed(sentence: Sentence, language: str) -> tuple[str, str]:
    """Gives what the sentence says after its opening phrases, and why it claims nothing, if so."""
    if sentence.kind is Kind.CODE:
        return sentence.text, "code"
    if sentence.cited or _LINK.fullmatch(sentence.text):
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
        if (has_colon(each.text) and (each.kind is not Kind.HEADING or _is_listed(sentence)))
        or (each.kind is not Kind.HEADING and not has_stop(each.text) and _is_listed(sentence))
    ]
    if not leads and _is_listed(sentence) and len(sentence.text.split()) <= _FEW_WORDS:
        leads = [each for each in sentence.governors[-1:] if each.kind is Kind.HEADING]
    if sentence.kind in (Kind.CODE, Kind.HEADING):
        return []
    return [each for each in leads if _says(each, language)]


def _is_listed(sentence: Sentence) -> bool:
    return sentence.kind in (Kind.ITEM, Kind.ROW)


def _as_lead_in(text: str) -> str:
    return text if has_colon(text) else f"{text}:"
