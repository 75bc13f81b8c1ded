"""Whether pairs are written in the script of the language that they would be parsed as."""

import logging
import re
from collections import Counter
from collections.abc import Sequence

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.experiment.system import System

log = logging.getLogger(__name__)

_HAN, _KANA = re.compile(r"[\u3400-\u9fff]"), re.compile(r"[\u3040-\u30fa]")
_ALPHABETIC_WORD = re.compile(r"[^\W\d_\u3040-\u9fff]+")
_SCRIPTS = {"zh": "Chinese", "ja": "Japanese"}


def check_script(system: System, name: str, pairs: Sequence[Pair]) -> None:
    """Keeps Chinese and Japanese out of another language's parser, and the reverse."""
    if not system.parses():
        return
    expected = _SCRIPTS.get(system.language.partition("-")[0])
    found = Counter(_script(pair.text + pair.hypothesis) for pair in pairs)
    if expected == "Japanese" and found["Japanese"]:
        found["Japanese"] += found.pop("Chinese", 0)  # a short sentence may have no kana
    commonest = found.most_common(1)[0][0]
    if commonest != expected:
        codes = {"Chinese": "zh-hans or zh-hant", "Japanese": "ja", None: "en, de..."}[commonest]
        raise RteError(
            f"{name} is {'in ' + commonest if commonest else 'not in ' + str(expected)}, but would "
            f"be parsed as '{system.language}'. Use data of one language, and train on it with "
            f"--language ({codes})."
        )
    if expected is None and (odd := len(pairs) - found[None]):
        log.warning(
            f"{name} has {odd} pairs in Chinese or Japanese, which are parsed as "
            f"'{system.language}' with the rest."
        )


def _script(text: str) -> str | None:
    if text.isascii():
        return None
    han, kana = len(_HAN.findall(text)), len(_KANA.findall(text))
    if han + kana <= len(_ALPHABETIC_WORD.findall(text)):
        return None
    return "Japanese" if kana > han / 8 else "Chinese"
