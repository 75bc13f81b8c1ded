import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.errors import RteError
from rte_cli.search.passages import LONGEST, passages, read_passages


def cut(text):
    return [(each.line, each.end_line, each.text) for each in passages(text, "")]


def test_wrapped_lines_are_joined_and_items_are_not():
    sentence = "The harbour was closed for most of the winter because the ferry company of Port "
    sentence += "Ellen had sold its only boat."
    text = f"Notes\n\n\n{textwrap.fill(sentence, 72)}\nOne.\nMilk\n- eggs\n---\n"
    assert cut(text) == [
        (1, 1, "Notes"),
        (4, 5, sentence),
        (6, 6, "One."),
        (7, 7, "Milk"),
        (8, 8, "- eggs"),
    ]


def test_an_abbreviation_at_a_break_ends_nothing_and_a_heading_stands_alone():
    start = "The harbour was closed for most of the winter, according to Mr."
    assert cut(f"{start}\nLee.") == [(1, 2, f"{start} Lee.")]
    assert [line for line, _, _ in cut(f"# {start[:-4]}\nLee left.")] == [1, 2]


def test_wrapped_chinese_is_joined_without_a_space():
    assert cut("山" * 35 + "\n水。\n火。") == [(1, 2, "山" * 35 + "水。"), (3, 3, "火。")]


@pytest.mark.parametrize("pattern", ["Mr. Lee saw boat {} leave. ", "第{}条船离开了港口。"])
def test_any_two_neighbouring_sentences_of_a_long_line_share_a_passage(pattern):
    sentences = [pattern.format(number) for number in range(200)]
    found = [text for _, _, text in cut("".join(sentences))]
    assert all(text.startswith(pattern[:1]) and len(text) <= LONGEST for text in found)
    for at in range(199):
        assert any("".join(sentences[at : at + 2]).strip() in text for text in found)


@given(
    st.lists(st.sampled_from(["w{} ", "W{}. ", "\n", "\n\n", "{}号。", "x{}" + " y" * 150 + " "]))
)
def test_every_word_is_in_a_passage_that_gives_its_line(parts):
    text = "".join(part.format(f"<{at}>") for at, part in enumerate(parts))
    found = cut(text)
    assert all(len(words) <= LONGEST for _, _, words in found)
    for at in (at for at, part in enumerate(parts) if "{}" in part):
        line = 1 + text.count("\n", 0, text.index(f"<{at}>"))
        places = [range(first, last + 1) for first, last, words in found if f"<{at}>" in words]
        assert places and all(line in place for place in places)


def test_a_line_with_no_space_is_cut_too():
    assert {len(text) for _, _, text in cut("字" * 5000)} == {LONGEST}


def test_a_folder_gives_its_text_files_once(tmp_path, caplog):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "a.txt").write_bytes(b"\xef\xbb\xbfOne.\r\n\r\nTwo.\r\n")
    (tmp_path / ".hidden").write_text("Three.")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0")
    found = read_passages([tmp_path, tmp_path / "sub" / "a.txt"])
    assert [(each.line, each.text) for each in found] == [(1, "One."), (3, "Two.")]
    assert "picture.png" in caplog.text
    with pytest.raises(RteError, match=r"picture\.png, line 1: not UTF-8"):
        read_passages([tmp_path / "picture.png"])
