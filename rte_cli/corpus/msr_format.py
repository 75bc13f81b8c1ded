"""The word alignments of Brockett (2007): a header, the text's tokens, the hypothesis's links."""

import re
from collections.abc import Iterator
from itertools import accumulate

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Span
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.records import Record

_HEADER = re.compile(r"#\s*sentence pair\s+(\d+)", re.IGNORECASE)
# An annotator's own file may lack its very last parenthesis.
_WORD = re.compile(r"(?<!\S)(\S+)\s+\(\{((?:\s+p?\d{1,9})*)\s+/\s+/\s+\}(?:\)|$)")


def read_msr(data: bytes, file: str) -> Iterator[Record]:
    """`Regina ({ 4 p1 / / })` links surely to the text's fourth token and possibly to its first."""
    content = decode(data, "utf-8", file).replace("\ufeff", "")
    lines = [(n, line.strip()) for n, line in enumerate(content.split("\n"), 1) if line.strip()]
    for start in range(0, len(lines), 3):
        (line, first), *rest = lines[start : start + 3]
        if not (header := _HEADER.match(first)) or len(rest) < 2:
            raise RteError(
                f"{file}, line {line}: expected '# sentence pair N', a line of text and a line "
                "of links. Mend it, or get the file again if it was cut off."
            )
        (_, text), (links_line, aligned) = rest
        where = f"{file}, line {links_line}, pair {header[1]}"
        words = _WORD.findall(aligned)
        if not words or _WORD.sub("", aligned).strip():
            raise RteError(
                f"{where}: write each word with its links, as in `dog ({{ 4 p1 / / }})`."
            )
        if words[0][0] == "NULL":
            del words[0]
        tokens, hypothesis = text.split(), [word for word, _ in words]
        spans, links = _spans(tokens), []
        for span, (_, targets) in zip(_spans(hypothesis), words, strict=True):
            for target in targets.split():
                if not 1 <= (index := int(target.lstrip("p"))) <= len(tokens):
                    raise RteError(
                        f"{where}: a link to token {index}, but the text's tokens are 1 to "
                        f"{len(tokens)}. Correct it."
                    )
                links.append(
                    {"text": spans[index - 1], "hypothesis": span, "sure": target[0] != "p"}
                )
        members = {"text": " ".join(tokens), "hypothesis": " ".join(hypothesis)}
        yield Record(line, {"id": header[1], **members, "gold_links": links})


def _spans(tokens: list[str]) -> list[Span]:
    starts = accumulate((len(token) + 1 for token in tokens), initial=0)
    return [(start, start + len(token)) for start, token in zip(starts, tokens, strict=False)]
