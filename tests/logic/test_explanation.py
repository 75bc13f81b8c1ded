from click.testing import CliRunner

from rte_cli.cli.main import main


def test_formulas_are_shown_only_with_verbose(lab):
    pair = ["--text", "All dogs bark. Fido is a dog.", "--hypothesis", "Fido barks."]
    short, full = (
        CliRunner().invoke(main, ["explain", "logic", *pair, *more]).stdout
        for more in ([], ["--verbose"])
    )
    assert "sentence: All dogs bark" in short
    assert "∀" not in short
    assert "∀" in full
