"""A component that uses all the cores itself is run by the main process, and nothing else is."""

from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import load_corpus
from rte_cli.engine.scheduler import Engine, Fitting
from rte_cli.engine.workers import in_this_process
from rte_cli.resources.cache import Cache
from tests import toys
from tests.experiments import write_config


def test_steps_are_parted_by_whether_they_are_threaded(lab, monkeypatch):
    monkeypatch.setattr(toys.Rare, "threaded", True)
    config = write_config(
        lab,
        metrics={"same": "toy_same", "rare": "toy_rare"},
        groups={
            "lexical": {"views": ["words"], "metric": "same"},
            "heavy": {"views": ["words"], "metric": "rare"},
        },
        features={"gaps": {"group": "heavy"}},
        ablate=None,
    )
    seen = []

    def workers(work):
        if nodes := getattr(work.jobs[0], "nodes", None):
            seen.append((work.function.__name__, nodes[0].name, len(nodes), work.threaded))
        return in_this_process(work)

    engine, pairs = Engine(Cache(lab), workers), load_corpus("sample-en/dev").pairs
    (system,) = engine.fit([Fitting(build_config(read_config(config)).system, pairs, (), 0)])
    engine.analyse([(system, pairs)])
    assert seen == [
        ("fit", "heavy", 1, True),
        ("run", "lexical", 1, False),
        ("run", "heavy", 1, True),
        ("run", "gaps", 1, False),
    ]
