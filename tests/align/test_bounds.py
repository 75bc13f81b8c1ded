"""No pair is too long or too repetitive. Bounds are lowered here, so that small pairs meet them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.align.base import Aligner
from rte_cli.align.dependency import matching
from rte_cli.align.edit import zhang_shasha
from rte_cli.align.tiling import tiles
from rte_cli.linguistics import distance
from rte_cli.metrics import predicate, shortlist
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.slim import comparator
from rte_cli.semantics import analysis
from rte_cli.semantics.stance import stance
from rte_cli.views import coreference
from tests.documents import document, problem

VIEWS = ["words", "entities", {"type": "predicates", "nominalisations": False}, "statements"]


def fan(size, word="dog"):
    return " ".join([word, *[f"{word}///1/compound"] * (size - 1)])


def chain(size, word="dog"):
    return " ".join([word, *(f"{word}///{at}/compound" for at in range(1, size))])


def sentences(size):
    """Ann0 sells cars, Ann1 sells cars..."""
    return " ".join(
        f"ann{n}///{3 * n + 2}/nsubj sell//VERB cars///{3 * n + 2}/obj" for n in range(size)
    )


def pair(text, hypothesis, *views):
    return problem(
        *(document(each, views=VIEWS) for each in (text, hypothesis)), *views or ["words"]
    )


def align(kind, posed, metric="lexical", **options):
    return Aligner.model_validate({"type": kind, "metric": metric, **options}).align(posed)


def limits(alignment):
    return [step.detail for step in alignment.steps if step.name == "limit"]


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


values = st.lists(st.sampled_from("bcefgh"), min_size=1, max_size=30)


@given(values, values, st.integers(1, 200))
def test_each_target_is_in_one_block_with_its_like_and_the_blocks_keep_to_the_bound(
    have, want, most
):
    posed = problem(*(document(" ".join(each), views=["words"]) for each in (have, want)))
    found = list(shortlist.blocks(posed.sources, posed.targets, most))
    assert [j for _, columns in found for j in columns] == list(range(len(want)))
    assert sum(len(rows) * len(columns) for rows, columns in found) <= max(most, len(want))
    for rows, columns in found:
        assert {want[j] for j in columns} & set(have) <= {have[i] for i in rows}


def test_an_ordinary_pair_has_all_its_matches():
    posed, metric = pair(sentences(30), sentences(5)), Metric.model_validate("lexical")
    found = shortlist.bounded_edges(metric, posed)
    assert (found, shortlist.caveats(found)) == (metric.edges(posed), ())


@pytest.mark.parametrize("bound", ["MOST_COMPARISONS", "MOST_MATCHES"])
@pytest.mark.parametrize("kind", ["greedy", "exact", "cohesive", "triples", "fitness"])
def test_with_fewer_matches_every_word_is_still_linked_and_a_step_says_so(kind, bound, monkeypatch):
    posed = pair(fan(40), fan(10))
    assert limits(align(kind, posed)) == []
    monkeypatch.setattr(shortlist, bound, 50)
    assert len(shortlist.bounded_edges(Metric.model_validate("lexical"), posed)) == 50
    found = align(kind, posed)
    assert all(link.score > 0 for link in found.links)
    assert len(limits(found)) == 1


@pytest.mark.parametrize("shape", [fan, chain])
def test_tree_matching_weighs_a_bounded_number_of_candidates(shape, monkeypatch):
    monkeypatch.setattr(matching, "MOST_CANDIDATES", 2000)
    calls = count_calls(monkeypatch, matching, "_rule")
    found = align("triples", pair(shape(400), shape(40)))
    assert 0 < len(calls) <= 2 * 2000
    assert found.score > 0.8
    assert "no word had over 7 matches" in limits(found)[0]


@pytest.mark.parametrize(("kind", "options"), [("cohesive", {}), ("exact", {"distance": "tree"})])
def test_distances_are_measured_nearby_only(kind, options, monkeypatch):
    monkeypatch.setattr(distance, "MOST_STEPS", 600)
    calls = count_calls(monkeypatch, distance, "heappush")
    found = align(kind, pair(chain(100), chain(20)), **options)
    assert 0 < len(calls) <= 2 * 600
    assert all(link.score > 0 for link in found.links)
    assert "distances" in limits(found)[0]


@pytest.mark.parametrize("shape", [fan, chain])
@pytest.mark.parametrize("kind", ["tree_edit", "sequence_edit"])
def test_a_bounded_edit_script_fills_few_cells_and_is_no_cheaper(kind, shape, monkeypatch):
    posed = pair(shape(60), shape(20))
    exact = align(kind, posed, idf=False)
    monkeypatch.setattr(zhang_shasha, "MOST_CELLS", 300)
    calls = count_calls(monkeypatch, zhang_shasha._Search, "_forests")
    found = align(kind, posed, idf=False)
    assert sum(len(ours) * len(theirs) for _, ours, theirs in calls) <= 2 * 300
    assert 0 < found.score < exact.score == 1
    assert (len(limits(exact)), len(limits(found))) == (0, 1)


@pytest.mark.parametrize("unit", ["a", "ab", "abcde"])
def test_a_bounded_tiling_still_covers_a_repetition(unit, monkeypatch):
    text, hypothesis = unit * 300, unit * 20
    monkeypatch.setattr(tiles, "MOST_CELLS", 400)
    assert len(list(tiles._runs(text, hypothesis))) <= 400
    assert [tile.hypothesis for tile in tiles.tiles(text, hypothesis)] == [range(len(hypothesis))]
    assert not tiles.is_exact(text, hypothesis)


def test_the_predicate_metric_keeps_to_its_steps(monkeypatch):
    monkeypatch.setattr(predicate, "MOST_STEPS", 121 * 10)  # two of these predicates take 11 * 11
    calls = count_calls(monkeypatch, predicate.Predicate, "_match")
    metric = {"type": "predicate", "terms": "lexical"}
    found = align("greedy", pair(sentences(30), sentences(5), "predicates"), metric)
    assert (len(calls), len(limits(found))) == (10, 1)


@pytest.mark.parametrize("kind", ["proof", "closest"])
@pytest.mark.parametrize(("bound", "most"), [("MOST_PAIRS", 4), ("MOST_STEPS", 400)])
def test_few_statements_are_compared(kind, bound, most, monkeypatch):
    monkeypatch.setattr(comparator, bound, most)
    calls = count_calls(monkeypatch, comparator.Comparator, "compare")
    hypothesis = "bo///2/nsubj sell//VERB cars///2/obj"
    found = align(kind, pair(sentences(30), hypothesis, "words", "statements"))
    assert len(calls) == 4
    assert limits(found) == ["the pair is long, so not all its statements were compared"]


def test_a_search_says_where_matches_were_left_out(monkeypatch):
    monkeypatch.setattr(shortlist, "MOST_COMPARISONS", 60)
    found = align("proof", pair(sentences(30), sentences(1)))
    assert found.features["plausible"] and limits(found)


@pytest.mark.parametrize("size", [100, 1000])
def test_nothing_is_asserted_of_a_clause_under_very_many_others(size):
    words = " ".join([*(f"manage//VERB/{at + 2}/xcomp" for at in range(size)), "manage//VERB"])
    doc = document(words, views=VIEWS)
    assert len(doc.views["predicates"].constituents) <= analysis.DEEPEST
    assert stance(doc, 0).factivity == "uncertain"


def test_an_antecedent_is_looked_for_among_the_last_mentions(monkeypatch):
    monkeypatch.setattr(coreference, "MOST_MENTIONS", 3)
    for nouns, links in ((2, 1), (3, 0)):
        words = f"Ann//PROPN and//CCONJ {'cat ' * nouns} Ann//PROPN"
        assert (
            len(document(words, views=["coreference"]).views["coreference"].constituents) == links
        )


def test_nothing_follows_from_a_run_on_sentence():
    for adverbs, plausible in ((3, 1), (analysis.LONGEST, 0)):
        text = sentences(1) + " today//NOUN/2/obl" * adverbs
        assert align("proof", pair(text, sentences(1))).features["plausible"] == plausible
