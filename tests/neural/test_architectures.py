"""Families of models other than the shipped ones, each tiny and with random weights."""

import json

import pytest

from rte_cli.metrics.neural.compiled import Compiled
from rte_cli.metrics.neural.device import device
from rte_cli.metrics.neural.export import FAMILIES
from rte_cli.metrics.neural.reader import Reader
from tests.neural.conftest import WORDS, model_in, save_tokenizer

transformers = pytest.importorskip("transformers")

PAIR = ("rain fell", "snow fell")
SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
CONFIGS = {
    "albert": SIZES | {"embedding_size": 8},
    "xlnet": {"d_model": 8, "n_layer": 1, "n_head": 1, "d_inner": 8},
    "roberta": SIZES | {"type_vocab_size": 1},
    "bart": {"d_model": 8, "init_std": 0.5, "eos_token_id": 3}
    | {
        f"{part}_{name}": size
        for part in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 1), ("ffn_dim", 8))
    },
    "deberta": SIZES | {"relative_attention": True, "pos_att_type": ["c2p", "p2c"]},
    "distilbert": {"dim": 8, "n_layers": 1, "n_heads": 1, "hidden_dim": 8},
    "longformer": SIZES | {"attention_window": 8},
    "modernbert": SIZES | {"num_hidden_layers": 2, "local_attention": 8},
    "t5": {"d_model": 8, "d_kv": 8, "d_ff": 8, "num_layers": 1, "num_heads": 1}
    | {"eos_token_id": 3, "decoder_start_token_id": 0},
}


def save_model(folder, family, **more):
    transformers.set_seed(0)
    settings = CONFIGS.get(family, SIZES) | {"vocab_size": 40, "initializer_range": 0.5} | more
    config = transformers.AutoConfig.for_model(family, **settings)
    model = transformers.AutoModelForSequenceClassification.from_config(config).eval()
    model.save_pretrained(folder)
    return model


def save_sentencepiece(folder):
    """As older checkpoints come: with SentencePiece's own file, and no tokenizer.json."""
    import sentencepiece

    with (folder / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(PAIR),
            model_writer=file,
            vocab_size=24,
            hard_vocab_limit=False,
            control_symbols=["[CLS]", "[SEP]", "[MASK]", "<pad>", "<cls>", "<sep>", "<mask>"],
            minloglevel=2,
        )


def open_folder(folder):
    return Reader(model_in(folder), "float32")


def expected(model, **inputs):
    import torch

    logits = model(**{name: torch.tensor([row]) for name, row in inputs.items()}).logits
    return pytest.approx(logits[0].tolist(), abs=1e-4)


@pytest.mark.parametrize("family", ["albert", "xlnet"])
def test_the_model_is_told_where_the_hypothesis_begins(tmp_path, family):
    model = save_model(tmp_path, family)
    save_sentencepiece(tmp_path)
    reader = open_folder(tmp_path)
    ids = reader.tokenizer.encode(*PAIR)["input_ids"]
    assert reader.tokenizer.pretrained.decode(ids, skip_special_tokens=True) == " ".join(PAIR)
    first = ids.index(reader.tokenizer.pretrained.sep_token_id) + 1
    types = [0] * first + [1] * (len(ids) - first - 1) + [2 if family == "xlnet" else 1]
    (logits,) = reader.logits([PAIR])
    assert logits == expected(model, input_ids=ids, token_type_ids=types)
    assert logits != expected(model, input_ids=ids)


@pytest.mark.parametrize("family", [*FAMILIES, "longformer"])
def test_the_listed_families_are_exported_and_pytorch_runs_the_others(tmp_path, family):
    model = save_model(tmp_path, family, pad_token_id=0)
    save_tokenizer(tmp_path, 400)
    reader = open_folder(tmp_path)
    pairs = [("rain fell . snow " * length, "snow") for length in (1, 2, 9, 95)]
    assert reader.logits(pairs) == [expected(model, **reader.tokenizer.encode(*p)) for p in pairs]
    exportable = family in FAMILIES and device() == "cpu"
    assert isinstance(reader.network._engines["float32"], Compiled) == exportable


def test_a_model_with_one_token_type_gets_no_second(tmp_path):
    model = save_model(tmp_path, "roberta")
    (tmp_path / "vocab.txt").write_text("\n".join(WORDS))
    (tmp_path / "tokenizer_config.json").write_text(
        json.dumps({"tokenizer_class": "BertTokenizer"})
    )
    assert open_folder(tmp_path).logits([PAIR]) == [
        expected(model, input_ids=[2, 6, 8, 3, 7, 8, 3])
    ]


def test_a_model_with_no_limit_reads_windows_of_the_usual_length(tmp_path):
    save_model(tmp_path, "xlnet")
    save_sentencepiece(tmp_path)
    reader, text = open_folder(tmp_path), "Rain fell. " * 300
    assert reader.windows(*PAIR) == [(0, len(PAIR[0]))]
    windows = [text[start:end] for start, end in reader.windows(text, PAIR[1])]
    assert (
        480
        < max(len(reader.tokenizer.encode(each, PAIR[1])["input_ids"]) for each in windows)
        <= 512
    )
