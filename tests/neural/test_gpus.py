"""Simulations: these tests need no GPU, and use none."""

import json
import shutil

import numpy as np
import pytest

from rte_cli.metrics.neural import device, runtime
from rte_cli.metrics.neural.plain import Plain
from tests.neural.conftest import model_in, outputs
from tests.neural.test_nli import label, predict

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture
def new_device():
    device.device.cache_clear()
    yield
    device.device.cache_clear()


@pytest.fixture
def card(monkeypatch):
    """Under any name but the plain one, the CPU is given a GPU's batches and precision."""
    monkeypatch.setattr(runtime, "device", lambda: "cpu:0")


@pytest.mark.parametrize(
    ("precision", "least", "most"), [("float32", 0, 1e-4), ("auto", 1e-4, 0.05)]
)
def test_a_gpu_reads_full_batches_in_the_precision_asked_for(
    deberta, inputs, expected, card, monkeypatch, precision, least, most
):
    shapes, forward = set(), Plain._forward

    def watched(self, batch, half):
        shapes.add(batch["input_ids"].shape)
        return forward(self, batch, half)

    monkeypatch.setattr(Plain, "_forward", watched)
    found = outputs(runtime.Network(model_in(deberta[0]), precision), inputs)
    assert least <= abs(found - expected).max() < most
    assert shapes == {(128, 32), (64, 64), (42, 96)}


def test_an_input_that_overflows_half_precision_is_read_in_float32(lab, deberta, inputs, card):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(deberta[0])
    model.classifier.weight.data *= 1e6
    model.save_pretrained(folder := shutil.copytree(deberta[0], lab / "model"))
    half, full = (
        outputs(runtime.Network(model_in(folder), p), inputs[:1]) for p in ("auto", "float32")
    )
    assert np.isfinite(half).all()
    assert half == full


def test_a_model_that_pads_on_the_left_reads_each_input_alone(lab, deberta, inputs, expected, card):
    folder = shutil.copytree(deberta[0], lab / "model")
    transformers.AutoTokenizer.from_pretrained(folder, padding_side="left").save_pretrained(folder)
    network = runtime.Network(model_in(folder), "float32")
    assert len(list(network.outputs(inputs))) == len(inputs)
    assert np.allclose(outputs(network, inputs), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("build", "driver", "visible", "possible"),
    [
        ("2.9.0", True, None, True),
        ("2.9.0+cu130", True, "1", True),
        ("2.9.0+rocm6.4", False, None, True),
        ("2.9.0", False, None, False),
        ("2.9.0", True, "", False),
        ("2.9.0+cpu", True, None, False),
    ],
)
def test_a_gpu_is_ruled_out_without_pytorch(monkeypatch, build, driver, visible, possible):
    def load(name):
        if not driver:
            raise OSError(name)
        return object()

    monkeypatch.setattr(device.metadata, "version", lambda _: build)
    monkeypatch.setattr(device.ctypes, "CDLL", load)
    monkeypatch.setattr(device.Path, "exists", lambda _: False)
    monkeypatch.setattr(device.sys, "platform", "linux")
    monkeypatch.setattr(
        device.os, "environ", {} if visible is None else {"CUDA_VISIBLE_DEVICES": visible}
    )
    found = device._may_have_gpu()
    monkeypatch.undo()
    assert found == possible


def test_no_kernel_comes_from_the_hub(tiny, lab):
    folder = shutil.copytree(tiny, lab / "model")
    config = json.loads((folder / "config.json").read_text())
    config["attn_implementation"] = "kernels-community/flash-attn2"
    (folder / "config.json").write_text(json.dumps(config))
    model = model_in(folder).load()
    assert not model.train().use_kernels
    assert model.config._attn_implementation == "sdpa"


def test_a_card_that_torch_has_no_code_for_leaves_the_work_to_the_cpu(
    tiny, lab, new_device, monkeypatch, caplog
):
    ones, card = torch.ones, torch.device("cuda")

    def failing(*size, **options):
        if options.get("device") == card:
            raise RuntimeError("CUDA error: no kernel image is available for execution\nHints.")
        return ones(*size, **options)

    with monkeypatch.context() as patch:
        patch.setattr(torch.accelerator, "current_accelerator", lambda **_: card)
        patch.setattr(device, "_may_have_gpu", lambda: True)
        patch.setattr(torch, "ones", failing)
        assert device.device() == "cpu"
    assert "cannot use the GPU (CUDA error: no kernel image" in caplog.text
    assert label(tiny, "It is confirmed.") == "entailment"


@pytest.mark.parametrize("where", ["__init__", "_forward"])
def test_a_card_that_runs_out_of_memory_gives_a_message(keyword, lab, card, monkeypatch, where):
    def full(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")

    monkeypatch.setattr(Plain, where, full)
    refusal = predict(keyword(), "rain")
    assert refusal.exit_code == 1
    assert "CUDA out of memory" in refusal.stderr and "CUDA_VISIBLE_DEVICES" in refusal.stderr
