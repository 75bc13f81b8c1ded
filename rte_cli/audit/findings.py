"""Carries out an audit, and gives the content of audit.json."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rte_cli.audit.copies import find_copies
from rte_cli.audit.cues import length_cues, word_cues
from rte_cli.audit.held_out import HeldOut, suspects
from rte_cli.audit.pool import Pool
from rte_cli.audit.raters import agreement
from rte_cli.config.language import check_language, in_language
from rte_cli.config.schema import Config, build_config
from rte_cli.config.system import System
from rte_cli.config.yaml_file import RawConfig, read_config
from rte_cli.core.decision import Prediction
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair, skeleton
from rte_cli.core.progress import track
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.votes import read_votes
from rte_cli.engine.scheduler import Engine
from rte_cli.evaluation.contrast import contrast
from rte_cli.evaluation.measures import accuracy
from rte_cli.evaluation.shared_texts import shared_texts
from rte_cli.experiment.data import Experiment, collapse
from rte_cli.resources.checkpoints import checkpoints_of

DEFAULT_SYSTEM = "surface"
_HYPOTHESIS_ONLY = {"decision.features": ["surface.hypothesis.*"]}


@dataclass(frozen=True)
class Plan:
    """An audit whose input has been checked. The corpora count as one, but for the leaks."""

    pool: Pool
    config: Config
    system: System  # in its language
    held_out: HeldOut

    @classmethod
    def of(cls, pool: Pool, raw: RawConfig, labels_chosen: bool) -> "Plan":
        """Plans the audit of some corpora by a system.

        Unless the user chose the task, it is the finest that both the labels and the system allow.
        """
        config = build_config(raw)
        config.refuse_unused_settings()
        if not (decision := config.system.decision):
            raise raw.error((), "it has no `decision`, so it cannot judge the labels.")
        if not labels_chosen:
            finest = Task.finest({pair.label for pair in pool.pairs if pair.label})
            task = finest if finest in decision.tasks else decision.tasks[0]
            config = build_config(raw.set("labels", task.value, "rte corpus audit"))
        settings, name = config.settings, " + ".join(each.name for each in pool.corpora)
        system = in_language(
            config.system, settings.data.language or pool.language or settings.language
        )
        check_language(system, name, pool.pairs, bool(settings.data.language))
        whole = Corpus(name, Path(), tuple(pair for pair in pool.pairs if pair.label))
        pairs = collapse(whole, settings.labels, "`rte corpus audit`")
        Experiment(config, system, [whole], None, pairs, []).check_components()
        return cls(pool, config, system, HeldOut(pairs, settings.labels, settings.seed))

    def default_folder(self) -> Path:
        corpora = [each.fingerprint for each in self.pool.corpora]
        return Path(
            "runs", f"audit-{digest(corpora, self.config.resolved(self.config.settings))[:8]}"
        )

    def findings(self, engine: Engine) -> tuple[dict[str, Any], Corpus | None]:
        """Gives audit.json, and the pairs that the hypothesis alone does not give away."""
        pool, settings = self.pool, self.config.settings
        words = [each for each, pair in zip(pool.words, pool.pairs, strict=True) if pair.label]
        labels = [pair.label for pair in self.held_out.pairs if pair.label]
        with track("Seeking cues and copies"):
            cues, tests = word_cues([hypothesis for _, hypothesis in words], labels)
            lengths, copies = length_cues(words, labels), find_copies(pool)
        votes = read_votes(pool.pairs, settings.data.label_map)
        exact = [each for each in copies.duplicates + copies.leaks if each["kind"] == "exact"]
        findings: dict[str, Any] = {
            "corpora": _parts(pool),
            "labels": settings.labels.value,
            "seed": settings.seed,
            "folds": len(self.held_out.folds),
            **dict.fromkeys(("hypothesis_only", "system", "flip_test", "hard")),
            "agreement": votes and agreement(pool.pairs, votes, settings.labels),
            "tests_of_words": tests,
            "cues": cues,
            "lengths": lengths,
            **copies._asdict(),
            "conflicts": [each for each in exact if each["conflict"]],
            "suspects": [],
        }
        if not self.held_out.folds:
            return findings, None
        blind, seeing = self._predictions(engine)
        with track("Flipping some labels, to see how many are found"):
            findings["flip_test"] = self.held_out.flip_test(self.system, engine)
        hard = self._subset({each.id for each in blind if each.label is not each.gold})
        models = [each.citation() for each in checkpoints_of(self.system.active())]
        return findings | {
            "hypothesis_only": self._against_majority(blind),
            "system": {"name": settings.name, "models": models} | self._against_majority(seeing),
            "suspects": suspects(seeing, settings.labels),
            "hard": {"pairs": len(hard.pairs), "labels": _label_counts(hard.pairs)},
        }, hard

    def _predictions(self, engine: Engine) -> tuple[list[Prediction], list[Prediction]]:
        """Gives those of a model that reads only the hypothesis, and those of the system."""
        changes = _HYPOTHESIS_ONLY | {"labels": self.held_out.task.value}
        control = build_config(read_config(DEFAULT_SYSTEM).overridden(changes)).system
        with track("Judging by the hypothesis alone"):
            blind = self.held_out.predict(control, engine, {})
        with track(f"Judging with {self.config.settings.name}"):
            return blind, self.held_out.predict(self.system, engine, {})

    @cached_property
    def _texts(self) -> list[int] | None:
        return shared_texts(self.held_out.pairs)

    def _against_majority(self, predictions: Sequence[Prediction]) -> dict[str, Any]:
        ((commonest, _),) = Counter(each.gold for each in predictions).most_common(1)
        right = [each.label is each.gold for each in predictions]
        constant = [each.gold is commonest for each in predictions]
        return accuracy(right, self._texts) | {
            "majority_baseline": sum(constant) / len(constant),
            "p_value": contrast(right, constant, self._texts)["p_value"],
        }

    def _subset(self, ids: set[str]) -> Corpus:
        """Gives those pairs as they were read. Of several corpora, a column says which."""
        pool, several = self.pool, len(self.pool.corpora) > 1
        pairs = tuple(
            replace(pair, meta=pair.meta | {"audited": part.partition("@")[0]}) if several else pair
            for pair, part in zip(pool.pairs, pool.parts, strict=True)
            if pair.id in ids
        )
        return Corpus("hard", Path(), pairs, pool.language)


def _parts(pool: Pool) -> list[dict[str, Any]]:
    """Gives each part's counts. `shared_texts` are its pairs whose text another part has too."""
    members: dict[str, list[Pair]] = {}
    for pair, part in zip(pool.pairs, pool.parts, strict=True):
        members.setdefault(part, []).append(pair)
    texts = {name: Counter(skeleton(pair.text) for pair in own) for name, own in members.items()}
    homes = Counter(text for own in texts.values() for text in own)
    return [
        {
            "name": name,
            "pairs": len(own),
            "texts": len(texts[name]),
            "shared_texts": sum(count for text, count in texts[name].items() if homes[text] > 1),
            "unlabelled": sum(pair.label is None for pair in own),
            "labels": _label_counts(own),
        }
        for name, own in members.items()
    ]


def _label_counts(pairs: Sequence[Pair]) -> dict[str, int]:
    return dict(Counter(pair.label.value for pair in pairs if pair.label).most_common())
