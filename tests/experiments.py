"""A small experiment on the samples, run in this process or in another."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import yaml

from tests import toys  # noqa: F401

ROOT = Path(__file__).parent.parent
CONFIG = {
    "data": {"train": "sample-en/dev", "test": "sample-en/test"},
    "annotator": "toy_split",
    "views": ["words", "characters"],
    "metrics": {"same": {"type": "toy_same"}},
    "groups": {
        "lexical": {"views": ["words"], "metric": "same"},
        "back": {"views": ["words"], "metric": "same", "reverse": True},
    },
    "decision": {"type": "toy_cut", "feature": "lexical.score"},
    "ablate": {"without": ["group:back"]},
}


def write_config(folder, name="toy.yaml", **changes):
    path = Path(folder, name)
    path.write_text(yaml.safe_dump(CONFIG | changes, sort_keys=False))
    return path


def write_pairs(path, pairs):
    keys = ("id", "text", "hypothesis", "label")
    lines = [json.dumps(dict(zip(keys, pair, strict=True))) for pair in pairs]
    Path(path).write_text("\n".join(lines))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def plugin_path(folder):
    """A PYTHONPATH on which the toys are an installed plugin."""
    info = Path(folder, "site", "toys-1.dist-info")
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[rte.components]\ntoys = tests.toys\n")
    return os.pathsep.join([str(info.parent), str(ROOT)])


def heed_ctrl_c():
    """A shell's background job ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(folder, *arguments, env=(), preexec_fn=heed_ctrl_c):
    return subprocess.Popen(
        [sys.executable, "-m", "rte_cli", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": plugin_path(folder)} | dict(env),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=preexec_fn,
    )


def finish(process):
    out, err = process.communicate(timeout=600)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def rte(folder, *arguments, **options):
    return finish(start(folder, *arguments, **options))
