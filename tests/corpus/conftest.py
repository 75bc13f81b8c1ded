import pytest

from rte_cli.core.errors import RteError
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading


@pytest.fixture
def read(tmp_path):
    """Loads a file of that name and content."""

    def read(name, content, **reading):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_corpus(str(path), Reading(**reading))

    return read


@pytest.fixture
def refusal(read):
    """The message that refuses such a file, which must name it."""

    def refusal(name, content, **reading):
        with pytest.raises(RteError, match=name) as caught:
            read(name, content, **reading)
        return str(caught.value)

    return refusal
