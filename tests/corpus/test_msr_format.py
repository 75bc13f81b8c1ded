import pytest

FILE = (
    "\ufeff\ufeff# sentence pair 1\r\nA  poodle barked .\r\n"
    "NULL ({ / / }) A ({ / / }) dog ({ 2 p1 / / }) barked ({ 3 / / }) \r\n"
    "\ufeff# sentence pair 5\r\n# 1 won\r\nNULL ({ / / }) NULL ({ / / }\r\n"
)


def test_links_are_character_spans(read):
    first, second = read("a.txt", FILE).pairs
    assert (first.text, first.hypothesis, first.label) == (
        "A poodle barked .",
        "A dog barked",
        None,
    )
    assert [
        (first.text[slice(*link.text)], first.hypothesis[slice(*link.hypothesis)], link.sure)
        for link in first.links
    ] == [("poodle", "dog", True), ("A", "dog", False), ("barked", "barked", True)]
    assert (second.id, second.text, second.hypothesis, second.links) == ("5", "# 1 won", "NULL", ())


@pytest.mark.parametrize(
    ("old", "new", "mention"),
    [
        ("p1", "p5", "line 3, pair 1: a link to token 5"),
        ("p1", "0", "token 0"),
        ("dog ({", "dog", "line 3"),
        ("# 1 won", "", "line 4"),
    ],
)
def test_refusals(refusal, old, new, mention):
    assert mention in refusal("a.txt", FILE.replace(old, new))
