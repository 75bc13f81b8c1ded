"""What a user sees of a proof: the figures, `rte explain` and the reports."""

import json

from click.testing import CliRunner

from rte_cli.cli.main import main
from tests.experiments import write_pairs

PAIRS = [
    ("1", "Ann sold the farm to Bob.", "Bob bought the farm.", "entailment"),
    ("2", "Ann Lee, a poet, lives here.", "Ann Lee is a poet.", "unknown"),
    ("3", "The team failed to win the cup.", "The team won the cup.", "contradiction"),
    ("4", "Bob denied that Ann sold the farm.", "Ann sold the farm.", "unknown"),
]


def rte(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.output


def test_three_way_slim_reports_its_stages_and_shows_its_steps(lab):
    write_pairs(lab / "p.jsonl", PAIRS)
    data = "--train", "p.jsonl", "--test", "p.jsonl", "--jobs", "1"
    heeded = "--set", "decision.implausible=proof.implausible"
    rte("evaluate", "slim", *data, *heeded, "--set", "labels=3", "--out", "run")
    stages = json.loads((lab / "run/metrics.json").read_text())["breakdowns"]["decided by"]
    assert {name: (each["pairs"], each["accuracy"]) for name, each in stages.items()} == {
        "plausible": (2, 0.5),
        "implausible": (1, 1),
        "back-off": (1, 1),
    }
    assert "a refutation under assumptions" in (lab / "run/report.md").read_text()
    page = (lab / "run/report.html").read_text()
    for pair, shown in (("1", "text: buy(subject=Bob, object=the farm"), ("4", "uncovered: Ann")):
        assert shown in rte("explain", "run", "--pair", pair)
        assert shown in page
