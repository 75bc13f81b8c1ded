import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus
from rte_cli.evaluation.answer_key import AnswerKey, shared_task
from rte_cli.evaluation.challenges import CHALLENGES
from rte_cli.evaluation.measures import measure
from rte_cli.evaluation.run_files import format_run
from tests.stored_runs import NO, YES


def corpus(gold, name="toy", challenge=None):
    pairs = tuple(Pair(id, f"Text {id}.", f"Claim {id}.", label) for id, label in gold.items())
    return Corpus(name, Path(name), pairs, challenge=challenge)


TOY = corpus({"1": YES, "2": NO, "3": YES})


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, *corpora, columns=None, **label_map):
        path = tmp_path_factory.getbasetemp() / "run.txt"
        path.write_bytes(content.encode())
        return AnswerKey.of(corpora or [TOY]).read(path, label_map, columns)

    return read


@pytest.mark.parametrize(
    ("challenge", "expected"),
    [
        ("rte1", "1 FALSE 0.6\n2 TRUE 0.9\n"),
        ("rte3", "ranked: yes\n2 YES\n1 NO\n"),
        ("rte5", "1 NO ENTAILMENT\n2 ENTAILMENT\n"),
        ("rite1", "1 N 0.6\n2 Y 0.9\n"),
    ],
)
def test_layouts(challenge, expected):
    run = [Prediction("1", YES, NO, 0.1, 0.6), Prediction("2", NO, YES, 0.8, 0.9)]
    assert format_run(run, Task.TWO_WAY, challenge) == expected


@settings(max_examples=200)
@given(st.sampled_from([None, *CHALLENGES]), st.sampled_from(Task), st.data())
def test_a_written_file_gives_the_runs_own_figures(read, challenge, task, data):
    ids = ["1", "rte1/dev:8", "a,b", "#4", "一;二", "0.5"]
    if challenge is None:
        ids += ["1 2", "set B", '"q', "x\ty", "x\\ty", "a\nb", "=1", "'=1", "\x1b[2J"]
    label, value = st.sampled_from(task.labels), st.sampled_from([0, 1e-7, 1 / 3, 1.0])
    run = [
        Prediction(id, *data.draw(st.tuples(label, label, value, value)))
        for id in data.draw(st.lists(st.sampled_from(ids), min_size=1, unique=True))
    ]
    gold = {each.id: each.gold for each in run}
    if task is Task.RITE:
        gold["last"] = Label.REVERSE
        run.append(Prediction("last", Label.REVERSE, Label.FORWARD, 0, 0))
    written = format_run(run, task, challenge)
    assert len(written.splitlines()) - len(run) in (0, 1)
    assert not re.search(r"(?m)^=|\x1b", written)
    back = read(written, corpus(gold, challenge=challenge))
    ours, theirs = (measure(each, task, challenge=challenge) for each in (run, back))
    assert theirs["official"] == ours["official"]
    del theirs["roc_auc"]  # a ranked file cannot say that two pairs tie
    for key, figure in theirs.items():
        assert figure == ours[key] or (challenge and figure is None)


@pytest.mark.parametrize(
    "content",
    [
        "3 TRUE\n1 true\n2 FALSE",
        "\ufeff1\tY\r\n\r\n2\tN\r\n3\tY\r\n",
        "ranked: no\n 1  YES \n2\tNO\n3 YES\n",
        "# my system\n1 ENTAILMENT\n2 NO ENTAILMENT\n3 ENTAILMENT\n",
        "1;T;0,9;\n2;F;0,8;\n;;;\n3;T;1;\n",
        "1 T 0,9\n2 F 0,8\n3 T 0,7\n",
        'My run\n\n"Prediction","ID"\n"yes","1"\n"no","2"\n"yes","3"\n',
        "index\tprediction\n1\tentailment\n2\tnot_entailment\n3\tentailment\n",
        "index\tprediction\n1\tnot_entailment\n0\tentailment\n2\tentailment\n",
        "pairID,gold_label\n1,entailment\n3,entailment\n2,non-entailment\n",
        "entailment\nnon-entailment\nentailment\n",
        "ENTAILMENT\nNO ENTAILMENT\nENTAILMENT\n",
        "id,prediction,entailment,neutral\n1,Y,2.5,-1\n2,N,-3,4\n3,Y,1,0\n",
        "1.0 Y\n2.0 N\n3.0 Y\n",
        "prediction\nY\nN\nY\n",
        "Run 1\nPair ID\tPredicted Label\n1\tY\n2\tN\n3\tY\n",
        "Run 1\nid\tGold Label\tPredicted Label\n1\tY\tY\n2\tN\tN\n3\tY\tY\n",
        "id\tP Entailment\tP Neutral\tP Non Entailment\n1\t.8\t0\t.2\n2\t0\t0\t1\n3\t1\t0\t0\n",
        "# id, label, confidence\n1 Y 0,9\n2 N 0,8\n3 Y 0,7\n",
        '[{"id": 2, "label": "N"}, {"id": 1, "label": "Y"},\n {"id": 3, "label": "Y"}]',
        ",prediction\n1,N\n0,Y\n2,Y\n",
        "My decision tree\nid label\n1 Y\n2 N\n3 Y\n",
        "id,label,y_pred,answer\n1,Y,Y,N\n2,N,N,N\n3,Y,Y,N\n",
        '{"prediction":"Y","probs":[0.9,0.1]}\n{"prediction":"N"}\n{"prediction":"Y"}\n',
        "My run,\nhypothesis,pred\nClaim 2.,N\nClaim 1.,Y\nClaim 3.,Y\n",
        "id,label,predicted\n1,Y,Y\n2,N,N\n3,Y,Y\n",
        '{"id":1,"label":true}\n{"id":"2","label":"no"}\n{"id":3,"label":"entailment"}\n',
    ],
)
def test_files_as_people_write_them(read, content):
    assert [each.label for each in read(content)] == [YES, NO, YES]


def test_a_gold_column_is_not_the_prediction_and_confidence_is_in_the_label(read):
    run = read("2\tNONENTAILMENT\tEntailment\t0.2\n1\tENTAILMENT\tNonEntailment\t0.9\n3\tY\tY\t1\n")
    assert [(each.label, each.score) for each in run] == [(NO, -0.9), (YES, 0.2), (YES, 1)]


@pytest.mark.parametrize(
    "content",
    [
        "0.75\n2.5e-1\n1\n",
        "2 0.25\n1 0.75\n3 1.0\n",
        "id;probability\n1;0,75\n2;0,25\n3;1\n",
        "index\tprediction\n0\t0.75\n1\t0.25\n2\t1\n",
        "P(entailment)\n75%\n25%\n100%\n",
        "not_entailment,entailment\n0.25,0.75\n0.75,0.25\n0,1\n",
        "id label prob\n1 Y 0.75\n2 N 0.25\n3 Y 1\n",
    ],
)
def test_probabilities_give_label_score_and_confidence(read, content):
    found = [(each.label, each.score, each.confidence) for each in read(content)]
    assert found == [(YES, 0.75, 0.75), (NO, 0.25, 0.75), (YES, 1, 1)]


def test_the_likeliest_of_three_classes_is_predicted(read):
    run = read("id,p_neutral,p_entailment,p_contradiction\n1,.3,.4,.3\n2,.5,.4,.1\n3,0,0,1\n")
    assert [each.label for each in run] == [YES, Label.UNKNOWN, Label.CONTRADICTION]


@pytest.mark.parametrize("name", ["answer", "response", "logits", "output", "entailment"])
@pytest.mark.parametrize("gold", ["label", "gold"])
def test_the_gold_is_never_taken_for_the_prediction(read, gold, name):
    content = f"id,{gold},{name}\n1,Y,N\n2,N,Y\n3,Y,Y\n"
    with pytest.raises(RteError, match="--column prediction=NAME"):
        read(content)
    assert [each.label for each in read(content, columns={"prediction": name})] == [NO, YES, YES]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("example,prediction\n2,Y\n1,N\n3,Y\n", {"id": "example"}),
        ("c,pred\nClaim 2.,Y\nClaim 1.,N\nClaim 3.,Y\n", {"hypothesis": "c"}),
        ("label,prob\nY,0.1\nN,0.8\nY,0.7\n", {"gold": "label"}),
        ("label,score\nY,0.1\nN,0.8\nY,0.7\n", {"probability": "score"}),
        ("id,pred,y_pred\n1,Y,N\n2,Y,Y\n3,N,Y\n", {"prediction": "y_pred"}),
        ('{"o": {"is": "N"}}\n{"o": {"is": "Y"}}\n{"o": {"is": "Y"}}', {"prediction": "o.is"}),
    ],
)
def test_what_is_in_doubt_is_read_once_it_is_named(read, content, columns):
    with pytest.raises(RteError, match="--column"):
        read(content)
    assert [each.label for each in read(content, columns=columns)] == [NO, YES, YES]


@given(st.permutations("123"), st.sampled_from([str, str.lower]), st.sampled_from(["", "id,"]))
def test_texts_say_which_pair_a_row_answers_whatever_its_id(read, order, change, id):
    labels = {"1": "N", "2": "N", "3": "Y"}
    rows = [
        f'{id and f"{at},"}"{change("Text")} {n}.","{change("Claim")}\n{n}",{labels[n]}\n'
        for at, n in enumerate(order, 1)
    ]
    run = read(f"{id}premise,hypothesis,prediction\n{''.join(rows)}")
    assert [(each.id, each.label) for each in run] == [("1", NO), ("2", NO), ("3", YES)]


def test_pairs_that_differ_in_a_sign_alone_are_told_apart(read):
    pairs = (Pair("a", "It is 5.", "It is 5.", YES), Pair("b", "It is 5.", "It is -5.", NO))
    content = "text,hypothesis,pred\nIt is 5.,It is -5.,N\nIt is 5.,It is 5.,Y\n"
    assert [each.label for each in read(content, Corpus("c", Path(), pairs))] == [YES, NO]


def test_copies_of_a_pair_need_ids_only_where_it_matters(read):
    twice = Corpus("c", Path(), (Pair("a", "T", "H", YES), Pair("b", "T", "H", NO)))
    assert [each.label for each in read("t,h,label,pred\nT,H,N,Y\nT,H,Y,Y", twice)] == [YES, YES]
    assert [each.label for each in read("id,t,h,pred\nb,T,H,Y\na,T,H,N", twice)] == [NO, YES]
    with pytest.raises(RteError, match="several gold labels"):
        read("t,h,pred\nT,H,Y\nT,H,N", twice)


def test_a_pair_may_be_unanswered(read):
    run = read("id,prediction\n1,unanswered\n2,No idea\n3,Y", **{"No idea": "null"})
    found = measure(run, Task.TWO_WAY)
    assert (found["correct"], found["pairs"], found["unanswered"]) == (1, 3, 2)


def test_numbers_are_labels_once_they_are_mapped(read):
    run = read("1 0 1\n2 1 1.0\n3 0 0.5\n", **{"0": "entailment", "1": "non-entailment"})
    assert [(each.label, each.confidence) for each in run] == [(YES, 1), (NO, 1), (YES, 0.5)]


def test_f_is_false_unless_the_corpus_has_rites_classes(read):
    assert {each.label for each in read("1 F\n2 F\n3 F")} == {NO}
    assert read("1 F", corpus({"1": Label.REVERSE}))[0].label is Label.FORWARD


@pytest.mark.parametrize(
    "content", ["id pred score\n1 Y 0.6\n2 N 0.9\n3 Y 0.7", "1 Y 2\n2 N -1\n3 Y 1"]
)
def test_numbers_that_cannot_mean_what_they_should_rank_nothing(read, content, caplog):
    found = measure(read(content), Task.TWO_WAY)
    assert (found["accuracy"], found["average_precision"]) == (1, None)
    assert "are not used" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 Y\n3 Y\n", "missing 1 of the 3 pairs of toy: 2"),
        ("1 Y\n2 N\n3 Y\n9 Y\n", "line 4: the id '9' is not in toy"),
        ("1 Y\n2 N\n3 Y\n2 N\n", r"line 4: the id '2' is repeated \(.*line 2\)"),
        ("1 Y\n2 MAYBE\n3 Y\n", "line 2: unknown label 'MAYBE'"),
        ("1 Y\n2\n3 Y\n", "line 2: no label"),
        ("1 Y\n2 ?\n3 Y\n", "line 2: no label"),
        ("1 Y 0.5\n2 N high\n3 Y 1\n", "line 2: the confidence 'high'"),
        ("1 Y 0.5\n2 N 0.5 0.5\n3 Y 1\n", "line 2: .* has too many cells"),
        ("1 N Y\n2 N N\n3 Y Y\n", "line 1: the gold label of pair 1"),
        ("1 0\n2 1\n3 0\n", "--label-map"),
        ('{"id": 1, "label": "Y"}\n{"id": 2', "line 2: broken JSON"),
        ('{"id": 1}', "--column prediction=NAME"),
        ('[{"id": 1, "label": "Y"},\n{"id": 2}]', "line 2: no label"),
        ("p_entailment,p_neutral\n.5,.2\n.2,.1\n1,0\n", "line 3: .* not the probabilities of all"),
        ("id,label,score\n1,Y,0.1\n2,N,0.8\n3,Y,0.7\n", "are all right, so they may be a copy"),
        ("hypothesis,label\nClaim 1.,Y\nClaim 2.,N\nClaim 3.,Y\n", "may be a copy"),
        ("id,prob,answer\n1,0.9,Y\n2,0.9,N\n3,0.9,Y\n", "unclear which of its columns"),
        ("id,hypothesis,pred\n1,Claim 1.,Y\n2,Other.,N\n", "line 3: .* 'Other.' is not in toy"),
        ("hypothesis,pred\nClaim 1.,Y\nClaim 1.,N\n", "line 3: .* is repeated"),
        (",key,prediction\n0,c,Y\n1,a,N\n2,b,Y\n", "no ids or texts, unless they are in key"),
        ("Y\nN\n", "2 predictions and no ids, but toy has 3 pairs"),
        ("0\n1\n0\n", "--label-map"),
        ("0.5\n2.5\n0.1\n", "line 2: .* from 0 to 1"),
        ("0.1\t0.9\n0.2\t0.8\n0.3\t0.7\n", "which class"),
        ("1,0.1,0.9\n2,0.2,0.8\n3,0.3,0.7\n", "which class"),
        ("id,label,prob\n1,Y,0.1\n2,N,0.8\n3,Y,0.7\n", "do not follow from its probabilities"),
        ("1,Y,0\n2,N,0\n3,Y,1\n", "may hold confidences, or predictions"),
        ("id,label,response\n1,Y,\n2,N,\n3,Y,\n", "unclear which of its columns"),
        ("ranked: yes\n", "no predictions"),
        ("id,label\n", "no predictions"),
    ],
)
def test_faults_name_their_place(read, content, message):
    with pytest.raises(RteError, match=rf"(?s)run\.txt.*{message}"):
        read(content)


def test_whole_numbers_may_have_a_point_in_the_corpus_alone(read):
    run = read("2 N\n1 Y", corpus({"1.0": YES, "2.0": NO}))
    assert [(each.id, each.label) for each in run] == [("1.0", YES), ("2.0", NO)]


def test_a_lone_missing_confidence_is_named(read, caplog):
    assert measure(read("1 Y 0.9\n2 N\n3 Y 1"), Task.TWO_WAY)["brier_score"] is None
    assert "line 2 has no confidence" in caplog.text


def test_equal_ids_in_two_corpora_need_their_prefixes(read):
    corpora = corpus({"1": YES, "2": YES}, "a"), corpus({"1": NO}, "b")
    assert [each.label for each in read("b:1 N\na:1 Y\n2 N", *corpora)] == [YES, NO, NO]
    with pytest.raises(RteError, match="whose ids are a:1, 2, b:1"):
        read("1 N\n2 N", *corpora)


@pytest.mark.parametrize(
    ("content", "task"),
    [
        ("1 YES\n2 NO", Task.TWO_WAY),
        ("1 YES\n2 YES", Task.TWO_WAY),
        ("1 UNKNOWN\n2 NO", Task.THREE_WAY),
    ],
)
def test_the_task_is_the_finest_that_run_and_corpus_share(read, content, task):
    assert shared_task([read(content, corpus({"1": YES, "2": Label.CONTRADICTION}))]) is task
    assert shared_task([read(content, corpus({"1": YES, "2": NO}))]) is Task.TWO_WAY


CELLS = [
    "1",
    "2",
    "0",
    "0.5",
    "Y",
    "N",
    "id",
    "label",
    "prob",
    "entailment",
    "neutral",
    "",
    '"',
    "#",
]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=4), st.sampled_from(" ,\t"))
def test_any_table_is_scored_whole_or_refused(read, rows, mark):
    with suppress(RteError):
        run = read("\n".join(map(mark.join, rows)), corpus({"1": YES, "2": NO}))
        assert [each.id for each in run] == ["1", "2"]
