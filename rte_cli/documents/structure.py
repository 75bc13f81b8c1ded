"""From blocks to whole sentences, each with the headings and lead-ins that govern it.

    ## Basic plan
    It does not cover:
    - Flood damage

Here "Flood damage" is governed by "Basic plan" and by "It does not cover:", and is never read
without them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rte_cli.core.language import word_list
from rte_cli.documents.blocks import Block, Kind, joined
from rte_cli.documents.framing import pattern
from rte_cli.documents.html import BOLD_LEVEL
from rte_cli.documents.sentences import sentence_spans, windows
from rte_cli.documents.wrapping import CITATION, SPEAKER, has_colon, has_stop, pieces, rejoined

LONGEST_SENTENCE = 2000  # characters: anything longer is a list or has lost its full stops
_LONGEST_HEADING = 200  # characters
_LABEL_WORDS = 8  # of a line with no stop that may head what follows it
_NEAR = 3  # sentences before a list, of which one may announce it
_CODE_LINES = 12  # that are read together
_LABEL = re.compile(r"[A-Z\d][^\s:]*(?: [^\s:]+){0,4}:(?= )")
_CITATIONS = re.compile(rf" ?(?:{CITATION})")


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    line: int
    end_line: int
    kind: Kind = Kind.PARAGRAPH
    governors: tuple["Sentence", ...] = ()  # the outermost first
    block: int = 0  # the sentences of one paragraph or item share it
    cited: bool = False  # whether it opened with a mark such as [1], as a footnote does
    file: str = ""
    page: int | None = None  # in a PDF
    level: int | None = None  # if it heads what follows

    @property
    def in_context(self) -> str:
        return as_one_text([self])


def as_one_text(sentences: Iterable[Sentence]) -> str:
    """Gives the sentences in a row. Each follows its governors, unless the last had the same."""
    parts: list[str] = []
    last: Sentence | None = None
    for sentence in sentences:
        said = (*last.governors, last) if last else ()
        if not last or sentence.governors not in (last.governors, said):
            parts += [closed(each.text, ":") for each in sentence.governors]
        parts.append(closed(sentence.text, "."))
        last = sentence
    return " ".join(parts)


def closed(text: str, mark: str) -> str:
    """Gives the text with this mark at its end, unless it has a stop or a colon there."""
    return text if has_stop(text) or has_colon(text) else text.rstrip(",; ") + mark


def standing_alone(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Leaves out the headings and the lead-ins with a colon that are read with what they govern.

    A text with no full stops, as a transcript may be, is given in overlapping stretches.
    """
    governing = {governor for each in sentences for governor in each.governors}
    return [
        part
        for each in sentences
        if not (each in governing and (each.kind is Kind.HEADING or has_colon(each.text)))
        for part in (_stretches(each) if len(each.text) > LONGEST_SENTENCE else [each])
    ]


def _stretches(sentence: Sentence) -> list[Sentence]:
    spans = windows(sentence.text, len, LONGEST_SENTENCE // 3)
    return [replace(sentence, text=sentence.text[start:end]) for start, end in spans]


def sentences_of(
    blocks: Sequence[Block], language: str, file: str = "", pages: Mapping[int, int] | None = None
) -> list[Sentence]:
    """Gives every sentence of the blocks, headings included, in their order."""
    found: list[Sentence] = []
    headings: dict[int, Sentence] = {}  # by level
    lead_ins: dict[int, Sentence] = {}  # by depth, the last sentence there
    parts = list(_parts(_nested(rejoined(blocks, language)), language))
    for number, block in enumerate(parts):
        level = _level(block, parts[number + 1 : number + 2], language)
        if level is not None:
            headings = {at: each for at, each in headings.items() if at < level}
        outer = {at: each for at, each in lead_ins.items() if at < block.depth}
        announced = lead_ins.get(block.depth)
        if level is not None:
            lead_ins = outer = {}
        elif announced and has_colon(announced.text) and found[-1] is announced:
            outer[block.depth] = announced
        governors = (*headings.values(), *outer.values())
        kind = Kind.HEADING if level is not None and _is_title(block, language) else block.kind
        page = pages[block.lines[0].number] if pages else None
        model = Sentence("", 0, 0, kind, governors, number, file=file, page=page, level=level)
        if own := list(_sentences(block, model, language)):
            found += own
            if level is not None:
                headings[level] = own[-1]
            elif block.kind is not Kind.CODE:
                lead_ins = outer | {block.depth: _leading(own, language)}
    return found


def _leading(paragraph: Sequence[Sentence], language: str) -> Sentence:
    """Gives the sentence that a list would depend on: the last, unless another points ahead."""
    ahead = pattern(language, "pointer").search
    near = paragraph[: -_NEAR - 1 : -1]
    return next((e for e in near if not has_stop(e.text) or ahead(e.text)), paragraph[-1])


def _nested(blocks: Iterable[Block]) -> Iterator[Block]:
    """Puts the items that follow "1. Plan A:" under it, where the writer has not indented them."""
    depth = None  # of that item
    for block in blocks:
        is_level = block.kind is Kind.ITEM and block.depth == depth
        if is_level and not has_colon(block.text):
            yield replace(block, depth=block.depth + 1)
        else:
            depth = block.depth if block.kind is Kind.ITEM and has_colon(block.text) else None
            yield block


def _parts(blocks: Iterable[Block], language: str) -> Iterator[Block]:
    """Cuts blocks at their deliberate line breaks. Lines with no stop after a colon are items.

    Where no line of a paragraph has a stop, they depend on a label above them, or on the first.
    """
    listing = labelled = False
    for block in blocks:
        if block.kind is Kind.HEADING and len(block.text) > _LONGEST_HEADING:
            block = Block(Kind.PARAGRAPH, block.lines)
        if block.kind is Kind.CODE:
            starts = range(0, len(block.lines), _CODE_LINES)
            yield from (replace(block, lines=block.lines[at : at + _CODE_LINES]) for at in starts)
            continue
        cut = [block.lines] if block.kind is Kind.HEADING else pieces(block.lines, language)
        parts = [replace(block, lines=lines) for lines in cut]
        has_label = _is_label(parts[0])
        is_column = len(parts) > 1 and all(map(_is_bare, parts))
        for at, part in enumerate(parts):
            if listing and _is_bare(part):
                yield Block(Kind.ITEM, part.lines, block.depth + 1)
                continue
            depends = is_column and (labelled or (has_label and at > 0))
            yield replace(part, depth=block.depth + depends)
            listing = has_colon(part.text)
        labelled = has_label and len(parts) == 1


def _is_bare(block: Block) -> bool:
    last = block.lines[-1].text
    return block.kind is Kind.PARAGRAPH and not (has_stop(last) or has_colon(last))


def _is_label(block: Block) -> bool:
    """Says whether it is a few words with no stop, as a heading in plain text is."""
    text = block.text
    is_short = len(text.split()) <= _LABEL_WORDS
    return _is_bare(block) and is_short and not (": " in text or text[0].islower())


def _level(block: Block, following: Sequence[Block], language: str) -> int | None:
    """Gives its level if it heads what follows. In plain text a few words with no stop do so."""
    if block.kind is Kind.HEADING:
        return block.depth
    heads = any(each.kind is Kind.PARAGRAPH and not _is_bare(each) for each in following)
    return BOLD_LEVEL + (not _is_title(block, language)) if heads and _is_label(block) else None


def _is_title(block: Block, language: str) -> bool:
    """Says whether a heading is only that. "Sales fell" above a paragraph is a sentence too."""
    small = word_list(language, "stopwords.txt")
    return block.kind is Kind.HEADING or all(
        word[0].isupper() or word in small for word in block.text.split()
    )


def _sentences(block: Block, model: Sentence, language: str) -> Iterator[Sentence]:
    """Gives the block's sentences, which are like the `model` but for their texts and lines.

    A speaker's name, an item's label and a line that ends in a colon govern the rest of it.
    """
    text, ends = joined(block.lines)
    is_prose = block.kind in (Kind.PARAGRAPH, Kind.ITEM)
    inner: tuple[Sentence, ...] = ()
    for start, end in sentence_spans(text, language) if is_prose else [(0, len(text))]:
        first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
        written = text[start:end]
        bare = written if block.kind is Kind.CODE else _CITATIONS.sub("", written).lstrip(": ")
        if not any(map(str.isalnum, bare)):
            continue
        line, end_line = block.lines[first].number, block.lines[last].number
        cited = bool(_CITATIONS.match(written))
        colons = [ends[at] for at in range(first, last) if has_colon(block.lines[at].text)]
        speaker = None if start else (_LABEL if block.kind is Kind.ITEM else SPEAKER).match(written)
        opening = text[start : colons[-1]].strip() if colons else speaker and speaker[0]
        governors = model.governors + (() if opening else inner)
        yield replace(
            model, text=bare, line=line, end_line=end_line, governors=governors, cited=cited
        )
        if opening:
            inner = (Sentence(opening, line, line, Kind.HEADING),)
