"""Data packages from conda-forge, which many clusters reach when they reach nothing else."""

import hashlib
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import monotonic
from typing import IO, Any

from rte_cli.core.errors import RteError
from rte_cli.core.progress import Advance, track
from rte_cli.resources.folders import home_folder

CHANNEL = "conda-forge"
_BY_HAND = "copy RTE_HOME from a machine where `rte resources fetch` has run."
# Seconds of silence before a download is given up. A mirror may first have to fetch the file.
_WAIT_FOR_START = 300
_WAIT_FOR_MORE = 60


@contextmanager
def conda_archive(package: str, version: str, subdir: str) -> Iterator[IO[bytes]]:
    """The package's archive, checked against the channel's digest, in a file with no name.

    A killed process therefore leaves nothing behind.
    """
    import asyncio

    with tempfile.TemporaryFile(dir=home_folder()) as file:
        sink = _Sink(file)
        # A notebook's thread already runs an event loop, so ours gets a thread of its own.
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(asyncio.run, _watch(package, version, subdir, sink)).result()
            except RteError:
                raise
            except Exception as error:  # rattler's errors have no common base
                raise RteError(
                    f"Cannot download {package} from {CHANNEL}: {error}. Check the connection and "
                    f"the room in {home_folder()}, and run the command again; or {_BY_HAND}"
                ) from error
            finally:
                sink.abandoned = True
        file.seek(0)
        yield file


class _Sink:
    """Takes the archive's bytes, and knows by when the next are due."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.hash = file, hashlib.sha256()
        self.advance: Advance = lambda amount: None
        self.due, self.abandoned = monotonic() + _WAIT_FOR_START, False

    def write(self, chunk: bytes) -> None:
        self.file.write(chunk)
        self.hash.update(chunk)
        self.advance(len(chunk))
        self.due = monotonic() + _WAIT_FOR_MORE


async def _watch(package: str, version: str, subdir: str, sink: _Sink) -> None:
    """Download until the server falls silent or the caller is interrupted.

    Rattler's own time limit is for a whole request, which would cut off a slow line.
    """
    import asyncio

    download = asyncio.create_task(_download(package, version, subdir, sink))
    while not download.done():
        if sink.abandoned or monotonic() > sink.due:
            raise TimeoutError("the server has stopped answering")
        await asyncio.wait([download], timeout=0.1)
    download.result()


async def _download(package: str, version: str, subdir: str, sink: _Sink) -> None:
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
    with track(f"Downloading {package}", record.size) as sink.advance:
        await download_to_writer(Client(), record.url, sink)
    if sink.hash.digest() != record.sha256:
        raise RteError(f"The download of {package} arrived damaged. Run the command again.")
