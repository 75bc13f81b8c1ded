"""Reads files, folders and the texts of a corpus into sentences."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rte_cli.core.errors import RteError
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.limits import check_size
from rte_cli.corpus.passages import BETWEEN_PASSAGES
from rte_cli.documents.blocks import Block
from rte_cli.documents.html import html_blocks
from rte_cli.documents.markdown import markdown_blocks
from rte_cli.documents.pdf import pdf_blocks
from rte_cli.documents.structure import Sentence, sentences_of

log = logging.getLogger(__name__)

_PAGE = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in an answer that was saved from a terminal
_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown", ".mdx")


def read_text(text: str, language: str = "en") -> list[Sentence]:
    """Gives the sentences of a text in a corpus. Of a list of passages, each is read by itself."""
    found: list[Sentence] = []
    before = 0
    for passage in text.replace("\r\n", "\n").replace("\r", "\n").split(BETWEEN_PASSAGES):
        blocks = [
            replace(block, lines=[e._replace(number=e.number + before) for e in block.lines])
            for block in _blocks(passage, "", language)
        ]
        found += sentences_of(blocks, language)
        before += (passage + BETWEEN_PASSAGES).count("\n")
    return found


def read_file(file: Path, language: str = "en") -> list[Sentence]:
    try:
        check_size(file.stat().st_size, str(file))
        data = file.read_bytes()
    except OSError as error:
        raise RteError(f"Cannot read {file}: {error.strerror}.") from error
    if data.startswith(b"%PDF-"):
        blocks, pages = pdf_blocks(data, str(file))
        return sentences_of(blocks, language, str(file), pages)
    remedy = "Save it as UTF-8 text, Markdown or HTML, or as a PDF."
    if "\0" in (text := decode(data, "utf-8", str(file), remedy)):
        raise RteError(f"{file} is not plain text. {remedy}")
    return sentences_of(_blocks(text, file.suffix.lower(), language), language, str(file))


def read_files(
    paths: Sequence[Path], language: str = "en", leaving_out: Sequence[Path] = ()
) -> list[Sentence]:
    """In a folder, hidden files are ignored, and one that cannot be read is skipped aloud."""
    found: dict[Path, list[Sentence]] = {each.resolve(): [] for each in leaving_out}
    for path in paths:
        for file in _files_under(path) if path.is_dir() else [path]:
            if file.resolve() in found:
                continue
            try:
                found[file.resolve()] = read_file(file, language)
            except RteError as error:
                if file == path:
                    raise
                log.warning(f"{error} It is skipped.")
    if not any(found.values()):
        where = ", ".join(map(str, paths)) + (
            f", apart from {leaving_out[0]}" if leaving_out else ""
        )
        raise RteError(f"There is no text in {where}. Give text, Markdown, HTML or PDF files.")
    return [sentence for each in found.values() for sentence in each]


def _blocks(text: str, suffix: str, language: str) -> list[Block]:
    text = _COLOUR.sub("", text)
    if suffix in _HTML or _PAGE.match(text):
        return html_blocks(text)
    return markdown_blocks(text, language, plain=suffix not in _MARKDOWN)


def _files_under(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )
