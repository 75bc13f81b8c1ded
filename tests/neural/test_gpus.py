"""Simulations: these tests need no GPU, and use none."""

import json
import shutil

import pytest

from rte_cli.metrics.neural import runtime
from tests.neural.test_nli import label, predict

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture
def new_device():
    runtime.device.cache_clear()
    yield
    runtime.device.cache_clear()


def test_no_kernel_comes_from_the_hub(tiny, lab):
    folder = shutil.copytree(tiny, lab / "model")
    config = json.loads((folder / "config.json").read_text())
    config["attn_implementation"] = "kernels-community/flash-attn2"
    (folder / "config.json").write_text(json.dumps(config))
    model = runtime.load_whole(folder)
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
        patch.setattr(torch, "ones", failing)
        assert runtime.device() == "cpu"
    assert "cannot use the GPU (CUDA error: no kernel image" in caplog.text
    assert label(tiny, "It is confirmed.") == "entailment"


@pytest.mark.parametrize("where", ["__init__", "logits"])
def test_a_card_that_runs_out_of_memory_gives_a_message(keyword, lab, monkeypatch, where):
    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")

    monkeypatch.setattr(runtime.Network, where, full)
    refusal = predict(keyword(), "rain")
    assert refusal.exit_code == 1
    assert "CUDA out of memory" in refusal.stderr and "CUDA_VISIBLE_DEVICES" in refusal.stderr
