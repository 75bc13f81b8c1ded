"""Each way to run a model gives what transformers gives."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.code import reached_from
from rte_cli.core.errors import RteError
from rte_cli.metrics.neural import export, int8, runtime
from rte_cli.metrics.neural.batches import Batching
from rte_cli.metrics.neural.compiled import Compiled
from rte_cli.metrics.neural.deberta import position_rows
from rte_cli.metrics.neural.plain import Plain
from rte_cli.metrics.neural.runtime import Network
from tests.neural.conftest import WORDS, model_in, outputs, save_tokenizer


@pytest.fixture(autouse=True)
def on_the_cpu(monkeypatch):
    monkeypatch.setattr(runtime, "device", lambda: "cpu")


def test_the_written_graph_gives_the_plain_models_logits(deberta, inputs, expected):
    network = Network(model_in(deberta[0]), "float32")
    assert np.allclose(outputs(network, inputs), expected, atol=1e-4)
    assert isinstance(network._engines["float32"], Compiled)
    assert "aten::" not in export._graph_file(network.model, network.tokenizer).read_text()


def test_so_does_a_traced_one(lab, deberta, inputs, expected, monkeypatch):
    monkeypatch.setattr(export, "is_deberta_v3", lambda config: False)
    network = Network(model_in(deberta[0]), "float32")
    assert np.allclose(outputs(network, inputs), expected, atol=1e-4)
    assert "aten::" in export._graph_file(network.model, network.tokenizer).read_text()


@pytest.mark.parametrize(
    ("part", "changed"),
    [("_Builder", None), ("position_rows", lambda distances, *_: 0 * distances)],
)
def test_pytorch_runs_a_model_whose_export_fails_or_is_wrong(
    lab, deberta, inputs, expected, monkeypatch, part, changed
):
    monkeypatch.setattr(f"rte_cli.metrics.neural.deberta.{part}", changed)
    network = Network(model_in(deberta[0]))
    assert np.allclose(outputs(network, inputs), expected, atol=1e-4)
    assert isinstance(network._engines["float32"], Plain)


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "int8"])
def test_an_input_does_not_depend_on_its_company_or_the_cores(
    deberta, inputs, expected, monkeypatch, precision
):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    network = Network(model_in(deberta[0]), precision)
    alone = [outputs(network, [each])[0] for each in inputs]
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert outputs(Network(network.model, precision), inputs) == alone
    assert np.allclose(alone, expected, atol=0.15)


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """A BERT with matrices large enough to be rounded, and one weight far above the others."""
    transformers = pytest.importorskip("transformers")
    transformers.set_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 512, "num_attention_heads": 2}
    config = transformers.BertConfig(
        vocab_size=len(WORDS), num_hidden_layers=1, initializer_range=0.1, num_labels=3, **sizes
    )
    model = transformers.BertForSequenceClassification(config)
    model.bert.encoder.layer[0].output.dense.weight.data[0, 0] = 40
    model.save_pretrained(folder := tmp_path_factory.mktemp("wide"))
    save_tokenizer(folder, 100)
    return model_in(folder)


def test_int8_is_near_float32_and_close_calls_are_read_again_in_it(wide, inputs, monkeypatch):
    inputs = [each | {"token_type_ids": [0] * len(each["input_ids"])} for each in inputs]
    exact = np.array(outputs(Network(wide, "float32"), inputs))
    monkeypatch.setitem(runtime._CLOSE_CALL, "int8", 0)
    rounded = np.array(outputs(network := Network(wide, "int8"), inputs))
    assert 1e-4 < abs(rounded - exact).max(axis=1).min() <= abs(rounded - exact).max() < 0.2
    assert [outputs(network, [each])[0] for each in inputs] == rounded.tolist()

    margins = np.ptp(np.sort(rounded)[:, -2:], axis=1, keepdims=True)
    monkeypatch.setitem(runtime._CLOSE_CALL, "int8", least := np.median(margins))
    assert outputs(network, inputs) == np.where(margins < least, exact, rounded).tolist()


def test_a_model_that_int8_harms_is_read_in_float32(lab, wide, monkeypatch):
    monkeypatch.setattr(export, "_MOST_INT8_ERROR", 1e-6)
    rounded, exact = (Network(wide, each) for each in ("int8", "float32"))
    inputs = [exact.tokenizer.encode("rain fell", "snow fell")]
    assert outputs(rounded, inputs) == outputs(exact, inputs)
    assert rounded._engines["int8"] is rounded._engines["float32"]


@pytest.mark.parametrize(
    ("bfloat16", "vnni", "layers", "chosen"),
    [(1, 1, (), "bfloat16"), (0, 1, (), "int8"), (0, 0, (), "float32"), (0, 1, (1,), "float32")],
)
def test_auto_takes_what_the_processor_has(tiny, monkeypatch, bfloat16, vnni, layers, chosen):
    monkeypatch.setattr(runtime.compiled, "has_bfloat16", lambda: bfloat16)
    monkeypatch.setattr(runtime, "has_vnni", lambda: vnni)
    assert Network(model_in(tiny, layers=layers)).arithmetic == chosen


def test_vnni_is_found_where_linux_reports_it(tiny):
    if not (info := Path("/proc/cpuinfo")).exists():
        pytest.skip("This is not Linux")
    assert int8.has_vnni() == bool({"avx512_vnni", "avx_vnni"} & set(info.read_text().split()))


def test_an_encoder_gives_its_token_vectors_at_the_layers_asked_for(deberta, inputs):
    import torch

    folder, _, model = deberta
    network = Network(model_in(folder, layers=(0, 2)), "float32")
    for encoding, found in zip(inputs, outputs(network, inputs), strict=True):
        ids = torch.tensor([encoding["input_ids"]])
        states = model.deberta(ids, output_hidden_states=True).hidden_states
        assert np.allclose(found, torch.stack(states[::2], 2)[0].detach(), atol=1e-4)
    assert isinstance(network._engines["float32"], Compiled)
    with pytest.raises(RteError, match="no layer 3"):
        outputs(Network(model_in(folder, layers=(3,))), inputs)


@pytest.mark.parametrize(("buckets", "reach"), [(256, 512), (16, 100), (64, 1024)])
def test_distances_take_the_rows_that_transformers_gives_them(buckets, reach):
    torch = pytest.importorskip("torch")
    from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

    distances = np.arange(1 - reach, reach)
    rows = make_log_bucket_position(torch.tensor(distances), buckets, reach).long() + buckets
    assert position_rows(distances, buckets, reach).tolist() == rows.tolist()


@given(st.lists(st.integers(1, 100)), st.sampled_from([0, None]))
def test_batches_hold_every_input_at_a_width_of_its_own(lengths, pad):
    inputs = [{"input_ids": [1] * n, "attention_mask": [1] * n} for n in lengths]
    batching = Batching(tokens=64, step=8, limit=100, pad=pad)
    groups = batching.groups(inputs)
    assert sorted(at for group in groups for at in group) == list(range(len(inputs)))
    for group in groups:
        mask = batching.padded([inputs[at] for at in group])["attention_mask"]
        assert mask.size <= 64 or len(group) == 1
        for at, row in zip(group, mask, strict=True):
            assert row.tolist() == batching.padded([inputs[at]])["attention_mask"][0].tolist()
            assert row.sum() == lengths[at] <= len(row) <= 100


WATCHED = """
import sys
from rte_cli.cli.main import main

def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "urllib.Request"):
        print("NETWORK", event)
        raise OSError("refused by the test")

sys.addaudithook(refuse)
main(sys.argv[1:], standalone_mode=False)
print(*(name for name in ("torch", "transformers", "openvino_telemetry") if sys.modules.get(name)))
"""


def test_nothing_is_sent_and_only_the_export_imports_pytorch(lab, tiny, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    command = [sys.executable, "-c", WATCHED, "predict", "nli", f"--set=metrics.nli.model={tiny}"]
    first, second = (
        subprocess.check_output([*command, "--text", text, "--hypothesis", "rain"], text=True)
        for text in ("It is confirmed.", "That is confirmed too.")
    )
    assert first.splitlines()[1:] == ["torch transformers"]
    assert second.splitlines()[1:] == [""]


def test_stored_outputs_outlive_changes_to_the_toolkit():
    ours = [name for name in reached_from(runtime.__name__) if name.startswith("rte_cli")]
    assert all(name.startswith("rte_cli.metrics.neural") for name in ours)
