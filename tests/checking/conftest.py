import json
import re

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.core.alignment import Match
from rte_cli.core.errors import TooLong
from rte_cli.metrics.base import Metric

CONFIG = """
extends: faithfulness
groups:
  claims: {metric: toy_reader, aligner: {scoring: {benefit: 0, name_cost: 0, word_cost: 0}}}
metrics: null
"""
read = []


class Reader(Metric):
    """Entails where the premise has all the words, and contradicts where it also has a "not"."""

    name = "toy_reader"

    def compare(self, source, target, problem):
        if "endless" in target.value:
            raise TooLong("too long")
        read.append((source.value, target.value))
        have, want = (set(re.findall(r"\w+", each.value.lower())) for each in (source, target))
        holds, opposed = want - {"not"} <= have, ("not" in have) != ("not" in want)
        shares = {
            "entailment": float(holds and not opposed),
            "contradiction": float(holds and opposed),
        }
        return Match(0.5, "by its words", attributes=shares)


@pytest.fixture
def rte(lab):
    (lab / "toy.yaml").write_text(CONFIG)
    read.clear()
    return lambda *words: CliRunner().invoke(main, words, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
