import pytest

from rte_cli.core.alignment import Alignment, Problem
from rte_cli.core.errors import RteError
from rte_cli.features.near_miss import NearMiss
from tests.documents import document

TEXT = document("Mary///2/nsubj loves//VERB John///2/obj .///2/punct")
SWAPPED = document("John///2/nsubj loves//VERB Mary///2/obj")
COPULAR = document("Mary///3/nsubj is//AUX/3/cop John")


@pytest.mark.parametrize(
    ("hypothesis", "features", "length", "expected"),
    [
        (SWAPPED, {"covered": 1}, 3, 1),
        (SWAPPED, {"covered": 1}, 2, 0),
        (SWAPPED, {"covered": 0}, 3, 0),
        (SWAPPED, {"covered": 1, "proved": 1}, 3, 0),
        (COPULAR, {"covered": 1}, 3, 0),
    ],
)
def test_found(hypothesis, features, length, expected):
    feature = NearMiss(close=("logic.covered",), unless=("logic.proved",), length=length)
    problem = Problem(
        TEXT, hypothesis, alignments={"logic": Alignment(features={"proved": 0} | features)}
    )
    assert feature.extract(problem) == {"found": expected}


def test_a_misspelt_feature_is_an_error():
    feature = NearMiss(close=("logic.coverd",), unless=())
    problem = Problem(TEXT, SWAPPED, alignments={"logic": Alignment(features={"covered": 1})})
    with pytest.raises(RteError, match=r"coverd.*It has covered"):
        feature.extract(problem)
