"""Asks a server about many pairs, and tells a fault of one pair from a fault of them all."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from threading import Lock

from rte_cli.core.component import Resource
from rte_cli.core.errors import Unavailable, missing_extra
from rte_cli.core.fingerprint import digest
from rte_cli.metrics.llm.connection import Post, Rejected, connected, failure
from rte_cli.metrics.llm.dialect import Dialect, Request, dialects, in_dialect
from rte_cli.metrics.llm.reply import Reply, is_completion
from rte_cli.resources.address import Address
from rte_cli.resources.replies import replies

log = logging.getLogger(__name__)

_SMALLEST_WINDOW = 256  # tokens; a lower count is not that of a full context window
_WINDOW_UNIT, _RESERVED = 1024, 4  # a window is a multiple of the first, give or take the second
# Each of these takes a token at least: a word, or three characters of a script with no spaces.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff"
_PIECE = re.compile(rf"[{_UNSPACED}]{{1,3}}|[^\W_{_UNSPACED}]+")


@dataclass(frozen=True)
class ServedModel(Resource):
    """All that is known of it is its name."""

    name: str

    def __str__(self) -> str:
        return self.name

    def check(self) -> None:
        if not find_spec("openai"):
            raise missing_extra("A language model", "llm")
        if not self.name:
            raise Unavailable(
                "The config needs a server and its model. Give them with --set metrics.llm.url=URL "
                "--set metrics.llm.model=NAME. The pairs' texts will be sent there."
            )

    def fingerprint(self) -> str:
        return self.name


@dataclass
class Server:
    """No two servers word their errors alike, so the words are not read.

    After a rejection, the `control` is sent: the same request about a short and harmless pair.
    If the server takes that, the pair was at fault. If not, the control is tried in each dialect.
    """

    address: Address
    timeout: float
    retries: int
    concurrency: int
    control: Request
    _dialect: Dialect = ()
    _negotiating: Lock = field(default_factory=Lock)
    _paid: list[Reply] = field(default_factory=list)
    _unheard: dict[str, Reply] = field(default_factory=dict)  # by the digest of the request

    def ask(self, requests: Sequence[Request]) -> list[Reply]:
        """Gives a reply for each request. One that the server rejected or cut is not cached."""
        self._paid, self._unheard = [], {}
        try:
            with connected(self.address, self.timeout, self.retries) as post:
                send = partial(self._send, post)
                bodies = replies("chat completions", requests, send, self.concurrency, _is_sound)
        finally:
            self._report()
        both = zip(requests, bodies, strict=True)
        return [self._unheard.get(digest(request)) or Reply.of(body) for request, body in both]

    def _send(self, post: Post, request: Request) -> bytes:
        dialect = self._dialect
        try:
            body = self._post(post, request, dialect)
        except Rejected as rejection:
            with self._negotiating:
                if dialect == self._dialect:
                    self._dialect = self._negotiate(post)
            if dialect != self._dialect:
                return self._send(post, request)
            self._unheard[digest(request)] = Reply(f"The server answered {rejection}.", True)
            return b""
        reply = Reply.of(body)
        if _counts_too_few(request, reply) or self._fills_window(post, request, reply):
            self._unheard[digest(request)] = replace(reply, prompt_cut=True)
            return b""
        return body

    def _post(self, post: Post, request: Request, dialect: Dialect) -> bytes:
        body = post(in_dialect(request, dialect))
        self._paid.append(Reply.of(body))
        return body

    def _negotiate(self, post: Post) -> Dialect:
        """Gives the first dialect in which the server takes the control."""
        rejections: dict[str, str] = {}
        for dialect in (self._dialect, *dialects()):
            if (form := digest(in_dialect(self.control, dialect))) in rejections:
                continue
            try:
                self._post(post, self.control, dialect)
            except Rejected as rejection:
                rejections[form] = str(rejection)
                continue
            if dialect != self._dialect:
                log.info(f"To suit the server, it is asked {', '.join(dialect) or 'in full'}.")
            return dialect
        said = "; and ".join(list(dict.fromkeys(rejections.values()))[:5])
        raise failure(self.address, f"answered {said}. Check the options under metrics.llm.")

    def _fills_window(self, post: Post, request: Request, reply: Reply) -> bool:
        """Tells whether a prompt was cut to the model's context window.

        If its count of tokens looks like a window's size, a longer prompt is sent to see if it
        rises.
        """
        count = reply.prompt_tokens
        if count < _SMALLEST_WINDOW or (count + _RESERVED) % _WINDOW_UNIT > 2 * _RESERVED:
            return False
        *earlier, last = request["messages"]
        longer = request | {"messages": [*earlier, last | {"content": f"1 2 {last['content']}"}]}
        try:
            return Reply.of(self._post(post, longer, self._dialect)).prompt_tokens <= count
        except Rejected:  # so this server does not cut in silence
            return False

    def _report(self) -> None:
        if paid := self._paid:
            log.info(
                f"New replies from {self.address}: {len(paid):,}, which took "
                f"{sum(each.prompt_tokens for each in paid):,} prompt and "
                f"{sum(each.completion_tokens for each in paid):,} completion tokens."
            )
        if rejected := [each.text for each in self._unheard.values() if not each.prompt_cut]:
            log.warning(f"Pairs that were turned away: {len(rejected):,}. {min(rejected)}")
        if self._unheard:
            log.info(
                "If the server gets a longer context window, `rte cache clear` and then --force "
                "ask it again about the pairs that it rejected or cut, and about no others."
            )


def _is_sound(request: Request, body: bytes) -> bool:
    return is_completion(body) and not _counts_too_few(request, Reply.of(body))


def _counts_too_few(request: Request, reply: Reply) -> bool:
    """Tells whether the server counted fewer tokens than the prompt has words.

    That is the only sign that Ollama has cut a prompt to its context window.
    """
    pieces = sum(len(_PIECE.findall(each["content"])) for each in request["messages"])
    return _SMALLEST_WINDOW <= reply.prompt_tokens < pieces
