"""The one way of writing a word under which every source files it."""

from functools import cache, lru_cache
from typing import Any

CHINESE = ("zh-hans", "zh-hant")


@lru_cache(2**16)
def normal_form(word: str, language: str) -> str:
    """Lower case, single spaces inside a phrase, and traditional Chinese as simplified."""
    word = " ".join(word.lower().replace("_", " ").split())
    return simplified(word) if language in CHINESE else word


def simplified(word: str) -> str:
    return str(_converter().convert(word))


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
