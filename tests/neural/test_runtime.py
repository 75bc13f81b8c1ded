import random

import numpy as np
import pytest

from rte_cli.core.code import reached_from
from rte_cli.metrics.neural import runtime


def network_of(folder, tokenizer):
    return runtime.Network(lambda: runtime.load_whole(folder), tokenizer)


@pytest.fixture(scope="module")
def inputs(deberta):
    _, tokenizer, _ = deberta
    draw = random.Random(0)
    texts = [
        draw.choices(["rain", "snow", "fell", "."], k=n) for n in (1, 60, 61, 96, *range(2, 22))
    ]
    return [dict(tokenizer(" ".join(words), "rain")) for words in texts]


@pytest.mark.parametrize(
    ("part", "changed"),
    [(None, None), ("_linear", lambda: "other arguments"), ("_position_bias", lambda *_: 0.0)],
)
def test_logits_are_those_of_the_plain_model_whatever_became_of_private_parts(
    deberta, inputs, monkeypatch, part, changed
):
    import torch

    if part:
        monkeypatch.setattr(runtime, part, changed)
    folder, tokenizer, model = deberta
    with torch.inference_mode():
        expected = model(**tokenizer.pad(inputs, return_tensors="pt")).logits
    assert expected.std(dim=0).min() > 0.05
    found = network_of(folder, tokenizer).logits(inputs)
    assert torch.allclose(torch.tensor(found), expected, atol=1e-4)


def test_the_faster_path_is_taken_with_these_libraries(deberta):
    assert "get_rel_embedding" in vars(network_of(*deberta[:2]).model.base_model.encoder)


def test_an_input_does_not_depend_on_its_company_or_the_threads(deberta, inputs):
    import torch

    network, threads = network_of(*deberta[:2]), torch.get_num_threads()
    alone = [network.logits([each])[0] for each in inputs]
    try:
        torch.set_num_threads(3)
        assert network.logits(inputs) == alone
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)


@pytest.mark.parametrize("side", ["right", "left"])
def test_the_padded_batches_of_a_gpu_give_the_same(deberta, inputs, monkeypatch, side):
    monkeypatch.setattr(deberta[1], "padding_side", side)
    expected = network_of(*deberta[:2]).logits(inputs)
    monkeypatch.setattr(runtime, "device", lambda: "cpu:0")  # any name but the plain one
    assert np.allclose(network_of(*deberta[:2]).logits(inputs), expected, atol=1e-4)


def test_stored_logits_outlive_changes_to_the_toolkit():
    assert set(reached_from(runtime.__name__)) == {runtime.__name__, "torch", "transformers"}
