"""Stanza's own downloader, with a table in the place of its servers."""

import hashlib
import json
from pathlib import Path

import pytest

from rte_cli.core.errors import RteError
from rte_cli.resources.stanza_models import REQUIRED, StanzaModels


def index(version, languages=("en", "de")):
    md5 = hashlib.md5(version.encode()).hexdigest()
    entry = {name: {"base": {"md5": md5}} for name in REQUIRED}
    entry["packages"] = {"default": dict.fromkeys(REQUIRED, "base")}
    return {"url": "models/{lang}/{filename}"} | dict.fromkeys(languages, entry)


@pytest.fixture(autouse=True)
def served(monkeypatch):
    """The content of each file, by the end of its address. Every model's is its version."""
    files = {".json": json.dumps(index("new")), ".pt": "new"}

    def download_file(url, path, *_, **__):
        found = [content for end, content in files.items() if url.endswith(end)]
        if not found:
            raise ConnectionError(url)
        Path(path).write_text(found[-1])

    monkeypatch.setattr("stanza.resources.common.download_file", download_file)
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    return files


def place(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def models(language):
    return [file.read_text() for file in sorted(StanzaModels(language).path().rglob("*.pt"))]


def test_an_empty_folder_is_filled_and_nothing_else_is_left(home):
    assert models("en") == ["new"] * 4
    assert sorted(path.name for path in (home / "stanza").iterdir()) == ["en", "resources.json"]


def test_after_an_upgrade_the_old_index_is_named_and_a_new_one_serves(home):
    place(home / "stanza", {"resources.json": json.dumps(index("old")), "en/pos/base.pt": "old"})
    with pytest.raises(RteError, match=r"upgraded, first delete .*resources\.json"):
        StanzaModels("en").path()
    StanzaModels("en").index.unlink()
    assert models("en") == ["new"] * 4


def test_a_rejected_file_does_not_count_as_present(served):
    served["depparse/base.pt"] = "a proxy's page"
    for _ in range(2):
        with pytest.raises(RteError, match="wrong checksum"):
            StanzaModels("en").path()
    assert not StanzaModels("en").present()
    del served[".pt"]  # what has passed is not fetched again
    served["depparse/base.pt"] = "new"
    assert models("en") == ["new"] * 4


def test_a_model_of_the_users_own_stays_while_others_are_fetched(home):
    own = index("new", ["en"])
    own["en"]["pos"]["mine"] = {"md5": hashlib.md5(b"mine").hexdigest()}
    own["en"]["packages"]["default"]["pos"] = "mine"
    place(home / "stanza", {"resources.json": json.dumps(own), "en/pos/mine.pt": "mine"})
    assert models("en") == ["new", "new", "mine", "new"]
    assert json.loads(StanzaModels("en").index.read_text()) == own
