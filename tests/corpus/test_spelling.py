import pytest
import yaml
from pydantic import ValidationError

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Task
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.spelling import read_labels

E, N, C, U = "entailment", "non-entailment", "contradiction", "unknown"


def labels(spellings, label_map=None):
    return read_labels(spellings, lambda at: f"line {at + 1}", label_map)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (["YES", "no", " True", "FALSE", "Y", "N"], [E, N, E, N, E, N]),
        (["NonEntailment", "NO ENTAILMENT", "not_entailment", "Entails"], [N, N, N, E]),
        (["YES", "NO", "UNKNOWN"], [E, C, U]),
        (["neutral", "CONTRADICTION"], [U, C]),
        (["F", "R", "B", "C", "I"], ["forward", "reverse", "bidirectional", C, "independent"]),
        (["T", "F"], [E, N]),
        (["TRUE", "F"], [E, N]),
        (["F"], [N]),
        (["e", "n", "c"], [E, U, C]),
        (["n", "c"], [U, C]),
        (["yes", "no", "None"], [E, N, None]),
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], [E, C, U]),
        (["Ｙ", "Ｎ"], [E, N]),
        (["-", "-1", "-1.0", "", "None"], [None] * 5),
        ([label for task in Task for label in task.labels],) * 2,
    ],
)
def test_spellings(spellings, expected):
    assert labels(spellings) == expected


def test_a_mapping_overrides_every_rule():
    assert labels(["NO", "UNKNOWN"], {"no": N}) == [N, U]
    assert labels(["NO", "YES"], {"No": C}) == [C, E]
    assert labels(["1.0", "-1", "2"], {"1": E, "-1": N, "2": "null"}) == [E, N, None]


def test_numbers_are_refused_with_both_ways_to_map_them():
    with pytest.raises(RteError, match="line 2") as caught:
        labels(["-1", "0", "1"])
    assert "--set data.label_map.0=LABEL" in str(caught.value)
    assert "--label-map 0=LABEL,1=LABEL" in str(caught.value)
    assert "=entailment" not in str(caught.value)


@pytest.mark.parametrize("others", [["Entailment"], ["Entailment", "Paraphrase"], [E, C]])
def test_none_is_refused_where_it_may_be_the_missing_class(others):
    with pytest.raises(RteError, match="line 1: the label 'None' may be a class"):
        labels(["None", *others])
    assert labels(["None", *others], {"none": N})[0] == N
    assert labels(["None", *others], {"None": "null"})[0] is None


def test_the_suggested_option_can_be_pasted_into_a_shell():
    with pytest.raises(RteError, match="--label-map 'not sure=LABEL'"):
        labels(["not sure"])


def test_a_number_that_the_mapping_lacks_is_refused():
    with pytest.raises(RteError, match="line 2: the label 2"):
        labels(["0", "2"], {"0": E, "1": N})


def test_a_mapping_survives_yaml():
    reading = Reading(**yaml.safe_load("label_map: {NO: contradiction, 1: yes, 2: neutral, 3: }"))
    assert labels(["NO", "1", "2", "3"], reading.label_map) == [C, E, U, None]
    assert Reading(**yaml.safe_load(yaml.safe_dump(reading.model_dump()))) == reading


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({"label_map": {0: "entailmnt"}}, "'entailment'"),
        ({"columns": {"hypotesis": "b"}}, "'hypothesis'"),
        ({"encoding": "utf-88"}, "'utf-8'"),
        ({"encoding": "base64"}, "unknown encoding"),
    ],
)
def test_a_misspelt_option_gets_the_nearest_name(options, hint):
    with pytest.raises(ValidationError, match=hint):
        Reading(**options)
