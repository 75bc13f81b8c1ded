"""On trees written by hand, so that the sizes do not depend on a parser."""

from itertools import pairwise

import pytest

from rte_cli.align.base import Aligner
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.views.base import Enricher
from rte_cli.views.predicates import arguments
from tests.documents import document, problem

VIEWS = ["words", "entities", {"type": "predicates", "nominalisations": False}]
SELLS = "ann///2/nsubj sell//VERB cars///2/obj"


def lists(size):
    """`s0, s1... sell o0, o1... in p0, p1...`"""
    words = ["sell//VERB"]
    for letter, relation in (("s", "nsubj"), ("o", "obj"), ("p", "obl")):
        first = len(words) + 1
        words += [f"{letter}0///1/{relation}"]
        words += [f"{letter}{n}///{first}/conj" for n in range(1, size)]
    return " ".join([*words, f"in//ADP/{first}/case"])


def statements(words, **options):
    doc = document(words, views=[*VIEWS, {"type": "statements", **options}])
    return doc, doc.views["statements"].constituents


def prove(text, hypothesis, **options):
    aligner = Aligner.model_validate({"type": "proof", "metric": "lexical", **options})
    return aligner.align(problem(*(document(w, views=VIEWS) for w in (text, hypothesis)), "words"))


def derived(text, wanted, **options):
    doc = document(text, views=VIEWS)
    wanted = {at for at, token in enumerate(doc.tokens) if token.text in wanted}
    search = Enricher.model_validate({"type": "statements", **options})
    return [s for level in search.levels(Discourse(doc, doc, "en", wanted, False)) for s in level]


def test_as_a_view_statements_stand_on_the_original_tokens():
    doc, found = statements(f"{SELLS} and//CCONJ/5/cc boats///3/conj")
    objects = [doc.tokens[a.head].text for s in found for a in arguments(s) if a.role == "object"]
    assert (objects, {doc.surface(each) for each in found}) == (["cars", "boats"], {"sell"})
    assert [name for name, _ in found[1].attributes["steps"]] == ["clause", "conjunction"]


def test_lists_of_fifty_are_cut_at_the_limit_and_alike_each_time():
    found = statements(lists(50), limit=300)[1]
    assert len(found) == 1 + 300
    assert found == statements(lists(50), limit=300)[1]


def test_operators_expand_only_what_bears_on_the_other_member():
    assert len(derived(lists(50), {"sell", "s49", "o49"})) == 4
    assert derived(lists(50), set()) == []
    last = "s49///2/nsubj sell//VERB o49///2/obj"
    assert prove(lists(50), last).features["plausible"] == 1


def test_a_hypothesis_that_is_a_list_of_fifty_is_proved():
    assert prove(lists(50), lists(50)).features["plausible"] == 1


@pytest.fixture
def rules(tmp_path):
    def write(*lines):
        (tmp_path / "my.rules").write_text("\n".join(lines))
        return str(tmp_path / "my.rules")

    return write


def test_rules_that_feed_each_other_stop_when_nothing_is_new(rules):
    file = rules(
        "sell(subject=X, object=Y) => vend(subject=Y, object=X)",
        "vend(subject=X, object=Y) => sell(subject=X, object=Y)",
    )
    assert len(statements(SELLS, file=file, depth=20)[1]) == 4


def test_rules_chain_up_to_the_depth(rules):
    verbs = ["sell", "vend", "peddle", "hawk"]
    file = rules(*(f"{a}(object=X) => {b}(object=X)" for a, b in pairwise(verbs)))
    for depth in range(4):
        found = statements(SELLS, file=file, depth=depth)[1]
        assert [each.value for each in found] == verbs[: depth + 1]


def test_a_rule_over_the_tree_binds_subtrees(rules):
    file = rules("Y(appos=home(of=X)) => locate(object=X, in=Y)")
    words = "Ely home///1/appos of//ADP/5/case old/old/ADJ/5/amod mills///2/nmod"
    doc, found = statements(words, file=file, operators=[])
    filled = {a.role: [doc.tokens[t].text for t in a.tokens] for a in arguments(found[0])}
    assert filled == {"object": ["old", "mills"], "prep:in": ["Ely"]}


@pytest.mark.parametrize(("arrow", "proved"), [("=>", 0), ("<=>", 1)])
def test_only_an_equivalence_rewrites_a_hypothesis_or_a_denial(rules, arrow, proved):
    file = rules(f"sell(subject=X, object=Y) {arrow} vend(subject=X, object=Y)")
    vends, never = SELLS.replace("sell", "vend"), " not//PART/2/advmod"
    assert prove(SELLS, vends, file=file).features["plausible"] == 1
    assert prove(vends, SELLS, file=file).features["plausible"] == proved
    assert prove(SELLS + never, vends + never, file=file).features["plausible"] == proved
