import shutil
import subprocess
import sys

from rte_cli.core import code
from rte_cli.core.code import library_version, reached_from
from rte_cli.resources.folders import PACKAGE

KEYS = """
from rte_cli.views.base import Annotator, Enricher
print(Annotator.model_validate("spacy").fingerprint)
print(Enricher.model_validate("words").fingerprint)
"""


def test_an_edit_changes_the_keys_of_only_what_it_bears_on(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "rte_cli")

    def keys_after(name, addition):
        with (package / name).open("a") as file:
            file.write(addition)
        done = subprocess.run([sys.executable, "-c", KEYS], cwd=tmp_path, capture_output=True)
        return done.stdout.split()

    parses, words = keys_after("core/component.py", "")
    with (package / "annotators/spacy.py").open("a") as file:
        file.write('# A comment.\n"""A docstring."""\n')
    assert keys_after("core/component.py", "UNUSED = 1\n") == [parses, words]
    assert keys_after("languages/en/idioms.tsv", "a\tb\n") == [parses, words]
    assert keys_after("languages/en/stopwords.txt", "cat\n")[1] != words
    assert keys_after("annotators/spacy.py", "USED = 1\n")[0] != parses


def test_libraries_count_by_their_version_unless_they_are_plumbing():
    reached = reached_from("rte_cli.annotators.spacy")
    assert reached["spacy"].digest == library_version("spacy") != ""
    assert not {"filelock", "pydantic", "platformdirs"} & reached.keys()
    assert library_version("sklearn") == library_version("scikit-learn") != ""


def test_a_remembered_digest_is_used_only_while_it_is_whole_and_current(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", None)
    path = tmp_path / "module.py"
    path.write_text("import os")
    first = code._remembered(path, "")
    (note,) = tmp_path.glob("__pycache__/*")
    for damaged in (b"", note.read_bytes().replace(b'"os"', b'"re"')):
        note.write_bytes(damaged)
        assert code._remembered(path, "") == first
    with monkeypatch.context() as patch:
        patch.setattr(code, "_parse", None)
        assert code._remembered(path, "") == first
    path.write_text("import re")
    assert code._remembered(path, "").imports == ("re",)
