"""The page of a real run says what `rte explain` says."""

from rte_cli import api
from rte_cli.report.account import Narrator
from tests.report.conftest import texts
from tests.stored_runs import explained


def test_the_page_gives_the_sentences_the_meanings_and_the_rules(tab, tmp_path):
    run = api.run("lea", train="sample-en/dev", cv=3, out=tmp_path / "run", jobs=1)
    narrator = Narrator.of(run)
    by_rule = {"decided by" in each.pair.meta: each for each in explained(run, "train")}
    assert by_rule.keys() == {True, False}
    for explanation in by_rule.values():
        tab.goto(f"{(run.folder / 'report.html').as_uri()}#pair={explanation.pair.id}")
        account = narrator.account(explanation)
        assert account.sections
        assert texts(tab, ".reasons h4") == [each.title for each in account.sections]
        assert texts(tab, ".reasons li") == [r.text for e in account.sections for r in e.reasons]
        assert account.decided_by in tab.text_content(".cause")
        assert tab.text_content(".cause").endswith(account.score)
        meanings = texts(tab, ".features td:last-child")
        assert meanings == [narrator.meaning(name) for name in explanation.pair.features]
        assert all(meanings)
    tab.click(".features summary")
    tab.click("#list button:not([aria-current])")
    assert not tab.is_visible(".features table")
    card = tab.text_content("#decider")
    assert "veto" in card
    assert "Each of the 3 folds" in card
