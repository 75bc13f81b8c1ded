import pytest

from rte_cli.core.errors import RteError
from tests.documents import document


def found(words, view):
    doc = document(words, views=[view])
    return [(doc.surface(each), each.value) for each in next(iter(doc.views.values())).constituents]


def test_an_idiom_is_inflected_and_takes_any_possessor():
    words = "Ann made/make/VERB up her//PRON/5/nmod:poss mind"
    assert found(words, "idioms") == [("made up her mind", "decide")]
    assert found("Ann made/make/VERB up the mind", "idioms") == []


def test_hyphens_do_not_hide_an_idiom():
    assert found("well - known/know", "idioms") == [("well - known", "famous")]


def test_a_distant_particle():
    words = "called/call/VERB the//DET/3/det match//NOUN/1/obj off//ADP/1/compound:prt"
    assert found(words, "phrasal_verbs") == [
        ("called … off", "call off"),
        ("called … off", "cancel"),
    ]


def test_an_unlisted_phrasal_verb_is_itself():
    assert found("zone//VERB out//ADP/1/compound:prt", "phrasal_verbs") == [
        ("zone out", "zone out")
    ]


def test_a_preposition_is_a_particle_only_where_listed_so():
    assert found("go//VERB on//ADP/3/case foot//NOUN/1/obl", "phrasal_verbs") == []
    words = "look//VERB for//ADP/3/case keys//NOUN/1/obl"
    assert found(words, "phrasal_verbs")[-1] == ("look for", "seek")


@pytest.mark.parametrize(
    "content",
    [
        "hot potato\tproblem\tNOUN\ta note",
        "\ufeffPhrase;Replacement;Tag\r\n;;\r\nHot Potato;problem;noun\r\n",
        '# mine\n"hot potato", problem, NOUN,\n',
    ],
)
def test_a_file_adds_entries(tmp_path, content):
    (tmp_path / "more").write_text(content, encoding="utf-8")
    view = {"type": "idioms", "file": str(tmp_path / "more")}
    assert found("a hot potato", view) == [("hot potato", "problem")]


@pytest.mark.parametrize(
    "row", ["hot potato", "hot potato\tNOUN", "hot potato\tproblem\tthing", "hot potato\t\tNOUN"]
)
def test_a_bad_row_is_named(tmp_path, row):
    (tmp_path / "more").write_text(f"\n{row}")
    with pytest.raises(RteError, match="more, line 2"):
        found("a hot potato", {"type": "idioms", "file": str(tmp_path / "more")})
