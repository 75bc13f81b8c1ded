import subprocess
import sys

from tests.experiments import ROOT

SCRIPT = """
from rte_cli.core.registry import components
print("exact" in components("aligner", "greedy"), "exact" in components("aligner", "no such"))
"""


def test_only_an_unknown_name_makes_it_import_every_component():
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"]
