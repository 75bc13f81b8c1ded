"""The body of a request: the pairs to decide, and the system to ask."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rte_cli.core.errors import RteError, suggest
from rte_cli.core.pair import Pair
from rte_cli.corpus.limits import MAX_HYPOTHESIS, check_pair
from rte_cli.corpus.passages import joined_passages
from rte_cli.serving.panel import Served

MAX_BODY = 32 * 2**20  # bytes: the longest document fits, even with each character escaped
MAX_PAIRS = 1000
_SHAPE = '{"pairs": [{"text": "...", "hypothesis": "..."}]}'
_Short = Annotated[str, Meta(max_length=MAX_HYPOTHESIS)]


class _GivenPair(Struct, forbid_unknown_fields=True):
    text: str | list[Any]
    hypothesis: str
    id: str | int | None = None
    question: _Short = ""
    columns: dict[str, _Short] = {}  # further ones of a corpus, such as `task`


class _Body(Struct, forbid_unknown_fields=True):
    pairs: list[_GivenPair]
    system: str | None = None


def read_request(data: bytes, systems: Mapping[str, Served]) -> tuple[Served, list[Pair]]:
    """Gives the system that is asked, and its checked pairs. A name is only ever looked up."""
    try:
        body = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RteError(f"The request cannot be read ({error!s:.200}). Send {_SHAPE}.") from error
    name = next(iter(systems)) if body.system is None else body.system
    if name not in systems:
        raise RteError(
            f"The system '{name:.200}' is not served here. {suggest(name[:200], systems)}"
        )
    if not 0 < len(body.pairs) <= MAX_PAIRS:
        raise RteError(
            f"The request has {len(body.pairs):,} pairs. Send from 1 to {MAX_PAIRS:,} at a time."
        )
    any_size = systems[name].predictor.system.reads_documents()
    return systems[name], [_pair(each, at, any_size) for at, each in enumerate(body.pairs, 1)]


def _pair(given: _GivenPair, number: int, any_size: bool) -> Pair:
    where = f"The request, pair {number}"
    text = given.text if isinstance(given.text, str) else joined_passages(given.text)
    if text is None:
        raise RteError(f"{where}: the text must be a string, or a list of passages.")
    meta = given.columns | ({"question": given.question} if given.question else {})
    pair = Pair(str(number if given.id is None else given.id), text, given.hypothesis, None, meta)
    check_pair(pair, where, any_size)
    return pair
