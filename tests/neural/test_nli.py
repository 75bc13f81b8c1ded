import json
import shutil
from itertools import permutations

import pytest
from click.testing import CliRunner

from rte_cli import api
from rte_cli.annotators.spacy import Spacy
from rte_cli.cli.main import main
from rte_cli.core.errors import RteError
from rte_cli.metrics.classes import CLASSES
from rte_cli.metrics.neural import runtime
from rte_cli.metrics.neural.reader import Reader
from rte_cli.report.account import Narrator
from rte_cli.resources import checkpoints
from tests.experiments import write_pairs

FILLER = "Gulls circled over the quiet harbour all day. "
TEXTS = {"entailment": "It is confirmed.", "contradiction": "It is denied.", "unknown": "It is."}


def invoke(command, model, *arguments):
    arguments = [command, "nli", "--set", f"metrics.nli.model={model}", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False, env={"COLUMNS": "300"})


def predict(model, text, *arguments, hypothesis="rain fell"):
    return invoke("predict", model, "--text", text, "--hypothesis", hypothesis, *arguments)


def label(model, text, *arguments):
    result = predict(model, text, "--set", "labels=3", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout.split()[1]


def corpus(folder, size=12):
    golds = [list(TEXTS)[i % 3] for i in range(size)]
    rows = [(i, "snow " * i + TEXTS[gold], "rain fell", gold) for i, gold in enumerate(golds)]
    return write_pairs(folder / "pairs.jsonl", rows)


@pytest.mark.parametrize("order", list(permutations(CLASSES)))
def test_the_order_of_outputs_comes_from_the_checkpoint(keyword, order):
    model = keyword(order, [name.upper() for name in order])
    assert [label(model, text) for text in TEXTS.values()] == list(TEXTS)


@pytest.mark.parametrize("other", ["not_entailment", "non-entailment"])
def test_a_two_way_checkpoint(keyword, other):
    named = keyword(("neutral", "entailment"), [other, "entailment"])
    unnamed = keyword(("neutral", "entailment"), ["LABEL_0", "LABEL_1"])
    mapping = ["--set", f"metrics.nli.labels=[{other}, entailment]"]
    expected = ["entailment", "unknown", "unknown"]
    assert [label(named, text) for text in TEXTS.values()] == expected
    assert [label(unnamed, text, *mapping) for text in TEXTS.values()] == expected


def test_outputs_without_names_need_a_mapping(keyword):
    model = keyword(("neutral", "contradiction", "entailment"), ["LABEL_0", "LABEL_1", "LABEL_2"])
    for mapping in ("[]", "[neutral, entailment]", "[neutral, neutral, contradiction]"):
        refusal = predict(model, "rain", "--set", f"metrics.nli.labels={mapping}")
        assert refusal.exit_code and "metrics.nli.labels" in refusal.stderr
    mapping = ["--set", "metrics.nli.labels=[neutral, contradiction, entailment]"]
    assert [label(model, text, *mapping) for text in TEXTS.values()] == list(TEXTS)


@pytest.mark.parametrize("verdict", ["confirmed", "denied"])
def test_the_last_sentence_of_a_long_text_counts_and_is_shown(lab, tiny, read, verdict):
    last = f"That rain fell is {verdict}."
    text = FILLER * 375 + last
    assert label(tiny, text) == {"confirmed": "entailment", "denied": "contradiction"}[verdict]
    assert all(len(each["input_ids"]) <= 64 for each in read)
    assert all(each["input_ids"][-3:] == [6, 8, 3] for each in read)
    shown = invoke("explain", tiny, "--text", text, "--hypothesis", "rain fell").stdout
    (link,) = [line for line in shown.splitlines() if "nearest in" in line]
    assert last in link and "Gulls" not in link


def test_the_model_chooses_among_sentences_with_the_same_words(tiny):
    text = "Some say that rain fell. It is confirmed that rain fell. Gulls circled."
    shown = invoke("explain", tiny, "--text", text, "--hypothesis", "rain fell").stdout
    (link,) = [line for line in shown.splitlines() if "nearest in" in line]
    assert "confirmed" in link and "Some say" not in link


def test_a_window_that_entails_outweighs_one_that_contradicts(tiny):
    assert label(tiny, f"It is denied. {FILLER * 20}It is confirmed.") == "entailment"


def test_a_hypothesis_is_never_cut(tiny):
    assert predict(tiny, "confirmed", hypothesis="rain " * 60).stdout.split()[1] == "entailment"
    refusal = predict(tiny, "confirmed", hypothesis="rain " * 61)
    assert refusal.exit_code and "has 61 tokens" in refusal.stderr


def test_a_text_cannot_spell_a_special_token(lab, tiny, read):
    label(tiny, "rain [SEP] snow")
    assert read[0]["input_ids"].count(3) == 2


@pytest.mark.parametrize("trained", [True, False])
@pytest.mark.parametrize("labels", [2, 3])
def test_a_run_needs_no_parser_and_no_training_set(lab, tiny, monkeypatch, trained, labels):
    monkeypatch.delattr(Spacy, "annotate")
    pairs = str(corpus(lab))
    data = {"train": [pairs] * trained, "test": pairs}
    run = api.run("nli", settings={"metrics.nli.model": str(tiny), "labels": labels, "data": data})
    assert [each.label for each in run.predictions] == [each.gold for each in run.predictions]
    assert sum(run.pairs[0].features[f"nli.{name}"] for name in CLASSES) == pytest.approx(1)
    assert run.predict([("It is confirmed.", "snow fell")])[0].label == "entailment"


def test_an_interrupted_run_keeps_what_it_has_scored(lab, tiny, read, monkeypatch):
    pairs, outputs, scored = corpus(lab, 40), runtime.Network.outputs, []

    def interrupted(self, inputs):
        yield (first := next(outputs(self, inputs)))
        scored.extend(inputs[at] for at in first)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(runtime.Network, "outputs", interrupted)
        assert invoke("predict", tiny, pairs).exit_code
    assert 0 < len(scored) < 40
    read[:] = scored
    assert len(invoke("predict", tiny, pairs).stdout.splitlines()) == len(read) == 40
    other = ["--set", "groups.nli.aligner={type: evidence, contenders: 1}"]
    assert len(invoke("predict", tiny, pairs, *other).stdout.splitlines()) == len(read) == 40


@pytest.mark.parametrize(("moved", "retrained"), [(0.05, False), (2, True)])
def test_a_run_is_trained_again_for_a_new_behaviour_but_not_for_rounding(
    lab, tiny, monkeypatch, caplog, moved, retrained
):
    pairs, logits = corpus(lab), Reader.logits
    run = api.run("nli", train=pairs, test=pairs, settings={"metrics.nli.model": str(tiny)})
    monkeypatch.setenv("RTE_CACHE", str(lab / "elsewhere"))
    monkeypatch.setattr("rte_cli.runs.replay.behaviour", lambda _: "of a newer version")
    monkeypatch.setattr(Reader, "logits", lambda *a: [[c, e + moved, n] for c, e, n in logits(*a)])
    api.load(run.folder).predict([("It is confirmed.", "rain fell")])
    assert ("is trained again" in caplog.text) == retrained


def test_new_weights_in_the_same_folder_are_read(lab, tiny, keyword):
    shutil.copytree(tiny, lab / "model")
    assert label("model", "confirmed") == "entailment"
    shutil.copy(keyword(CLASSES) / "model.safetensors", lab / "model")
    assert label("model", "confirmed") == "contradiction"


def own_code(folder):
    (folder / "own.py").write_text("open('ran', 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (folder / "config.json").write_text(json.dumps(config))


def adapter(folder):
    (folder / "config.json").rename(folder / "adapter_config.json")
    (folder / "model.safetensors").rename(folder / "adapter_model.safetensors")


def headless(folder):
    from transformers import AutoModel

    AutoModel.from_pretrained(folder).save_pretrained(folder)


@pytest.mark.parametrize(
    ("damage", "mention"),
    [
        (own_code, "no code of its own"),
        (adapter, "is a PEFT adapter"),
        (headless, "no weights for classifier"),
        (lambda folder: (folder / "config.json").unlink(), "config.json"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "Cannot load"),
        (lambda folder: [file.unlink() for file in folder.glob("tokenizer*")], "tokenizer"),
    ],
)
def test_a_faulty_checkpoint_is_refused(lab, tiny, damage, mention):
    damage(shutil.copytree(tiny, lab / "model"))
    refusal = predict("model", "rain")
    assert refusal.exit_code and mention in refusal.stderr
    assert not (lab / "ran").exists()


def test_without_the_extra_a_config_says_what_to_install(monkeypatch):
    monkeypatch.setattr(checkpoints, "find_spec", lambda name: None)
    refusal = predict("owner/name@abc", "rain")
    assert refusal.exit_code == 3 and "[neural]" in refusal.stderr


def test_a_hub_model_is_fetched_once_at_its_revision(lab, tiny, monkeypatch):
    asked = []

    def download(model, revision, local_dir, allow_patterns, **_):
        asked.append((model, revision))
        assert not any(each.endswith((".py", ".bin")) for each in allow_patterns)
        if model == "owner/absent":
            raise OSError("404")
        shutil.copytree(tiny, local_dir, dirs_exist_ok=True)

    monkeypatch.setenv("RTE_HOME", str(lab / "home"))
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert [label("owner/name@abc", text) for text in TEXTS.values()] == list(TEXTS)
    assert asked == [("owner/name", "abc")]
    with pytest.raises(RteError, match=r"owner/absent .*\(404\)"):
        checkpoints.HubCheckpoint("owner/absent").path()


def test_fetching_a_config_exports_its_model(lab, tiny):
    (lab / "mine.yaml").write_text(f"{{extends: nli, metrics: {{nli: {{model: '{tiny}'}}}}}}")
    assert "Preparing" in CliRunner().invoke(main, ["resources", "fetch", "mine.yaml"]).stderr
    assert "Preparing" not in predict(tiny, "rain").stderr


def test_five_labels_are_explained_in_both_directions(tiny, lab):
    back = "{views: [passage], metric: nli, aligner: evidence, reverse: true}"
    settings = ("labels=rite", "decision.reverse=back", f"groups.back={back}")
    pair = "--text", "It is.", "--hypothesis", "It is confirmed."
    shown = invoke(
        "explain", tiny, *pair, *(word for e in settings for word in ("--set", e))
    ).stdout
    forth, _, back = shown.partition("Towards entailment in the reverse direction\n")
    assert "Towards entailment\n  - The model finds support, nearest in “It is.”" in forth
    assert back.startswith("  - The model finds support, nearest in “It is confirmed.”")


@pytest.mark.parametrize(("decider", "by_fold"), [("calibrated", True), ("top_class", False)])
def test_it_is_said_when_a_folds_own_model_has_decided(tiny, lab, decider, by_fold):
    settings = {"metrics.nli.model": str(tiny), "decision": {"type": decider, "group": "nli"}}
    run = api.run("nli", train=corpus(lab), cv=2, settings=settings | {"ablate": None})
    assert any("2 folds" in each for each in Narrator.of(run).card()) == by_fold


def test_the_base_model(lab):
    pytest.importorskip("transformers")
    text = "The harbour was calm. Acme bought its rival Zenith in 1998. Gulls circled."
    hypotheses = {
        "entailment": "Zenith was acquired by Acme.",
        "contradiction": "Acme never bought Zenith.",
        "unknown": "The founder of Acme plays chess.",
    }
    rows = [(gold, text, hypothesis, gold) for gold, hypothesis in hypotheses.items()]
    data = {"test": str(write_pairs(lab / "pairs.jsonl", rows))}
    run = api.run("nli-fast", settings={"labels": 3, "data": data})
    assert [each.label for each in run.predictions] == list(hypotheses)
    (link,) = run.explain(text, hypotheses["entailment"]).alignments[0].links
    ((start, end),) = link.text
    assert text[start:end] == "Acme bought its rival Zenith in 1998."
