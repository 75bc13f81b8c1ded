"""A text that is a list of passages, as the log of a retrieval system has it."""

import ast
import re
from contextlib import suppress
from typing import Any

BETWEEN_PASSAGES = "\n\n\n\n"
"""Joins a list of passages into one text. No heading or sentence reaches across it."""

_CONTENT = ("text", "content", "page_content")  # where an object keeps its passage
_WRITTEN_LIST = re.compile(r"""\[(?:\]|['"].*['"]\])""", re.DOTALL)  # as pandas saves one in CSV
_STRING = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")(\s*,)?""")


def joined_passages(value: Any) -> str | None:
    """Gives a list of passages as one text, or None if the value is no such list."""
    if isinstance(value, str) and _WRITTEN_LIST.fullmatch(value.strip()):
        with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
            value = ast.literal_eval(_STRING.sub(r"\1,", value.strip()))  # NumPy writes no commas
    if not isinstance(value, list | tuple):
        return None
    passages = [
        next((each[key] for key in _CONTENT if key in each), each)
        if isinstance(each, dict)
        else each
        for each in value
        if each is not None
    ]
    if not all(isinstance(each, str) for each in passages):
        return None
    return BETWEEN_PASSAGES.join(filter(None, (str(each).strip() for each in passages)))
