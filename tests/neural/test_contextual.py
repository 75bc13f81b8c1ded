"""The metric `contextual`, on a tiny encoder with random weights."""

from dataclasses import replace

import numpy as np
import pytest

from rte_cli import api
from rte_cli.core.document import Constituent
from rte_cli.core.errors import RteError
from rte_cli.metrics.base import Metric
from rte_cli.metrics.neural import encoder
from tests.documents import document, problem


@pytest.fixture
def metric(deberta):
    encoder.open_encoder.cache_clear()
    options = {"model": str(deberta[0]), "precision": "float32", "threshold": 0.001}
    return lambda **more: Metric.model_validate({"type": "contextual"} | options | more)


def posed(text, hypothesis, view="dependencies"):
    return problem(*(document(each, views=[view]) for each in (text, hypothesis)))


def states(deberta, text, layer=-1):
    """Transformers' own vectors, without those of the special tokens."""
    import torch

    _, tokenizer, model = deberta
    with torch.inference_mode():
        found = model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True)
    return found.hidden_states[layer][0, 1:-1].numpy()


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


@pytest.mark.parametrize("layer", [0, -1])
def test_a_score_is_the_cosine_of_the_two_words_in_their_texts(metric, deberta, layer):
    text, hypothesis = "rain fell . snow fell", "snow fell"
    edges = metric(layer=layer).edges(posed(text, hypothesis))
    expected = {
        (i, j): value
        for i, have in enumerate(states(deberta, text, layer))
        for j, want in enumerate(states(deberta, hypothesis, layer))
        if (value := cosine(have, want)) > 0.001
    }
    assert {ends: each.score for ends, each in edges.items()} == pytest.approx(expected, abs=2e-3)
    assert (edges[1, 1].score == edges[4, 1].score == 1) == (layer == 0)


def test_a_longer_constituent_is_the_mean_of_its_pieces(metric, deberta):
    texts = "rain fell . snow fell", "rain fell"
    (match,) = metric().edges(posed(*texts, view="passage")).values()
    means = (states(deberta, each).mean(axis=0) for each in texts)
    assert match.score == pytest.approx(cosine(*means), abs=2e-3)
    assert not match.set_relation.entails


def test_the_threshold_is_on_the_cosine_before_it_is_scaled(metric):
    edges = metric(layer=0, threshold=0.99, score=0.5).edges(posed("rain fell", "snow fell"))
    assert {ends: each.score for ends, each in edges.items()} == {(1, 1): 0.5}


def test_a_word_beyond_the_models_limit_is_found_in_its_place(metric):
    edges = metric(layer=0, threshold=0.99).edges(posed("rain fell . " * 70 + "snow", "snow"))
    assert list(edges) == [(210, 0)]


def test_a_word_that_is_in_no_text_is_read_alone(metric):
    snow, pair = Constituent("words", (), (), 0, "NOUN", "snow"), posed("rain fell", "snow")
    assert metric().compare(snow, pair.targets[0], pair).score == 1
    assert metric().edges(replace(pair, sources=[])) == {}


def test_a_text_is_read_once_while_there_is_room_for_it(metric, read, monkeypatch):
    first, second = posed("rain fell", "snow fell"), posed("rain", "snow")
    expected = metric().edges(first)
    metric(threshold=0.5).batch([posed("rain fell", "snow fell", "passage"), first])
    assert len(read) == 2
    monkeypatch.setattr(encoder, "_MOST_BYTES", 0)
    metric().edges(second)
    assert metric().edges(first) == expected and len(read) == 6


def test_a_layer_that_the_model_lacks_is_an_error(metric):
    with pytest.raises(RteError, match=r"no layer 7 .* Give 0 to 2"):
        metric(layer=7).edges(posed("rain", "snow"))


@pytest.mark.parametrize(
    ("config", "sample"),
    [("classic-contextual", "sample-en"), ("classic-zh-contextual", "sample-zh")],
)
def test_a_shipped_config_takes_another_encoder(deberta, tmp_path, config, sample):
    settings = {"metrics.contextual.model": str(deberta[0])}
    data = {"train": f"{sample}/dev", "test": f"{sample}/test", "out": tmp_path / "run"}
    run = api.run(config, settings=settings, **data)
    assert len({pair.features["context.score"] for pair in run.pairs}) > 1
    pair = next(each for each in run.pairs if each.split == "test")
    assert run.predict([(pair.text, pair.hypothesis)])[0].label == run.predictions[0].label
