import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.resources.nltk_data import NltkData


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.setattr(NltkData, "fill", lambda _, folder: (folder / "a").write_bytes(bytes(2000)))


def rte(*arguments):
    return CliRunner().invoke(main, ["resources", *arguments])


def states():
    return {words[0]: words[1:] for line in rte().stdout.splitlines() if (words := line.split())}


def test_listing_shows_the_folders_and_fetches_nothing(home):
    listed = states()
    assert listed["index/lin"] == listed["spacy/en_core_web_md"] == ["to", "fetch"]
    assert listed["RTE_HOME"][0] == str(home)
    assert {"RTE_CACHE", "RTE_CORPORA", "RTE_LEXICONS"} < listed.keys()
    assert not home.exists()


def test_what_is_fetched_is_listed_with_its_size():
    assert rte("fetch", "nltk/rte").exit_code == 0
    assert states()["nltk/rte"] == ["here", "2.1", "kB"]


def test_an_index_of_an_earlier_version_is_called_outdated(home):
    (home / "index").mkdir(parents=True)
    NltkData("rte").path().rename(home / "index/lin-0123456789ab")
    assert states()["index/lin-0123456789ab"][0] == "outdated"


def test_a_misspelt_name_stops_all_fetching(home):
    result = rte("fetch", "nltk/rte", "nltk/wordnett")
    assert result.exit_code == 1
    assert "Did you mean 'nltk/wordnet'?" in result.stderr
    assert not home.exists()
