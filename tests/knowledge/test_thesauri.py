import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rte_cli.core.errors import RteError

CILIN = """Aa01A01= 甲 乙
Aa01A02# 丙 丁
Aa01A03@ 戊
Aa01B01@ 己
Ba01A01@ 庚
"""


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("甲乙", 1),
        ("丙丁", 0.5),
        ("甲丙", 0.96 * math.cos(math.radians(3))),
        ("甲戊", 0.96 * math.cos(math.radians(3)) * 2 / 3),
        ("甲己", 0.9 * math.cos(math.radians(2))),
        ("甲庚", 0.1),
        ("甲辛", 0),
    ],
)
@pytest.mark.parametrize("encoding", ["gb18030", "utf-8"])
def test_cilin_by_level(source, tmp_path, pair, expected, encoding):
    (tmp_path / "c").write_text(CILIN, encoding=encoding)
    cilin = source("cilin", "zh-hans", file=tmp_path / "c", encoding=encoding)
    assert cilin.similarity(*pair) == approx(expected)


def test_the_packaged_cilin_gives_the_published_value(source, score):
    assert source("cilin", "zh-hans").similarity("抄袭", "克隆") == approx(0.5856, abs=5e-5)
    assert score("cilin", "抄袭", "克隆", "zh-hans") is None
    assert score("cilin", "抄袭", "克隆", "zh-hans", threshold=0.5) == approx(0.527, abs=1e-3)
    assert score("cilin", "抄袭", "剽窃", "zh-hans", threshold=1) == 0.9


def test_a_malformed_cilin_is_refused(score, tmp_path):
    (tmp_path / "c").write_text(CILIN + "Aa01 甲", encoding="gbk")
    with pytest.raises(RteError, match="line 6"):
        score("cilin", "甲", "乙", "zh-hans", file=tmp_path / "c")


TREE = "0 thing|物 0\n1 beast|兽 0\n2 fowl|禽 0\n3 trait|性 3\n4 tame|驯 3\n5 wild|野 3\n"
GLOSSARY = """狗 \tN \tbeast|兽,tame|驯
狼 \tN \tbeast|兽,wild|野
鸡 \tN \tfowl|禽,tame|驯
犬 \tN \tbeast|兽,tame|驯
獒 \tN \tbeast|兽,wild|野,#fowl|禽
狐 \tN \tbeast|兽,tame|驯,patient=fowl|禽
狮 \tN \tbeast|兽,(Africa|非洲)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hownet")
    (folder / "whole.dat").write_text(TREE, encoding="gbk")
    (folder / "glossary.dat").write_text(GLOSSARY, encoding="gbk")
    return folder


SISTERS = 1.6 / 3.6


@pytest.mark.parametrize(
    ("pair", "liu", "xia"),
    [
        ("狗犬", 1, 1),
        ("狗鸡", SISTERS, 0.5),
        ("狗狼", 0.5 + 0.5 * SISTERS, 0.9),
        ("狗獒", 0.5 + (0.37 + 0.13 * 0.2) * SISTERS, 0.5 + 0.1 + 0.17 + 0.13 * 0.2),
        ("狗狐", 0.7 + 0.3 * 0.2, 0.83 + 0.17 * 0.2),
        ("狗狮", 0.5 + 0.5 * 0.2, 0.8 + 0.2 * 0.2),
        ("狗猫", 0, 0),
    ],
)
def test_both_hownet_measures(source, folder, pair, liu, xia):
    for measure, expected in ("liu", liu), ("xia", xia):
        hownet = source("hownet", "zh-hans", folder=folder, measure=measure)
        assert hownet.similarity(*pair) == approx(expected)


@given(st.permutations("狗狼鸡犬獒狐狮"), st.sampled_from([0.3, 0.45, 0.7, 1]))
def test_pruning_loses_no_rule(source, folder, words, threshold):
    hownet = source("hownet", "zh-hans", folder=folder, threshold=threshold)
    word, *others = words
    expected = [other for other in others if round(hownet.similarity(other, word), 6) >= threshold]
    assert [other for other, _ in hownet.among(word, "NOUN", others)] == expected


@pytest.mark.parametrize(
    ("tree", "glossary", "message"),
    [
        (TREE, None, "lacks glossary.dat"),
        (TREE + "6 odd|怪 9", GLOSSARY, "line 7: the parent 9"),
        ("0 a|甲 1\n1 b|乙 0", GLOSSARY, "leads to no root"),
        (TREE, GLOSSARY + "猫", "line 8"),
        (TREE, '"狗"\t"N"\t"beast|兽"', "line 1: .* no quotes"),
        (TREE, "beast|兽\tN\t狗", "line 1: expected a word"),
        (TREE.replace("|", ";"), GLOSSARY, "line 1: expected an id"),
    ],
)
def test_a_damaged_hownet_is_refused(score, tmp_path, tree, glossary, message):
    (tmp_path / "WHOLE.DAT").write_text(tree, encoding="gbk")
    if glossary:
        (tmp_path / "glossary.dat").write_text(glossary, encoding="gbk")
    with pytest.raises(RteError, match=message):
        score("hownet", "狗", "犬", "zh-hans", folder=tmp_path)


def test_the_values_that_liu_and_li_publish(source, test_data):
    hownet = source("hownet", "zh-hans", folder=test_data / "lexicons/hownet")
    found = [hownet.similarity("男人", other) for other in ("女人", "父亲", "鲤鱼", "苹果")]
    assert found == approx([0.861, 1, 0.209, 0.171], abs=5e-4)
