import json
import random
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa

from rte_cli import api
from rte_cli.audit import raters
from rte_cli.audit.copies import Spelt, is_near, near_pairs
from rte_cli.audit.cues import word_cues
from rte_cli.cli.main import main
from rte_cli.core.labels import Task
from rte_cli.corpus.loading import load_corpus
from rte_cli.linguistics.tokens import written_words
from tests.experiments import write_config, write_pairs

E, U, C = LABELS = Task.THREE_WAY.labels
VOCABULARY = ["".join(random.Random(n).choices("abcdefghijklmnop", k=6)) for n in range(400)]


def made_up(size, seed=0):
    """An entailed hypothesis repeats its text, and a contradicting one also says "nobody"."""
    draw, rows = random.Random(seed), []
    for number in range(size):
        words, label = draw.sample(VOCABULARY, 12), LABELS[number % 3]
        hypothesis = {E: words[:4], U: words[8:], C: ["Nobody", *words[:3]]}[label]
        rows.append((f"{seed}-{number}", " ".join(words[:8]), " ".join(hypothesis), label.value))
    return rows


def frame(rows):
    return pd.DataFrame(rows, columns=["id", "text", "hypothesis", "label"])


def test_planted_faults_are_found_with_their_ids(lab):
    train, test = made_up(240), made_up(60, seed=1)
    wrong = {train[at][0] for at in range(30, 48, 3)}
    train = [(*row[:3], "unknown") if row[0] in wrong else row for row in train]
    train += [("copy", train[0][1].upper(), f"{train[0][2]}!", "entailment")]
    train += [("clash", *train[1][1:3], "contradiction")]
    test += [("leak", *train[3][1:]), ("near", f"very {train[6][1]}", *train[6][2:])]
    files = [write_pairs("train.jsonl", train), write_pairs("test.jsonl", test)]
    done = CliRunner().invoke(main, ["corpus", "audit", *files, "--out", "audit"])
    assert done.exit_code == 0, done.stderr
    found = json.loads(Path("audit/audit.json").read_text())

    def ids(key):
        return [row["ids"] for row in found[key]]

    assert [(c["word"], c["label"], c["count"]) for c in found["cues"]] == [("nobody", C, 100)]
    assert ids("duplicates") == [["0-0", "copy"], ["0-1", "clash"]]
    assert ids("conflicts") == [["0-1", "clash"]]
    assert ids("leaks") == [["0-3", "leak"], ["0-6", "near"]]
    assert {id for (id,) in ids("suspects")[:7]} == wrong | {"clash"}
    assert found["flip_test"]["flipped"] == 15 and found["flip_test"]["found"] >= 12
    assert 0.55 < found["hypothesis_only"]["accuracy"] < 0.8 < found["system"]["accuracy"]
    hard = load_corpus("audit/hard.jsonl").pairs
    assert len(hard) == 304 - found["hypothesis_only"]["correct"]
    assert not any("Nobody" in pair.hypothesis for pair in hard)
    assert 0 < len(load_corpus("audit/hard.jsonl@audited=test.jsonl").pairs) < len(hard)


def test_data_frames_another_system_and_splits_in_a_column(lab):
    rows = frame(made_up(30)).assign(split=["train", "test"] * 15)
    rows.loc[1, ["text", "hypothesis"]] = rows.loc[0, ["text", "hypothesis"]]
    audit = api.audit({"mine": rows}, system=write_config(lab), settings={"labels": 2})
    assert (audit.findings["system"]["name"], audit.findings["labels"]) == ("toy", "2")
    assert list(audit.to_frame("leaks").ids) == [["0-0", "0-1"]]
    assert audit.findings["leaks"][0]["corpora"] == ["mine@split=train", "mine@split=test"]
    assert list(audit.to_frame("duplicates").ids) == []
    hard = audit.to_frame("hard").drop(columns="split")
    assert api.run("toy.yaml", test=hard).metrics["pairs"] == audit.findings["hard"]["pairs"]


@pytest.mark.parametrize("labels", [[None, None], ["yes", "yes"], ["yes", "no"]])
def test_too_little_to_train_on_still_gives_the_copies(lab, labels):
    files = [write_pairs(f"{n}.jsonl", [(1, "?", "A b.", each)]) for n, each in enumerate(labels)]
    audit = api.audit(files)
    assert [row["ids"] for row in audit.findings["leaks"]] == [["0.jsonl:1", "1.jsonl:1"]]
    assert "No system was trained" in (audit.folder / "report.html").read_text()


def test_a_cue_has_fishers_p_and_random_labels_give_none():
    draw = random.Random(0)
    hypotheses = [draw.sample(VOCABULARY[:40], 5) for _ in range(300)]
    labels = draw.choices(LABELS, k=300)
    assert word_cues(hypotheses, labels) == ([], 120)
    hypotheses, labels = hypotheses + [["no", "no"]] * 13, [*labels, *[C] * 12, E]
    (cue,), tests = word_cues(hypotheses, labels)
    table = [[12, 1], [labels.count(C) - 12, 312 - labels.count(C)]]
    expected = fisher_exact(table, alternative="greater").pvalue
    assert (cue["count"], cue["p_holm"]) == (12, pytest.approx(expected * tests))


def members(*sides):
    return [Spelt(words, " ".join(words)) for words in sides]


sentences = st.lists(st.sampled_from(VOCABULARY[:5]), min_size=1, max_size=6)


@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=60), st.data())
def test_a_copy_with_one_more_word_is_always_found_and_nothing_far(rows, data):
    copy = [list(side) for side in rows[0]]
    side = data.draw(st.sampled_from(copy))
    side.insert(data.draw(st.integers(0, len(side))), "inserted")
    pairs = [members(*row) for row in [*rows, copy]]
    found = {tuple(sorted(each[:2])) for each in near_pairs(pairs)}
    both = combinations(enumerate(pairs), 2)
    assert (0, len(rows)) in found
    assert found <= {(i, j) for (i, a), (j, b) in both if all(map(is_near, a, b))}


def test_changes_in_both_members_are_found_but_another_hypothesis_is_no_copy():
    pairs = [members(text.split(), hypothesis.split()) for _, text, hypothesis, _ in made_up(200)]
    text, hypothesis = (each.words for each in pairs[7])
    pairs += [members(["so", *text], [*hypothesis[:-1], hypothesis[-1][:-1]]), members(text, ["x"])]
    assert {tuple(sorted(each[:2])) for each in near_pairs(pairs)} == {(7, 200)}


def test_words_as_written():
    assert written_words("Isn’t it 3 Cafés? 不是 नहीं।") == "isn't it 3 cafés 不 是 नहीं".split()  # noqa: SIM905


def test_agreement_is_that_of_other_libraries(lab):
    draw, rows = random.Random(0), frame(made_up(30))
    for name in ("rater1", "rater2", "rater3"):
        rows[name] = [draw.choice([each, each, "unknown"]) for each in rows.label]
    found = api.audit(rows).findings["agreement"]
    table = [[list(row[5:]).count(label) for label in LABELS] for row in rows.itertuples()]
    assert found["fleiss_kappa"] == pytest.approx(fleiss_kappa(table))
    assert 1 - found["krippendorff_alpha"] == pytest.approx((1 - fleiss_kappa(table)) * 89 / 90)
    kappa = cohen_kappa_score(rows.rater1, rows.rater2)
    assert found["raters"][0]["cohen_kappa"] == pytest.approx(kappa)
    outvoted = [[id] for id, n in zip(rows.id, table, strict=True) if n[1] == 2 or n[1] == 3]
    assert [row["ids"] for row in found["outvoted"]] == [
        ids for ids in outvoted if int(ids[0][2:]) % 3 != 1
    ]


def test_alpha_with_unequal_votes():
    """Of the 7 votes 2 disagree, by the coincidence matrix; by chance 2 · 4 · 3 / 6 = 4 would."""
    rated = [{E: 2}, {E: 2, U: 1}, {U: 2}]
    assert raters.krippendorff_alpha(rated) == pytest.approx(1 - 2 / 4)
    assert raters.fleiss_kappa(rated) is None


def test_snli_has_its_known_cues(test_data):
    pairs = load_corpus(test_data / "challenge/snli/dev.jsonl").pairs
    cues, _ = word_cues([written_words(p.hypothesis) for p in pairs], [p.label for p in pairs])
    first = {(cue["word"], cue["label"]) for cue in cues[:10]}
    assert {("nobody", C), ("sleeping", C), ("tall", U)} <= first
