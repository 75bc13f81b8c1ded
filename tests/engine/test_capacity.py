from types import SimpleNamespace

import pytest

from rte_cli.core.errors import RteError
from rte_cli.engine import capacity
from rte_cli.engine.capacity import asked_jobs, memory_left_in_groups, room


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
    ("free", "limits", "expected"), [(99, [], 8), (5, [], 3), (99, [50, 3], 2), (99, [-1], 1)]
)
def test_memory_bounds_the_processes(monkeypatch, free, limits, expected):
    monkeypatch.setattr("joblib.cpu_count", lambda: 8)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=free * 10**9))
    monkeypatch.setattr("psutil.Process.memory_info", lambda _: SimpleNamespace(rss=2 * 10**9))
    monkeypatch.setattr(capacity, "memory_left_in_groups", lambda: [n * 10**9 for n in limits])
    assert room() == expected


def test_limits_of_both_versions_of_control_groups_and_of_outer_groups(tmp_path):
    files = {
        "proc/self/cgroup": "5:cpu:/other\n4:memory:/docker/unseen\n0::/job/step\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": "500\n",
        "sys/fs/cgroup/memory/memory.stat": "total_cache 400\ntotal_rss 20\n",
        "sys/fs/cgroup/job/memory.max": "1000\n",
        "sys/fs/cgroup/job/memory.stat": "anon 300\nfile 650\n",
        "sys/fs/cgroup/job/step/memory.max": "max\n",
        "sys/fs/cgroup/job/step/memory.stat": "anon 100\n",
    }
    assert not list(memory_left_in_groups(tmp_path))
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(memory_left_in_groups(tmp_path)) == [480, 700]
