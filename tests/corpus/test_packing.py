import bz2
import gzip
import io
import lzma
import zipfile

import pytest

from rte_cli.corpus import limits, packing
from rte_cli.corpus.loading import load_corpus

TABLE = b"premise\thypothesis\tlabel\nA goat ate.\tA goat fed.\tentailment\n"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


PACKED = {
    "a.tsv.gz": gzip.compress,
    "a.tsv.bz2": bz2.compress,
    "a.xz": lzma.compress,
    "blob": gzip.compress,
    "a.zip": lambda data: zipped(
        {"set/": "", "set/README.txt": "Hello", "__MACOSX/set/._dev.tsv": "x", "set/dev.tsv": data}
    ),
}


@pytest.mark.parametrize("name", PACKED)
def test_a_packed_file_is_the_same_corpus(read, name):
    assert read(name, PACKED[name](TABLE)).fingerprint == read("a.tsv", TABLE).fingerprint


@pytest.mark.parametrize("name", PACKED)
def test_a_cut_off_file_is_refused(refusal, name):
    assert "Cannot unpack" in refusal(name, PACKED[name](TABLE)[:-30])


@pytest.mark.parametrize("name", PACKED)
def test_the_limit_holds_for_what_is_unpacked(refusal, monkeypatch, name):
    for module in (limits, packing):
        monkeypatch.setattr(module, "MAX_FILE", 2000)
    assert "once unpacked, is larger" in refusal(name, PACKED[name](TABLE * 100))


def test_one_of_several_files_must_be_chosen(refusal, tmp_path):
    content = zipped({"x/dev.tsv": TABLE, "x/test.tsv": TABLE.replace(b"goat", b"cow")})
    assert "a.zip@file=x/dev.tsv" in refusal("a.zip", content)
    assert load_corpus(f"{tmp_path}/a.zip@file=*test*").pairs[0].text == "A cow ate."


def test_what_is_not_read_is_named(refusal):
    assert "cannot read .tar" in refusal("a.tar.gz", gzip.compress(TABLE))
    assert "git lfs pull" in refusal("a.parquet", "version https://git-lfs.github.com/spec/v1\n")


@pytest.mark.parametrize("other", ["train.jsonl.gz", "train", "train.dat", "citation.tsv"])
def test_a_second_corpus_counts_whatever_its_name(refusal, other):
    content = zipped({other: TABLE, "dev.tsv": TABLE, "LICENSE": "", "guide.pdf": "", "a.dtd": ""})
    assert f"2 files: {other}, dev.tsv" in refusal("a.zip", content)
