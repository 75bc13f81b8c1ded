from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path

from rte_cli.align.exact import Exact
from rte_cli.align.greedy import Greedy
from rte_cli.align.group import Group
from rte_cli.core.alignment import Match, Problem
from tests.documents import document, problem

SCORES = [1.0, 0.9, 0.6, 0.3, -0.5, -0.9]


@st.composite
def cases(draw):
    heads = [draw(st.integers(0, i)) for i in range(draw(st.integers(1, 8)))]
    text = document(" ".join(f"t//NOUN/{head}" for head in heads))
    hypothesis = document("h " * draw(st.integers(1, 5)))

    def constituents(doc):
        tokens = st.sets(st.integers(0, len(doc.tokens) - 1), min_size=1, max_size=3)
        drawn = draw(st.lists(tokens, min_size=1, max_size=5))
        return [doc.constituent("words", each, "NOUN", "x") for each in drawn]

    sources, targets = constituents(text), constituents(hypothesis)
    keys = st.tuples(st.integers(0, len(sources) - 1), st.integers(0, len(targets) - 1))
    scores = draw(st.dictionaries(keys, st.sampled_from(SCORES), max_size=9))
    edges = {key: Match(score, "") for key, score in scores.items()}
    return Problem(text, hypothesis, sources, targets), edges


def stands_on(constituent):
    tokens = list(constituent.tokens)
    return tokens if tokens == list(range(tokens[0], tokens[-1] + 1)) else [constituent.head]


def distances(text, kind):
    size = len(text.tokens)
    if kind == "tokens":
        return [[abs(a - b) for b in range(size)] for a in range(size)]
    graph = [[int(t.head % (size + 1) == b) for b in range(size + 1)] for t in text.tokens]
    return shortest_path(np.array([*graph, [0] * (size + 1)]), directed=False)


def objective(links, locality, distance):
    """Equation 1.1 before its division, for (source, target, score); None if targets overlap."""
    covered = [token for _, target, _ in links for token in stands_on(target)]
    if len(covered) > len(set(covered)):
        return None
    ordered = sorted(links, key=lambda link: stands_on(link[1]))
    apart = sum(
        min(distance[a][b] for a in stands_on(first[0]) for b in stands_on(second[0]))
        for first, second in pairwise(ordered)
    )
    return sum(abs(score) * len(stands_on(h)) for _, h, score in links) - locality * apart


def chosen(alignment):
    return [(link.text, link.hypothesis, link.score) for link in alignment.links if link.text]


@settings(max_examples=300)
@given(cases(), st.sampled_from([0, 0.01, 0.2, 1]), st.sampled_from(["tokens", "tree"]))
def test_exact_equals_brute_force(case, locality, kind):
    posed, edges = case
    distance = distances(posed.text, kind)
    links = [(posed.sources[i], posed.targets[j], m.score) for (i, j), m in edges.items()]
    subsets = (each for size in range(6) for each in combinations(links, size))
    best = max(filter(None, (objective(each, locality, distance) for each in subsets)), default=0)

    found = Exact(metric="lexical", locality=locality, distance=kind).choose(posed, edges)

    assert objective(chosen(found), locality, distance) == pytest.approx(best)
    lost_to_sign = 2 * sum(s * len(stands_on(h)) for _, h, s in chosen(found) if s < 0)
    size = len({token for target in posed.targets for token in stands_on(target)})
    assert found.score == pytest.approx((best + lost_to_sign) / size)


@given(cases())
def test_greedy_never_overlaps_and_never_beats_exact(case):
    posed, edges = case
    distance = distances(posed.text, "tokens")
    greedy, exact = (
        objective(chosen(aligner.choose(posed, edges)), 0, distance)
        for aligner in (Greedy(metric="lexical"), Exact(metric="lexical", locality=0))
    )
    assert greedy <= exact + 1e-9


@pytest.mark.parametrize("aligner", [Greedy, Exact])
def test_a_negative_link_wins_by_magnitude_but_loses_a_tie(aligner):
    posed = problem(*(document(words, views=["words"]) for words in ("fall climb", "rise")))

    def score(positive):
        edges = {(0, 0): Match(-0.7, ""), (1, 0): Match(positive, "")}
        return aligner(metric="lexical").choose(posed, edges).score

    assert (score(0.3), score(0.7)) == (-0.7, 0.7)


def test_locality_picks_the_nearer_of_two_mentions():
    text = document("mayor spoke yesterday loudly mayor resigned", views=["words"])
    posed = problem(text, document("mayor resigned", views=["words"]))
    alignment = Exact(metric="lexical").align(posed)
    assert [link.text.tokens for link in alignment.links] == [(4,), (5,)]


def test_an_idiom_counts_for_each_of_its_tokens():
    views = ["words", "idioms"]
    text = document("Ann died/die/VERB", views=views)
    hypothesis = document("Ann kicked/kick/VERB the/the/DET bucket sadly/sadly/ADV", views=views)
    (alignment,) = Group(views=views, metric="lexical").run([Problem(text, hypothesis)])
    assert alignment.score == pytest.approx(4 / 5)
    assert [link.hypothesis.value for link in alignment.links if not link.text] == ["sadly"]


def test_a_reversed_group_explains_the_text_and_keeps_the_ends_in_place():
    text, hypothesis = (document(w, views=["words"]) for w in ("red barn door", "barn"))
    group = Group(views=["words"], metric="lexical", reverse=True)
    (alignment,) = group.run([Problem(text, hypothesis)])
    assert [(k.text.value, bool(k.hypothesis)) for k in alignment.links] == [
        ("red", False),
        ("barn", True),
        ("door", False),
    ]
    assert alignment.features["unmatched"] == 2
    assert alignment.features["coverage"] == pytest.approx(1 / 3)
