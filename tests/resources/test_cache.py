import sqlite3
from contextlib import closing

from rte_cli.resources import cache


def test_a_value_too_large_to_store_is_a_miss(tmp_path, monkeypatch):
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.getlimit(sqlite3.SQLITE_LIMIT_LENGTH) > cache._LARGEST
    monkeypatch.setattr(cache, "_LARGEST", 4)
    store = cache.Cache(tmp_path)
    store.put({("step", "small"): b"1234", ("step", "large"): b"12345"})
    assert store.get("step", ["small", "large"]) == {"small": b"1234"}
