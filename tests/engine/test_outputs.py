from itertools import chain

from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import load_corpus
from rte_cli.engine.scheduler import open_engine
from rte_cli.runs.writing import explanations
from tests.experiments import write_config


def test_the_parts_of_an_analysis_explain_what_the_whole_does(lab):
    system = build_config(read_config(write_config(lab))).system
    pairs = load_corpus("sample-en/dev").pairs[:10]
    with open_engine() as engine:
        (whole,) = engine.analyse([(system, pairs)])
    parts = [explanations("train", part.pairs, part) for part in whole.parts(4)]
    assert list(map(len, parts)) == [4, 4, 2]
    assert list(chain(*parts)) == explanations("train", pairs, whole)
