"""Tiny checkpoints. In `keyword`, 'confirmed' means entailment and 'denied' contradiction."""

import random

import pytest

from rte_cli.metrics.neural.pretrained import Model
from rte_cli.metrics.neural.runtime import Network
from rte_cli.resources.checkpoints import LocalCheckpoint

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "confirmed", "denied", "rain", "snow", "fell", "."]
LIMIT = 64
ORDER = ("contradiction", "entailment", "neutral")


def save_tokenizer(folder, limit):
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    words = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "[UNK]"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    words.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    words.enable_truncation(8)  # as many published tokenizer files ask
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep")}
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, model_max_length=limit, **special)
    tokenizer.save_pretrained(folder)
    return tokenizer


def model_in(folder, **options):
    checkpoint = LocalCheckpoint(str(folder))
    return Model(checkpoint, checkpoint.fingerprint(), **options)


@pytest.fixture
def read(monkeypatch):
    """The inputs that reach the network."""
    seen, outputs = [], Network.outputs
    monkeypatch.setattr(Network, "outputs", lambda self, i: seen.extend(i) or outputs(self, i))
    return seen


@pytest.fixture(scope="session")
def keyword(tmp_path_factory):
    """Makes a BERT that averages its input, with outputs in this order and of these names."""
    transformers = pytest.importorskip("transformers")
    import torch

    def make(order=ORDER, names=None):
        config = transformers.BertConfig(
            vocab_size=len(WORDS),
            hidden_size=4,
            num_hidden_layers=1,
            num_attention_heads=1,
            intermediate_size=4,
            max_position_embeddings=LIMIT,
            id2label=dict(enumerate(names or order)),
        )
        model = transformers.BertForSequenceClassification(config).requires_grad_(False)
        for name, weights in model.named_parameters():
            weights.fill_(name.endswith("LayerNorm.weight"))
        attention = model.bert.encoder.layer[0].attention
        for layer in (attention.self.value, attention.output.dense, model.bert.pooler.dense):
            layer.weight.copy_(torch.eye(4))
        meanings = {"entailment": [2.0, -2, 0, 0], "contradiction": [0, 0, 3.0, -3]}
        model.bert.embeddings.word_embeddings.weight[4:6] = torch.tensor(list(meanings.values()))
        model.classifier.weight.copy_(torch.tensor([meanings.get(c, [0] * 4) for c in order]))
        model.classifier.bias[order.index("neutral")] = 2
        folder = tmp_path_factory.mktemp("checkpoint")
        model.save_pretrained(folder)
        save_tokenizer(folder, LIMIT)
        return folder

    return make


@pytest.fixture(scope="session")
def tiny(keyword):
    return keyword()


@pytest.fixture(scope="session")
def deberta(tmp_path_factory):
    """DeBERTa-v3's architecture with random weights: its folder, tokenizer and model."""
    transformers = pytest.importorskip("transformers")
    transformers.set_seed(0)
    config = transformers.DebertaV2Config(
        vocab_size=len(WORDS),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.3,
        max_position_embeddings=100,
        num_labels=3,
        relative_attention=True,
        position_buckets=16,
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        position_biased_input=False,
    )
    model = transformers.DebertaV2ForSequenceClassification(config).eval()
    folder = tmp_path_factory.mktemp("deberta")
    model.save_pretrained(folder)
    return folder, save_tokenizer(folder, 100), model


@pytest.fixture(scope="session")
def inputs(deberta):
    _, tokenizer, _ = deberta
    draw = random.Random(0)
    lengths = (1, 60, 61, 92, *range(2, 22))
    texts = [draw.choices(["rain", "snow", "fell", "."], k=n) for n in lengths]
    return [dict(tokenizer(" ".join(words), "rain")) for words in texts]


@pytest.fixture(scope="session")
def expected(deberta, inputs):
    import torch

    _, tokenizer, model = deberta
    with torch.inference_mode():
        logits = model(**tokenizer.pad(inputs, return_tensors="pt")).logits.numpy()
    assert logits.std(axis=0).min() > 0.05
    return logits


def outputs(network, inputs):
    found = {at: each for batch in network.outputs(inputs) for at, each in batch.items()}
    return [found[at].tolist() for at in range(len(inputs))]
