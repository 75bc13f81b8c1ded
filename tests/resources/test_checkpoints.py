"""The hub's own client, with a cache and a server of the test's own."""

from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from pydantic import TypeAdapter

from rte_cli.core.errors import RteError
from rte_cli.resources.checkpoints import Checkpoint, HubCheckpoint

pytest.importorskip("transformers")
hub = pytest.importorskip("huggingface_hub")

COMMIT = "ab" * 20
WHOLE = ["config.json", "model.safetensors", "tokenizer.json"]
SHARDS = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"]


class Refusing(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(self.server.status)
        self.send_header("X-Error-Code", self.server.code)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        options = {"endpoint": f"http://127.0.0.1:{server.server_port}", "token": False}
        monkeypatch.setattr(hub, "snapshot_download", partial(hub.snapshot_download, **options))
        monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def offline_cache(tmp_path, monkeypatch):
    """Lays files out as the hub's client does: each is a link from its revision to its content."""
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", True)
    root = tmp_path / "hub/models--owner--name"

    def fill(names):
        for folder in ("blobs", "refs/refs/pr", f"snapshots/{COMMIT}"):
            (root / folder).mkdir(parents=True)
        for ref in ("main", "refs/pr/3"):
            (root / "refs" / ref).write_text(COMMIT)
        for name in names:
            (root / "blobs" / name).write_text(name)
            (root / "snapshots" / COMMIT / name).symlink_to(f"../../blobs/{name}")

    return fill


def stored(name):
    folder = TypeAdapter(Checkpoint).validate_python(name).path()
    assert not any(file.is_symlink() for file in folder.iterdir())
    return [file.read_text() for file in sorted(folder.glob("[!.]*"))]


@pytest.mark.parametrize("revision", ["", "@main", f"@{COMMIT}", "@refs/pr/3"])
def test_offline_a_model_comes_from_the_users_cache_without_its_code(offline_cache, revision):
    offline_cache([*WHOLE, "modeling.py", "pytorch_model.bin"])
    assert stored(f"owner/name{revision}") == WHOLE


@pytest.mark.parametrize("weights", [SHARDS, ["pytorch_model.bin"]])
def test_cached_weights_in_other_forms(offline_cache, weights):
    offline_cache(["config.json", *weights, "vocab.txt"])
    assert stored("owner/name") == ["config.json", *weights, "vocab.txt"]


def test_the_merges_of_a_tokenizer_like_bertweets_are_fetched(offline_cache):
    offline_cache(names := ["bpe.codes", "config.json", "model.safetensors", "vocab.txt"])
    assert stored("owner/name") == names


def test_an_adapter_on_the_hub_is_called_one(monkeypatch):
    def download(*_, local_dir, **__):
        (local_dir / "adapter_config.json").write_text("{}")

    monkeypatch.setattr(hub, "snapshot_download", download)
    with pytest.raises(RteError, match="is a PEFT adapter"):
        stored("owner/name")


@pytest.mark.parametrize(
    ("names", "revision"),
    [
        (WHOLE, "cd" * 20),
        (["config.json", "model.safetensors"], "main"),
        (["config.json", "tokenizer.json"], "main"),
        (["config.json", "tokenizer.json", SHARDS[0]], "main"),
    ],
)
def test_another_revision_or_half_a_model_in_the_cache_is_not_taken(offline_cache, names, revision):
    offline_cache(names)
    with pytest.raises(RteError, match=r"HF_HUB_OFFLINE is set, and .*hub has no whole copy"):
        stored(f"owner/name@{revision}")


@pytest.mark.parametrize(
    ("status", "code", "mention"),
    [
        (401, "GatedRepo", "is gated.*Accept its terms.*HF_TOKEN"),
        (403, "GatedRepo", "is gated"),
        (401, "RepoNotFound", "no such model, or it is private"),
        (404, "RevisionNotFound", "no such revision"),
    ],
)
def test_a_refusal_of_the_hub_is_explained(server, status, code, mention):
    server.status, server.code = status, code
    with pytest.raises(RteError, match=mention):
        HubCheckpoint("owner/name@v1").path()
