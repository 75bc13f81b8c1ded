import pytest

from rte_cli.knowledge.base import Knowledge


@pytest.fixture
def source():
    def build(type, language="en", **options):
        return Knowledge.model_validate({"type": type, **options}).in_language(language)

    return build


@pytest.fixture
def score(source):
    """The score that a source gives to "word/POS" against another word, or None."""

    def look_up(type, word, other, language="en", **options):
        word, _, pos = word.partition("/")
        found = dict(source(type, language, **options).among(word, pos or "NOUN", [other]))
        return found[other].score if found else None

    return look_up
