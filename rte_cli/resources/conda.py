"""Data packages from conda-forge, which many clusters reach when they reach nothing else."""

import asyncio
import hashlib
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import IO, Any

from rte_cli.core.errors import RteError
from rte_cli.core.progress import Advance, track
from rte_cli.resources.folders import home_folder

CHANNEL = "conda-forge"
_BY_HAND = "copy RTE_HOME from a machine where `rte resources fetch` has run."


@contextmanager
def conda_archive(package: str, version: str, subdir: str) -> Iterator[IO[bytes]]:
    """The package's archive, checked against the channel's digest, in a file with no name.

    A killed process therefore leaves nothing behind.
    """
    with tempfile.TemporaryFile(dir=home_folder()) as file:
        stop = Event()
        # A notebook's thread already runs an event loop, so ours gets a thread of its own.
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(asyncio.run, _download(package, version, subdir, file, stop)).result()
            except RteError:
                raise
            except Exception as error:  # rattler's errors have no common base
                raise RteError(
                    f"Cannot download {package} from {CHANNEL}: {error}. Check the connection and "
                    f"the room in {home_folder()}, and run the command again; or {_BY_HAND}"
                ) from error
            finally:
                stop.set()
        file.seek(0)
        yield file


class _Sink:
    def __init__(self, file: IO[bytes], advance: Advance, stop: Event) -> None:
        self.file, self.advance, self.stop = file, advance, stop
        self.hash = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        if self.stop.is_set():
            raise InterruptedError
        self.file.write(chunk)
        self.hash.update(chunk)
        self.advance(len(chunk))


async def _download(package: str, version: str, subdir: str, file: IO[bytes], stop: Event) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    gateway = Gateway(cache_dir=home_folder() / "repodata")
    subdirs: list[Any] = [subdir]
    found = await gateway.query([CHANNEL], subdirs, [f"{package} =={version}"], recursive=False)
    records = [record for records in found for record in records]
    if not records:
        raise RteError(
            f"{CHANNEL} lists no package {package} {version}. Check the name; or, if a mirror "
            f"stands in for the channel, {_BY_HAND}"
        )
    record = max(records, key=lambda record: record.build_number)
    with track(f"Downloading {package}", record.size) as advance:
        sink = _Sink(file, advance, stop)
        await download_to_writer(Client(), record.url, sink)
    if sink.hash.digest() != record.sha256:
        raise RteError(f"The download of {package} arrived damaged. Run the command again.")
