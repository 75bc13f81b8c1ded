"""With three labels. `tests/systems/test_pinned.py` checks every system with its own."""

import pytest

from rte_cli import api
from tests.report.properties import faults


@pytest.mark.parametrize(
    ("config", "sample"),
    [
        ("classic", "sample-en"),
        ("multi-align", "sample-en"),
        ("dependency-fit-two-step", "sample-en"),
        ("classic-zh", "sample-zh"),
    ],
)
def test_accounts_of_three_labels_are_true_and_on_their_side(config, sample, tmp_path):
    run = api.run(config, train=f"{sample}/dev", cv=2, settings={"labels": 3}, out=tmp_path, jobs=1)
    assert faults(run) == []
