"""The wheel and the example plugin, built and then used from outside the checkout."""

import json
import subprocess
import sys
import zipfile

from tests.experiments import ROOT, rte


def test_a_wheel_runs_in_an_empty_folder_with_a_metric_from_another_package(lab):
    site = lab / "installed"
    for project in (ROOT, ROOT / "examples/prefix-metric"):
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", lab / "wheels"]
        subprocess.run(build, cwd=project, check=True, capture_output=True)
    for wheel in (lab / "wheels").iterdir():
        zipfile.ZipFile(wheel).extractall(site)
    pair = {"text": "The invention of radar.", "hypothesis": "Radar was invented.", "label": "yes"}
    (lab / "pair.jsonl").write_text(json.dumps(pair))
    options = ["--train", "sample-en/dev", "--test", "pair.jsonl", "--set", "metrics.word=prefix"]

    done = rte(lab, "evaluate", "boli", *options, "--out", "run", env={"PYTHONPATH": str(site)})

    assert done.returncode == 0, done.stderr
    assert json.loads((lab / "run/predictions.jsonl").read_text())["score"] == 1
    assert "both begin 'inven'" in (lab / "run/alignments.jsonl").read_text()
    data = [p for p in (ROOT / "rte_cli").rglob("*.*") if "__pycache__" not in p.parts]
    assert [path for path in data if not (site / path.relative_to(ROOT)).exists()] == []
    corpora = [folder.name for folder in (site / "rte_cli/shipped/corpora").iterdir()]
    assert sorted(corpora) == ["catalogue.yaml", "phenomena-en", "sample-en", "sample-zh"]
