import pytest
from pydantic import TypeAdapter

from rte_cli.core.errors import RteError, Unavailable
from rte_cli.resources.user_file import UserFile


def test_lexicons_come_before_the_folder_of_the_config(tmp_path, monkeypatch):
    monkeypatch.setenv("RTE_LEXICONS", str(tmp_path / "lexicons"))
    for folder in ("config", "lexicons"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.txt").write_text(folder)
        context = {"folders": [tmp_path / "config"]}
        assert TypeAdapter(UserFile).validate_python("a.txt", context=context).read_text() == folder


def test_a_missing_file_says_where_to_put_it():
    with pytest.raises(Unavailable, match=r"Put it at .*a\.txt"):
        UserFile("a.txt").check()


def test_a_folder_for_a_file_is_a_message(tmp_path):
    with pytest.raises(RteError, match="Cannot read"):
        UserFile(str(tmp_path)).read_text()


def test_lines_keep_their_numbers(tmp_path):
    (tmp_path / "a").write_bytes(b"\xef\xbb\xbf# note\r\n\r\n one \r\ntwo")
    assert list(UserFile(str(tmp_path / "a")).lines()) == [(3, "one"), (4, "two")]


@pytest.mark.parametrize(
    ("content", "message"),
    [("\n", "is empty"), ("a\nb\0", "line 2: a NUL"), ("人 士", "set `encoding: utf-8`")],
)
def test_a_lexicon_that_would_be_misread_is_refused(tmp_path, content, message):
    (tmp_path / "a").write_text(content, encoding="utf-8")
    with pytest.raises(RteError, match=message):
        list(UserFile(str(tmp_path / "a")).lines("gb18030"))
