from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.report.components import classes, config_entries, entry_of, reference_page
from tests.experiments import ROOT


def printed(*arguments):
    return CliRunner().invoke(main, ["components", *arguments], catch_exceptions=False).stdout


def test_the_reference_page_is_current():
    shipped = [entry_of(each) for each in classes() if each.__module__.startswith("rte_cli.")]
    page = (ROOT / "docs/reference/components.md").read_text(encoding="utf-8")
    assert page == reference_page(shipped), "run the command that the page names"


def test_the_list_has_one_line_for_each():
    entries = [*map(entry_of, classes()), *config_entries()]
    lines = [line for line in printed().splitlines() if line.startswith("  ")]
    assert [line.split()[0] for line in lines] == [each.name for each in entries]


def test_one_component_is_shown_with_its_options_and_features():
    shown = " ".join(printed("meta").split())
    assert 'column The column, or the attribute in XML. Default: "task"' in shown
    assert "* 1 if the pair's COLUMN is NAME" in shown


def test_a_config_is_shown_with_the_features_that_it_gives():
    assert "lexical.matched the number of positive links" in " ".join(printed("boli").split())


def test_options_that_two_components_share_are_listed_once():
    names = ("wordnet.antonym", "wordnet.synonym")
    page = reference_page(entry_of(each) for each in classes() if each.name in names)
    assert page.count("| `senses` |") == page.count("Languages: en") == 1
    assert page.count("`score`") == 2
    assert "`senses` and `usual` are as for [`wordnet.antonym`](#wordnetantonym)." in page
