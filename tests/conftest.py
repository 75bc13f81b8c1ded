import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Tests share the user's downloads, and nothing else of theirs."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("RTE_CACHE", "RTE_CORPORA", "RTE_LEXICONS"):
            patch.setenv(variable, str(tmp_path_factory.mktemp(variable.lower())))
        yield


@pytest.fixture(scope="session")
def test_data():
    """Licensed and third-party files, which the project does not ship."""
    if not os.environ.get("RTE_TEST_DATA"):
        pytest.skip("RTE_TEST_DATA is not set")
    return Path(os.environ["RTE_TEST_DATA"]).resolve()


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """An empty working folder with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RTE_CACHE", str(tmp_path / "cache"))
    return tmp_path
