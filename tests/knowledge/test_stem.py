from rte_cli.knowledge.stem import Stem


def relatives(word, *others, pos="NOUN"):
    return [other for other, _ in Stem().among(word, pos, others)]


def test_words_that_begin_alike_are_related():
    assert relatives("japan", "japanese", "japan", "jape") == ["japanese"]


def test_short_words_and_numbers_are_not():
    assert relatives("car", "carpet") == []
    assert relatives("100000", "1000000") == []
    assert relatives("seven", "seventy", pos="NUM") == []
