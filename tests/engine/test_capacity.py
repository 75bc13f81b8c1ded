from types import SimpleNamespace

import pytest

from rte_cli.core.errors import RteError
from rte_cli.engine import capacity
from rte_cli.engine.capacity import asked_jobs, room


@pytest.mark.parametrize(
    ("jobs", "variable", "make", "expected"),
    [
        (None, "", "", None),
        (None, "", "s -j1", None),
        (None, "", " -j", 1),
        (None, "", "s -j12 --jobserver-auth=3,4", 1),
        (None, "3", " -j", 3),
        (4, "3", " -j", 4),
    ],
)
def test_who_chooses_the_number_of_jobs(monkeypatch, jobs, variable, make, expected):
    monkeypatch.setenv("RTE_JOBS", variable)
    monkeypatch.setenv("MAKEFLAGS", make)
    assert asked_jobs(jobs) == expected


@pytest.mark.parametrize(("jobs", "named"), [(None, "RTE_JOBS"), (0, "jobs"), (-1, "jobs")])
def test_a_bad_number_is_refused(monkeypatch, jobs, named):
    monkeypatch.setenv("RTE_JOBS", "many")
    with pytest.raises(RteError, match=f"^{named} is"):
        asked_jobs(jobs)


@pytest.mark.parametrize(
    ("free", "limit", "expected"), [(99, "max", 8), (5, "max", 5), (99, 4e9, 3), (99, 1e9, 1)]
)
def test_memory_bounds_the_processes(monkeypatch, tmp_path, free, limit, expected):
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=free * 10**9))
    monkeypatch.setattr("psutil.Process.memory_info", lambda _: SimpleNamespace(rss=10**8))
    monkeypatch.setattr(capacity, "_CONTAINER_LIMIT", tmp_path / "memory.max")
    (tmp_path / "memory.max").write_text(f"{limit if limit == 'max' else int(limit)}\n")
    assert room() == expected
