"""Work on a Dask cluster, whose workers or scheduler may die at any moment."""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rte_cli.core.errors import RteError, missing_extra

# Time limits, in seconds.
_CONNECT = 10
_CHECK_EVERY = 10  # while a result is awaited, whether a worker is left
_WAIT_FOR_WORKER = 20
_GO_ON = "Finished work is in the cache: run the command again to go on."


@dataclass(frozen=True)
class Cluster:
    address: str
    client: Any

    def map(self, work: Callable[[Any], Any], items: Sequence[Any]) -> Generator[Any, None, None]:
        from distributed import KilledWorker

        try:
            for future in self.client.map(work, items, pure=False):
                yield self._result(future)
        except KilledWorker as error:
            raise RteError(
                f"The Dask workers at {self.address} keep dying on one task, perhaps for lack of "
                f"memory. See their logs. {_GO_ON}"
            ) from error
        except Exception as error:  # a lost scheduler shows in many ways, by the moment of its loss
            if self.client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise RteError(
                f"The Dask scheduler at {self.address} has stopped answering. Restart it. {_GO_ON}"
            ) from error

    def _result(self, future: Any) -> Any:
        """Dask gives a dead worker's tasks to the others, but waits for ever if there are none."""
        while True:
            try:
                return future.result(timeout=_CHECK_EVERY)
            except TimeoutError:
                if future.status == "error":  # the task's own, and not that of our wait
                    return future.result()
            try:
                self.client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER)
            except TimeoutError as error:
                raise RteError(
                    f"No Dask worker is left at {self.address}. Start one. {_GO_ON}"
                ) from error


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    """The client's log is muted, since it meets a lost scheduler with pages of traceback."""
    client, log = _connect(address), logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with client:
            yield Cluster(address, client)
    finally:
        log.setLevel(level)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("--scheduler", "cluster") from error
    try:
        client = Client(scheduler, timeout=_CONNECT, set_as_default=False)
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            client.close()
            raise
    except (OSError, ValueError) as error:
        raise RteError(
            f"No Dask scheduler with a worker answers at {scheduler} ({error}). Start "
            "`dask scheduler` and `dask worker ADDRESS`, or leave out --scheduler."
        ) from error
    return client
