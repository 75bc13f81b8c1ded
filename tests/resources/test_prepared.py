import os

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.resources import prepared
from rte_cli.resources.checkpoints import HubCheckpoint, LocalCheckpoint

HUB, LOCAL = HubCheckpoint("owner/name@abc"), LocalCheckpoint("folder")


@pytest.fixture(autouse=True)
def home(lab, monkeypatch):
    (lab / "home").mkdir()
    monkeypatch.setenv("RTE_HOME", str(lab / "home"))
    return lab / "home"


def made(checkpoint, number, **options):
    def make(folder):
        (folder / "graph").write_text("made")

    folder = prepared.Prepared(checkpoint, "classifier", f"{number:x}" * 32, make, **options).path()
    os.utime(folder, (number, number))
    return folder


def test_a_hub_models_folder_is_at_home_and_outlives_the_cache(lab, home):
    kept, *others = made(HUB, 1), made(HUB, 2, passing=True), made(LOCAL, 3)
    assert home in kept.parents
    assert sorted(prepared.in_cache()) == others
    assert CliRunner().invoke(main, ["cache", "clear"]).exit_code == 0
    assert [each.exists() for each in (kept, *others)] == [True, False, False]


@pytest.mark.parametrize(("checkpoint", "kept"), [(HUB, 2), (LOCAL, 4)])
def test_only_the_latest_are_kept(checkpoint, kept):
    other = made(HubCheckpoint("owner/other"), 0)
    folders = [made(checkpoint, number) for number in range(1, 7)]
    assert [each for each in folders if each.exists()] == folders[-kept:]
    assert other.exists()


def test_a_home_that_is_read_only_serves_what_it_has_and_the_cache_the_rest(lab, monkeypatch):
    there = made(HUB, 1)
    monkeypatch.setattr(prepared.os, "access", lambda *_: False)
    assert made(HUB, 1) == there
    assert lab / "cache" in made(HUB, 2).parents
