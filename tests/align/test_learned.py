from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.align.base import Aligner
from rte_cli.align.learned import perceptron
from rte_cli.align.learned.candidates import candidates
from rte_cli.align.learned.link_traits import Traits
from rte_cli.core.component import Training
from rte_cli.core.pair import GoldLink, Pair
from rte_cli.evaluation.link_measures import measure_links
from rte_cli.views.base import Enricher
from tests.documents import document, problem

WORDS = [{"type": "words", "stopwords": True}]
sentences = st.lists(st.sampled_from(["cat", "cats", "dog", "the", "not"]), min_size=1, max_size=6)


def aligner(language="en", weights=perceptron.PRIOR, knowledge=()):
    metric = {"type": "lexical", "knowledge": knowledge}
    built = Aligner.model_validate({"type": "learned", "ontology": False, "metric": metric})
    return built.in_language(language).replace(state=weights and {"weights": weights})


def posed(text, hypothesis):
    return problem(document(text, views=WORDS), document(hypothesis, views=WORDS))


def options_of(posed):
    return candidates(posed, aligner().metric.edges(posed), Traits("en", (), False))


def joined(alignment):
    links = [link for link in alignment.links if link.text and link.hypothesis]
    return [(link.text.value, link.hypothesis.value) for link in links]


@given(sentences, sentences, st.randoms())
def test_decoding_uses_each_token_once_and_leaves_no_good_link(text, hypothesis, random):
    options = options_of(posed(" ".join(text), " ".join(hypothesis)))
    values = [random.uniform(-1, 1) for _ in options]
    chosen = perceptron.decode(options, values, whole=True)
    owner = {}
    for side, words in (("text", text), ("hypothesis", hypothesis)):
        owned = [(t, at) for at in chosen if (e := getattr(options[at], side)) for t in e.tokens]
        assert sorted(token for token, _ in owned) == list(range(len(words)))
        owner[side] = dict(owned)
    for option, value in zip(options, values, strict=True):
        if value > 0:
            rivals = [at[e.head] for side, at in owner.items() if (e := getattr(option, side))]
            assert max(values[at] for at in rivals) >= value


def test_it_learns_to_link_different_words_in_the_same_place():
    pairs, problems = [], []
    for ours, theirs in product(["red", "old", "big"], ["wet", "shy", "new"]):
        pair = posed(f"ann has {ours} cats", f"ann has {theirs} cats")
        links = [GoldLink(each.spans[0], each.spans[0]) for each in pair.sources]
        pairs.append(Pair("1", pair.text.text, pair.hypothesis.text, links=tuple(links)))
        problems.append(pair)
    unseen = posed("bob saw tall men today", "bob saw short men")
    same = [("bob", "bob"), ("saw", "saw"), ("men", "men")]
    assert joined(aligner().align(unseen)) == same
    trained = aligner(weights=None).fitted(Training(pairs, problems))
    assert joined(trained.align(unseen)) == [*same[:2], ("tall", "short"), same[2]]


@pytest.mark.parametrize(
    ("language", "text", "hypothesis", "trait"),
    [
        ("en", "won 3//NUM cups", "won 4//NUM cups", "unequal_numbers"),
        ("en", "Ann//PROPN won//VERB", "Bob//PROPN won//VERB", "different_names"),
        ("en", "cats chase//VERB dogs", "dogs chase//VERB cats", "displaced"),
        ("en", "Ann did//AUX win//VERB", "Ann did//AUX not//ADV/4 win//VERB", "negated"),
        ("zh-hans", "气温 降到//VERB 零度", "气温 升到//VERB 零度", "opposed"),
        ("zh-hans", "方案 合理//VERB", "方案 不合理//VERB", "negated"),
        ("zh-hans", "他 来自//VERB 非洲//PROPN", "他 来自//VERB 亚洲//PROPN", "different_names"),
        ("ja", "犬 走る//VERB", "犬 走ら/走る/VERB ない//AUX/2", "negated"),
        ("en", "cats chase//VERB dogs", "cats chase//VERB dogs", None),
    ],
)
def test_conflicts_are_typed_and_shown_as_negative(language, text, hypothesis, trait):
    traits = ["unequal_numbers", "different_names", "displaced", "negated", "opposed"]
    weights = perceptron.PRIOR | dict.fromkeys(traits, 2.0)
    knowledge = ["antonyms"] if language == "zh-hans" else []
    found = aligner(language, weights, knowledge).align(posed(text, hypothesis))
    assert [each for each in traits if found.features.get(f"type.{each}")] == [trait] * bool(trait)
    assert found.features["type.conflict"] == sum(link.score < 0 for link in found.links)
    assert bool(found.features["type.conflict"]) == bool(trait)


def test_the_quality_features():
    found = aligner(weights={"bias": -1, "same": 99}).align(posed("ab x y z", "ab cdefgh"))
    assert (found.score, found.features["linked_text"]) == (2 / 8, 1 / 4)


def test_a_long_pair_has_few_candidates_and_keeps_its_identical_words(monkeypatch):
    for module in ("aligner", "candidates"):
        monkeypatch.setattr(f"rte_cli.align.learned.{module}.MOST_CELLS", 60)
    found = aligner(weights={"bias": -1, "same": 99}).align(posed("a " * 50 + "z", "b " * 9 + "z"))
    linked = [link.text.value for link in found.links if link.text and link.hypothesis]
    assert (linked, [step.name for step in found.steps]) == (["z"], ["limit"])


def test_subtrees_are_adjacent_words_under_one_head():
    doc = document("big//ADJ/3 red//ADJ/3 cars///4 stop//VERB/0 .//PUNCT/4")
    found = Enricher.model_validate("subtrees").build(doc).constituents
    assert [each.value for each in found] == [
        "big red cars",
        "red cars",
        "red cars stop",
        "cars stop",
    ]


def test_link_measures_count_token_pairs_against_sure_links():
    gold = (GoldLink((0, 3), (0, 1)), GoldLink((4, 5), (2, 3), sure=False))
    first = Pair("1", "a b c", "x y", links=gold)
    second = Pair("2", "北京", "京", links=(GoldLink((0, 2), (0, 1)),))
    scores = measure_links(
        [(first, [([(0, 1)], [(0, 1)]), ([(4, 5)], [(2, 3)])]), (second, [([(0, 2)], [(0, 1)])])]
    )
    assert (scores.precision, scores.recall, scores.f1, scores.exact_match) == (*[0.75] * 3, 0.5)
