import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.core.errors import RteError
from rte_cli.resources import artifacts, cache


def test_a_value_too_large_to_store_is_a_miss(tmp_path, monkeypatch):
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.getlimit(sqlite3.SQLITE_LIMIT_LENGTH) > cache._LARGEST
    monkeypatch.setattr(cache, "_LARGEST", 4)
    store = cache.Cache(tmp_path)
    store.put({("step", "small"): b"1234", ("step", "large"): b"12345"})
    assert store.get("step", ["small", "large"]) == {"small": b"1234"}


def test_clearing_leaves_every_file_of_the_users(lab, home):
    own = [
        lab / "cache/artifacts/thesis.pdf",
        lab / "cache/artifacts/models/best.pt",
        lab / "cache/results.sqlite.bak",
        home / "index/verbnet-mine/.seal.json",
    ]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    weights, store = artifacts.path_of(artifacts.keep(own[1])), cache.Cache(lab / "cache")
    store.put({("step", "item"): b"1"})
    assert CliRunner().invoke(main, ["cache", "clear"]).exit_code == 0
    assert not weights.exists() and not store.path.exists()
    assert [path.read_text() for path in own] == ["mine"] * len(own)


def test_a_users_database_of_the_same_name_is_neither_cleared_nor_rebuilt(tmp_path):
    store = cache.Cache(tmp_path)
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("CREATE TABLE results (system, accuracy)")
    before = store.path.read_bytes()
    for action in (store.clear, lambda: store.get("step", ["item"])):
        with pytest.raises(RteError, match="not a cache that rte made"):
            action()
    assert store.path.read_bytes() == before
