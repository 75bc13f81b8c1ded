"""What each shipped config makes of the samples, so that no change moves a score unnoticed.

After a change that is meant to move them, record them again and say why in the commit:

    python -m tests.systems.test_pinned CONFIG...
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import pytest

from rte_cli import api
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config, shipped_configs
from rte_cli.core.errors import Unavailable
from rte_cli.metrics.neural.contextual import Contextual
from rte_cli.metrics.neural.inference import Inference
from rte_cli.resources.checkpoints import Checkpoint
from rte_cli.runs.format import Run
from tests.report.properties import faults

PINNED = Path(__file__).with_name("pinned")


def scores(name, folder):
    """A line for each test pair. A config with no decision gives its alignments' scores."""
    config = build_config(read_config(name))
    sample = "sample-zh" if config.settings.language == "zh-hans" else "sample-en"
    data = {"train": f"{sample}/dev", "test": f"{sample}/test", "out": folder}
    neural = [each for each in config.system.active() if isinstance(each, Inference | Contextual)]
    # Only float32 is alike on every processor.
    data["settings"] = {f"metrics.{each.label}.precision": "float32" for each in neural}
    if config.system.decision:
        return [[p.id, p.label, p.score] for p in api.run(name, **data).predictions]
    links = api.run(name, "align", **data | {"train": "msr-sample.txt"}).alignments
    return [[each.id, each.group, each.score] for each in links if each.split == "test"]


def use_test_data(patch, folder):
    """The licensed lexicons, and the first pairs of a corpus with gold links."""
    patch.chdir(folder)
    if data := os.environ.get("RTE_TEST_DATA"):
        patch.setenv("RTE_LEXICONS", str(Path(data, "lexicons")))
        lines = Path(data, "corpora/msr-rte2/dev.txt").read_bytes().splitlines(keepends=True)
        Path("msr-sample.txt").write_bytes(b"".join(lines[:90]))


@pytest.mark.parametrize("name", shipped_configs())
def test_its_scores_are_the_recorded_ones_and_its_accounts_are_true(name, tmp_path, monkeypatch):
    use_test_data(monkeypatch, tmp_path)
    system = build_config(read_config(name)).system
    needed = [resource for each in system.active() for resource in each.own_resources()]
    if any(isinstance(each, Checkpoint) for each in needed) and "RTE_TEST_NEURAL" not in os.environ:
        pytest.skip("RTE_TEST_NEURAL is not set, and the model takes minutes to fetch and run")
    if not system.decision and not Path("msr-sample.txt").exists():
        pytest.skip("RTE_TEST_DATA is not set")
    try:
        found = scores(name, tmp_path / "run")
    except Unavailable as error:
        pytest.skip(str(error))
    recorded = list(map(json.loads, (PINNED / f"{name}.jsonl").read_text().splitlines()))
    assert [row[:2] for row in found] == [row[:2] for row in recorded]
    assert [row[2] for row in found] == pytest.approx([row[2] for row in recorded], abs=1e-3)
    assert not system.decision or faults(Run(tmp_path / "run")) == []


if __name__ == "__main__":
    for name in sys.argv[1:] or shipped_configs():
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            use_test_data(patch, folder)
            lines = [json.dumps(row) + "\n" for row in scores(name, Path(folder, "run"))]
        (PINNED / f"{name}.jsonl").write_text("".join(lines))
