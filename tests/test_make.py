import re
import shutil
import subprocess

import pytest

from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config, shipped_configs
from tests.experiments import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def make(*arguments):
    done = subprocess.run(["make", *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def is_neural(name):
    modules = (type(each).__module__ for each in build_config(read_config(name)).components())
    return any(re.search(r"\.(neural|llm)\.", module) for module in modules)


@pytest.mark.parametrize(("target", "neural"), [("ablations", False), ("ablations-neural", True)])
def test_each_ablation_is_under_the_right_target_and_in_its_summary(target, neural):
    ablated = [n for n, path in shipped_configs().items() if b"\nablate:" in path.read_bytes()]
    expected = {name for name in ablated if is_neural(name) == neural}
    commands = make("--dry-run", target)
    assert set(re.findall(r"rte ablate (\S+)", commands)) == expected
    assert set(re.search(r"rte ablations (.*) --out", commands)[1].split()) == expected


def test_help_lists_every_target():
    phony = re.findall(r"^\.PHONY: ([a-z].*)", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"^make (\S+)", make("help"), re.MULTILINE)) == set(
        " ".join(phony).split()
    )
