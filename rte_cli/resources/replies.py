"""Replies that cost time or money, kept by the content of their requests."""

import threading
from collections.abc import Callable, Sequence
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.resources.cache import Cache
from rte_cli.resources.folders import cache_folder

T = TypeVar("T")


def replies(
    service: str,
    requests: Sequence[T],
    send: Callable[[T], bytes],
    concurrency: int = 1,
    sound: Callable[[T, bytes], bool] = lambda request, reply: True,
) -> list[bytes]:
    """Gives each request's reply. Those never answered before are sent, several at a time.

    A request is plain data, and its key is that data and the name of the `service`: no code,
    address or key. Each reply is stored as it arrives. After a failure or Ctrl-C nothing more is
    sent, and the replies that are under way are awaited, unless Ctrl-C is pressed again. A reply
    that is not `sound` is returned but not stored, and one that was stored earlier is asked anew.
    """
    cache, items = Cache(cache_folder() / "replies"), list(map(digest, requests))
    asked = dict(zip(items, requests, strict=True))
    known = {item: v for item, v in cache.get(service, items).items() if sound(asked[item], v)}
    missing = [item for item in asked if item not in known]
    stopped = threading.Event()

    def fetch(item: str) -> None:
        if stopped.is_set():
            return
        try:
            known[item] = send(asked[item])
            if sound(asked[item], known[item]):
                cache.put({(service, item): known[item]})
        except Exception:
            stopped.set()
            raise

    if missing:
        pool = ThreadPool(min(concurrency, len(missing)))  # daemons, unlike an executor's threads
        try:
            with track("Waiting for replies", len(missing), "replies") as advance:
                for _ in pool.imap_unordered(fetch, missing):
                    advance(1)
        finally:
            stopped.set()
            pool.close()
            pool.join()
    return [known[item] for item in items]
