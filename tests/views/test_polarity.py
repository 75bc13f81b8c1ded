import pytest

from rte_cli.views.polarity import stance
from tests.documents import document
from tests.proofs import parsed

ANN = "Ann//PROPN/{}/nsubj"
TO_WIN = "to//PART/{}/mark win//VERB/{}/xcomp"


def embedded(verb, before=""):
    """Ann [before] VERB to win."""
    at = 3 if before else 2
    middle = before and f"{before}/{at}/{'aux' if 'AUX' in before else 'advmod'}"
    return f"{ANN.format(at)} {middle} {verb}//VERB {TO_WIN.format(at + 2, at)}"


def that(verb, negated=False):
    no = "not//PART" if negated else "then//ADV"
    return f"{no}/2/advmod {verb}//VERB that//SCONJ/5/mark {ANN.format(5)} win//VERB/2/ccomp"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Ann///2/nsubj win//VERB", (1, "", "fact")),
        ("never//ADV/2/advmod win//VERB", (-1, "", "fact")),
        ("no//DET/2/det team///3/nsubj win//VERB", (-1, "", "fact")),
        ("nobody//PRON/2/nsubj win//VERB", (-1, "", "fact")),
        ("no//ADV/2/advmod longer//ADV/3/advmod win//VERB", (-1, "", "fact")),
        ("not//PART/3/advmod only//ADV/3/advmod win//VERB", (1, "", "fact")),
        ("may//AUX/2/aux win//VERB", (1, "possible", "uncertain")),
        ("if//SCONJ/2/mark win//VERB/3/advcl pay//VERB", (1, "conditional", "uncertain")),
        ("if//SCONJ/2/mark pay//VERB/3/advcl win//VERB", (1, "conditional", "uncertain")),
        ("not//PART/2/advmod try//VERB or//CCONJ/4/cc win//VERB/2/conj", (-1, "", "fact")),
        ("not//PART/2/advmod try//VERB but//CCONJ/4/cc win//VERB/2/conj", (1, "", "fact")),
        (embedded("manage"), (1, "", "fact")),
        (embedded("manage", "not//PART"), (-1, "", "fact")),
        (embedded("fail"), (-1, "", "fact")),
        (embedded("fail", "not//PART"), (1, "", "fact")),
        (embedded("fail", "may//AUX"), (-1, "possible", "uncertain")),
        (embedded("plan"), (1, "intended", "uncertain")),
        (embedded("forget"), (-1, "", "fact")),
        (embedded("yearn"), (1, "", "uncertain")),
        (that("forget"), (1, "", "fact")),
        (that("know", negated=True), (1, "", "fact")),
        (that("say"), (1, "", "reported")),
        (that("deny"), (-1, "", "reported")),
        (that("deny", negated=True), (1, "", "uncertain")),
    ],
)
def test_english(words, expected):
    doc = document(words)
    found = stance(doc, [token.text for token in doc.tokens].index("win"))
    assert (found.polarity, found.modality, found.factivity) == expected


@pytest.mark.parametrize(
    ("words", "language", "expected"),
    [
        ("没有//ADV/2/advmod 赢//VERB", "zh-hans", (-1, "", "fact")),
        ("沒有//ADV/2/advmod 贏//VERB", "zh-hant", (-1, "", "fact")),
        ("可能//AUX/2/aux 赢//VERB", "zh-hans", (1, "possible", "uncertain")),
        ("如果//SCONJ/2/mark 赢//VERB", "zh-hans", (1, "conditional", "uncertain")),
        ("彼//PRON/2/nsubj 勝た//VERB ない//AUX/2/aux", "ja", (-1, "", "fact")),
        ("无法//ADV/2/advmod 赢//VERB", "zh-hans", (-1, "possible", "uncertain")),
        ("否认//VERB 赢//VERB/1/ccomp", "zh-hans", (-1, "", "reported")),
    ],
)
def test_chinese_and_japanese(words, language, expected):
    found = stance(document(words), 1, language)
    assert (found.polarity, found.modality, found.factivity, len(found.cues)) == (*expected, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There is no team winning.", (-1, "", "fact")),
        ("No team that won was happy.", (1, "", "uncertain")),
        ("Neither Ann nor Bo won.", (-1, "", "fact")),
        ("Nobody trained hard and won.", (-1, "", "fact")),
        ("Ann may train hard and win.", (1, "possible", "uncertain")),
        ("Ann left without winning.", (-1, "", "fact")),
        ("Ann won or Bo lost.", (1, "possible", "uncertain")),
        ("Had Ann won, Bo would know.", (1, "conditional", "uncertain")),
        ("Did Ann win?", (1, "", "uncertain")),
        ("Ann, police said, won the race.", (1, "", "reported")),
        ("Ann is said to have won.", (1, "", "reported")),
        ("Bo liked the idea that Ann won the race.", (1, "", "uncertain")),
        ("According to police, Ann won.", (1, "", "reported")),
        ("Ann does not want to win.", (-1, "intended", "uncertain")),
        ("To win, Ann trained hard.", (1, "intended", "uncertain")),
        ("Ann dreamt of winning.", (1, "", "uncertain")),
        ("Ann grew rich by winning races.", (1, "", "fact")),
        ("Bo hid the fact that Ann won.", (1, "", "fact")),
        ("Bo mocked Ann's failure to win.", (-1, "", "fact")),
        ("Ann was the first woman to win.", (1, "", "fact")),
        ("The rain prevented a win.", (-1, "", "fact")),
    ],
)
def test_whole_sentences(text, expected):
    doc = parsed(text)
    found = stance(doc, [token.lemma for token in doc.tokens].index("win"))
    assert (found.polarity, found.modality, found.factivity) == expected
