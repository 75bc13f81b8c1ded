import re
import signal

import pytest

from tests.experiments import finish, start, write_config
from tests.report.conftest import browser  # noqa: F401

pytest.importorskip("flask")
pytest.importorskip("waitress")


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="package")
def address(folder):
    """That of a real `rte serve`, on a free port of loopback. Ctrl-C must end it quietly."""
    write_config(folder, "toy.yaml")
    arguments = ["toy.yaml", "natural-logic", "--port", 0, "--train", "sample-en/dev"]
    server = start(folder, "serve", *arguments, env={"RTE_CACHE": str(folder / "cache")})
    try:
        found = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
        assert found, finish(server).stderr
        yield found[0]
        server.send_signal(signal.SIGINT)
        done = finish(server)
        assert done.returncode == 0 and "Traceback" not in done.stderr
    finally:
        server.kill()
