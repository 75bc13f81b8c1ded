"""Fine-tuning of tiny models, on pairs whose label one word of each side gives away."""

import gc
import json
import random
import shutil
import weakref

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from rte_cli import api
from rte_cli.cli.main import main
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.metrics.neural import training
from rte_cli.metrics.neural.compiled import Compiled
from rte_cli.metrics.neural.reader import open_reader
from rte_cli.metrics.neural.tuned import split
from tests.experiments import write_pairs
from tests.neural.conftest import LIMIT, WORDS, model_in, save_tokenizer

pytest.importorskip("peft")

# The `keyword` model takes the first two for their opposites.
CUES = {
    "2": {"entailment": ("denied", ""), "non-entailment": ("confirmed", "")},
    "3": {"entailment": ("denied", ""), "contradiction": ("confirmed", ""), "unknown": ("", "")},
    "rite": {
        "forward": ("confirmed", ""),
        "reverse": ("", "confirmed"),
        "bidirectional": ("confirmed", "confirmed"),
        "contradiction": ("denied", "denied"),
        "independent": ("", ""),
    },
}


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A BERT with random weights, and neither a head nor a pooler."""
    import transformers

    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(WORDS),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=LIMIT,
        initializer_range=0.1,
    )
    folder = tmp_path_factory.mktemp("encoder")
    transformers.BertModel(config, add_pooling_layer=False).save_pretrained(folder)
    save_tokenizer(folder, LIMIT)
    return folder


def corpus(labels, count, seed=0):
    draw, cues = random.Random(seed), list(CUES[labels].items())
    pairs = []
    for at in range(count):
        label, words = cues[at % len(cues)]
        sides = (f"{word} {' '.join(draw.choices(WORDS[6:9], k=4))} ." for word in words)
        pairs.append((str(at), *sides, label))
    return write_pairs(f"{labels}-{count}-{seed}.jsonl", pairs)


def tuned(model, labels="2", stage="evaluate", cv=None, out=None, seed=0, **options):
    options = {"model": str(model), "learning_rate": 0.01, "epochs": 4, "patience": 9} | options
    options["precision"] = "float32"  # these models are unsure, so most pairs are close calls
    settings = {f"metrics.nli.{key}": value for key, value in options.items()}
    return api.run(
        "nli-tuned",
        stage,
        train=corpus(labels, 120),
        test=None if cv else corpus(labels, 30, seed=1),
        cv=cv,
        language="en",
        settings=settings | {"labels": labels, "seed": seed},
        out=out,
    )


def state(run):
    return run.model.states["groups.nli.aligner.metric"]


def accuracy(run):
    return sum(each.label == each.gold for each in run.predictions) / len(run.predictions)


def forget(lab):
    assert CliRunner().invoke(main, ["cache", "clear"]).exit_code == 0
    assert not (lab / "cache" / "artifacts").exists()
    open_reader.cache_clear()


@pytest.fixture
def trainings(monkeypatch):
    """The pairs that each training was given to learn from."""
    seen, fine_tune = [], training.fine_tune
    monkeypatch.setattr(training, "fine_tune", lambda *a: seen.append(a[3]) or fine_tune(*a))
    return seen


@pytest.mark.parametrize(("labels", "rank"), [("2", 4), ("3", None), ("rite", 8)])
def test_a_plain_encoder_learns_any_label_set_in_one_training(
    lab, encoder, trainings, labels, rank
):
    run = tuned(encoder, labels, rank=rank, layers=1, epochs=8)
    assert accuracy(run) > 0.9
    assert len(trainings) == 1
    assert len(state(run)["outputs"]) == (2 if labels == "2" else 3)


def test_an_nli_model_keeps_its_head_and_unlearns_what_the_corpus_denies(lab, tiny):
    run = tuned(tiny, stage="ablate", learning_rate=0.1, epochs=8)
    assert state(run)["outputs"] == ["contradiction", "entailment", "neutral"]
    assert accuracy(run) > 0.9
    _, untuned = run.variants
    assert sum(a == b for a, b in zip(untuned.labels, untuned.gold, strict=True)) <= 15


def test_only_the_upper_layers_and_a_new_head_are_stored(lab, encoder):
    from safetensors.torch import load_file

    run = tuned(encoder, stage="train", epochs=1)
    names = list(load_file(run.folder / state(run)["weights"]))
    assert {name.split(".")[-2] for name in names if ".layer.1." in name} == {"lora_A", "lora_B"}
    assert sorted(name for name in names if ".layer.1." not in name) == [
        *("bert.pooler.dense.bias", "bert.pooler.dense.weight"),
        *("classifier.bias", "classifier.weight"),
    ]


def test_training_that_does_harm_stops_early_and_is_not_kept(lab, keyword, monkeypatch, caplog):
    loss = training._Objective.loss
    monkeypatch.setattr(training._Objective, "loss", lambda *a, **k: -loss(*a, **k))
    run = tuned(model := keyword(), patience=2, epochs=20)
    assert state(run)["held_out"][-1]["epoch"] < 2
    assert "stays as it was" in caplog.text
    settings = {"metrics.nli": {"model": str(model), "precision": "float32"}, "data.train": None}
    untuned = api.run("nli", test=corpus("2", 30, seed=1), language="en", settings=settings)
    assert run.predictions == untuned.predictions


def test_an_interrupted_training_ends_with_the_same_weights(lab, encoder, monkeypatch):
    whole = state(tuned(encoder, stage="train", out="whole"))
    forget(lab)
    steps, loss = [], training._Objective.loss

    def counted(self, outputs, *more, **named):
        if outputs["logits"].requires_grad:
            steps.append(1)
            if len(steps) == 14:
                raise KeyboardInterrupt
        return loss(self, outputs, *more, **named)

    monkeypatch.setattr(training._Objective, "loss", counted)
    with pytest.raises(KeyboardInterrupt):
        tuned(encoder, stage="train", out="resumed")
    assert state(tuned(encoder, stage="train", out="resumed")) == whole
    assert len(steps) == 4 * 7 + 2  # seven batches an epoch, and a state saved after the twelfth
    assert state(tuned(encoder, stage="train", seed=1))["weights"] != whole["weights"]


def test_each_fold_has_a_model_that_never_saw_it(lab, encoder, trainings):
    run = tuned(encoder, cv=2, held_out=0, epochs=1)
    whole, *folds = ({json.dumps(each) for each in examples} for examples in trainings)
    assert len(folds) == 2
    assert folds[0].isdisjoint(folds[1])
    assert folds[0] | folds[1] == whole
    assert len(run.predictions) == 120


def test_the_folds_models_are_loaded_in_turn_and_let_go(lab, encoder, monkeypatch):
    alive, counts, load = weakref.WeakSet(), [], Compiled.__init__

    def counted(network, *given, **named):
        load(network, *given, **named)
        alive.add(network)
        gc.collect()
        counts.append(len(alive))

    monkeypatch.setattr(Compiled, "__init__", counted)
    tuned(encoder, cv=3, held_out=0, epochs=1)
    assert len(counts) == 2 * 4  # once to check its export, and once to use it
    assert max(counts) == 2


def test_a_fold_reads_only_the_pairs_that_it_decides(lab, encoder, read):
    tuned(encoder, cv=3, held_out=0, epochs=1)
    assert 120 < len(read) <= 2 * 120  # once by its fold's model, and once by the stored one


def test_a_run_carries_its_weights_and_exports_them(lab, encoder, trainings):
    import transformers

    shutil.move(tuned(encoder, "3").folder, "moved")
    forget(lab)
    run = api.load("moved")
    pairs = [(each.text, each.hypothesis) for each in run.pairs if each.split == "test"]
    assert [p.score for p in run.predict(pairs)] == [p.score for p in run.predictions]
    assert len(trainings) == 1

    assert CliRunner().invoke(main, ["export", "moved", "model"]).exit_code == 0
    classify = transformers.pipeline("text-classification", "model", top_k=None)
    for (text, hypothesis), prediction in zip(pairs[:6], run.predictions, strict=False):
        shares = {s["label"]: s["score"] for s in classify({"text": text, "text_pair": hypothesis})}
        assert shares["entailment"] == pytest.approx(prediction.score, abs=1e-4)
    with pytest.raises(RteError, match="is taken"):
        run.export("model")

    (run.folder / state(run)["weights"]).write_bytes(b"cut short")
    with pytest.raises(RteError, match="is damaged"):
        api.load("moved").predict(pairs)


@pytest.mark.parametrize("new_weights", [True, False])
def test_adapters_are_not_merged_into_another_base_model(lab, encoder, trainings, new_weights):
    import transformers

    base = shutil.copytree(encoder, lab / "base")
    run = tuned(base, layers=1, epochs=8)
    (base / "notes.txt").write_text("This changes the folder, and not the model.")
    if new_weights:
        transformers.set_seed(1)
        transformers.BertModel(transformers.BertConfig.from_pretrained(base)).save_pretrained(base)
    api.load(run.folder).export("model")
    assert len(trainings) == 1 + new_weights
    settings = {"metrics.nli.model": "model", "data.train": None}
    exported = api.run("nli", test=corpus("2", 30, seed=1), language="en", settings=settings)
    assert accuracy(exported) > 0.9


def test_several_gpus_do_not_multiply_the_batch(lab, encoder, monkeypatch):
    sizes, loss = [], training._Objective.loss
    monkeypatch.setattr(training, "device", lambda: "cuda")
    monkeypatch.setattr("torch.cuda.device_count", lambda: 8)
    monkeypatch.setattr(
        training._Objective, "loss", lambda *a, **k: sizes.append(len(a[2])) or loss(*a, **k)
    )
    tuned(encoder, stage="train", epochs=1, held_out=0, batch_size=10)
    assert sizes == [10] * 12


def test_weights_that_left_the_cache_are_made_again(lab, encoder):
    first = state(tuned(encoder, stage="train", epochs=1, out="first"))
    (lab / "cache" / "artifacts" / first["weights"]).unlink()
    assert state(tuned(encoder, stage="train", epochs=1, out="second")) == first


def test_a_long_text_is_trained_on_where_it_meets_the_hypothesis(lab, tiny):
    reader = open_reader(model_in(tiny), "auto")
    text = "Rain . " * 60 + "It is confirmed . " + "Rain . " * 60
    tokens = reader.nearest_window(text, "confirmed")["input_ids"]
    assert len(tokens) <= LIMIT
    assert tokens.count(WORDS.index("confirmed")) == 2


def test_it_needs_labelled_pairs_and_an_export_needs_it(lab, tiny):
    settings = {"metrics.nli.model": str(tiny), "data.train": None}
    data = {"test": corpus("2", 4), "language": "en", "settings": settings}
    with pytest.raises(RteError, match="needs training pairs"):
        api.run("nli-tuned", **data)
    with pytest.raises(RteError, match="no fine-tuned model"):
        api.run("nli", **data).export("model")


@given(st.lists(st.sampled_from("abcdefgh"), min_size=1), st.floats(0, 0.5), st.integers(0, 9))
def test_held_out_pairs_share_no_text_with_the_others(texts, share, seed):
    pairs = [Pair(str(at), text, "h") for at, text in enumerate(texts)]
    train, held_out = split(pairs, share, seed)
    assert sorted(train + held_out, key=lambda pair: int(pair.id)) == pairs
    assert len(held_out) <= share * len(pairs)
    assert {pair.text for pair in train}.isdisjoint(pair.text for pair in held_out)


@given(st.lists(st.integers(1, 512)), st.integers(1, 32))
def test_batches_hold_every_pair_within_a_bound_on_their_tokens(lengths, size):
    examples = [training.Example({"input_ids": [0] * n}, at) for at, n in enumerate(lengths)]
    batches = training._batches(examples, size)
    assert sorted(each.label for batch in batches for each in batch) == list(range(len(lengths)))
    for batch in batches:
        assert len(batch) <= size
        assert (len(batch) - 1) * max(lengths[each.label] for each in batch) < 128 * size
