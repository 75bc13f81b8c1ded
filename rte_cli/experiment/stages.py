"""Carries out a study's stages, and writes their files into a folder."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from msgspec.structs import asdict

from rte_cli.config.ablation import FULL
from rte_cli.core.alignment import Alignment
from rte_cli.core.code import reached_from
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair, content, texts_of
from rte_cli.decide.folds import in_order
from rte_cli.engine.outputs import Outputs
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import Aligned, Decided, align_trials, decide_trials
from rte_cli.evaluation.link_measures import Ends, measure_links
from rte_cli.evaluation.measures import measure
from rte_cli.evaluation.run_files import format_run
from rte_cli.evaluation.shared_texts import shared_texts
from rte_cli.experiment.data import Experiment
from rte_cli.experiment.study import Study
from rte_cli.runs.format import LINK_SCORES, Explanation, StoredModel, Variant
from rte_cli.runs.replay import probes
from rte_cli.runs.tally import tally, unchecked
from rte_cli.runs.writing import explanations, write_aligned, write_json, write_lines, write_model

T = TypeVar("T")


def run_stages(study: Study, engine: Engine, folder: Path) -> None:
    experiment = study.experiment
    if not study.reaches("align"):
        for annotator in experiment.system.annotators():
            engine.annotate(annotator, texts_of(experiment.train + experiment.test))
        return

    engine.imports = _training_imports(study)
    # The first trial gives the stored model. After it come the folds, and then each variant's.
    batches = [[experiment.trial(keep=True)]]
    scores = study.reaches("evaluate") or any(pair.links for pair in experiment.train)
    batches.append(experiment.fold_trials() if experiment.cv and scores else [])
    batches += [each.fold_trials() if each.cv else [each.trial()] for _, each in study.variants]
    trials = align_trials(engine, [trial for batch in batches for trial in batch])
    main = trials[0]
    for name, group in main.system.groups.items():
        if group.aligner.learns_from_links:
            write_json(folder / f"aligner-{quote(name, safe='')}.json", group.aligner.state)
    _write_link_scores(main, trials[1 : 1 + len(batches[1])], folder)
    if not study.reaches("train"):
        write_aligned(folder, _unscored(main))
        return

    verdicts = decide_trials(engine, trials)
    trained, summary = main.trained(verdicts[0]), verdicts[0].summary
    model = StoredModel(
        trained.states(), summary, probes(engine, trained, experiment.task, experiment.train)
    )
    write_model(folder, model)
    if not study.reaches("evaluate"):
        write_aligned(folder, _unscored(main))
        return

    outcomes = iter(zip(trials, verdicts, strict=True))
    whole, by_fold, *by_variant = [[next(outcomes) for _ in batch] for batch in batches]
    scored = _scored(experiment, by_fold or whole)
    usage = Counter(tally(scored))
    training = () if experiment.cv else _undecided("train", main.train, usage)
    write_aligned(folder, chain(training, scored))
    _write_scores(experiment, scored, summary.only_label, dict(sorted(usage.items())), folder)
    if study.reaches("ablate"):
        write_lines(folder / "variants.jsonl", _variants(study, [by_fold or whole, *by_variant]))


def _training_imports(study: Study) -> list[str]:
    """Lists the slow modules that training will need, to be imported while other cores align."""
    decision = study.experiment.system.decision
    deciders = decision.walk() if decision and study.reaches("train") else ()
    needed = any("sklearn" in reached_from(type(each).__module__) for _, each in deciders)
    return ["sklearn.linear_model"] if needed else []


def _write_link_scores(main: Aligned, folds: Sequence[Aligned], folder: Path) -> None:
    """Writes each group's scores against the gold links, for each split that has any."""
    splits = {
        "train": [(main.trial.train, main.train)],
        "held out": [(each.trial.test, each.test) for each in folds],
        "test": [(main.trial.test, main.test)],
    }
    rows = []
    for split, parts in splits.items():
        linked = [
            (pair, outputs.alignments(index))
            for pairs, outputs in parts
            for index, pair in enumerate(pairs)
            if pair.links is not None
        ]
        for group in main.system.groups if linked else ():
            scores = measure_links([(pair, _ends(found[group])) for pair, found in linked])
            rows.append({"split": split, "group": group} | asdict(scores))
    if rows:
        write_json(folder / LINK_SCORES, rows)


def _ends(alignment: Alignment) -> list[Ends]:
    links = alignment.links
    return [(k.text.spans, k.hypothesis.spans) for k in links if k.text and k.hypothesis]


def _unscored(aligned: Aligned) -> Iterator[Explanation]:
    yield from _undecided("train", aligned.train, Counter())
    yield from _undecided("test", aligned.test, Counter())


def _undecided(split: str, outputs: Outputs, usage: Counter[str]) -> Iterator[Explanation]:
    """Adds to `usage` what the pairs took of a language model."""
    for part in outputs.parts():
        explained = explanations(split, part.pairs, part)
        usage.update(tally(explained))
        yield from explained


def _scored(
    experiment: Experiment, outcomes: Sequence[tuple[Aligned, Decided]]
) -> list[Explanation]:
    split = "train" if experiment.cv else "test"
    parts = [explanations(split, a.trial.test, a.test, v.decisions) for a, v in outcomes]
    return _in_corpus_order(experiment, parts)


def _in_corpus_order(experiment: Experiment, parts: Sequence[list[T]]) -> list[T]:
    return in_order(experiment.folds, parts) if experiment.cv else parts[0]


def _write_scores(
    experiment: Experiment,
    scored: Sequence[Explanation],
    only_label: Label | None,
    usage: dict[str, int],
    folder: Path,
) -> None:
    predictions = [each.prediction for each in scored if each.prediction]
    challenges = {c.challenge for c in experiment.corpora[0 if experiment.cv else -1 :]}
    challenge = challenges.pop() if len(challenges) == 1 else None
    commonest = Counter(pair.label for pair in experiment.train if pair.label).most_common(1)
    metrics = measure(
        predictions,
        experiment.task,
        pairs=[each.pair.as_pair() for each in scored],
        by=experiment.config.settings.by,
        grading=experiment.grading,
        challenge=challenge,
        majority=commonest[0][0] if commonest else None,
        label_map=experiment.config.settings.data.label_map,
    )
    ids = leaked(experiment.train, experiment.test)
    metrics |= {"leaked": len(ids)} | ({"leaked_ids": ids} if ids else {})
    metrics["other_language"] = experiment.other_language
    metrics["only_label"] = only_label
    metrics["unlabelled_training"] = sum(pair.label is None for pair in experiment.train)
    metrics |= {"language_model": usage} if usage else {}
    metrics |= {"unchecked": marked} if (marked := unchecked(scored)) else {}
    write_lines(folder / "predictions.jsonl", predictions)
    write_json(folder / "metrics.json", metrics)
    run_file = format_run(predictions, experiment.task, challenge)
    (folder / "run.txt").write_text(run_file, encoding="utf-8")


def leaked(train: Sequence[Pair], test: Sequence[Pair]) -> list[str]:
    """Gives the ids of test pairs that are in training, but for case, spacing and punctuation."""
    seen = set(map(content, train))
    return [pair.id for pair in test if content(pair) in seen]


def _variants(study: Study, outcomes: Sequence[Sequence[tuple[Aligned, Decided]]]) -> list[Variant]:
    """Gives the rows of the ablation. Each is compared with a baseline on the same pairs."""
    rows = [(FULL, FULL, study.experiment), *((c.name, c.kind, each) for c, each in study.variants)]
    pairs = {name: digest(each.task, each.scored) for name, _, each in rows}
    full = study.experiment.config.system
    baselines: dict[str, str] = {}
    for name, _, _ in sorted(rows, key=lambda row: row[2].config.system != full):
        baselines.setdefault(pairs[name], name)
    variants = []
    leaks: dict[object, int] = {}
    for (name, kind, each), outcome in zip(rows, outcomes, strict=True):
        parts: list[list[Label]] = [[d.label for d in v.decisions] for _, v in outcome]
        baseline = None if baselines[pairs[name]] == name else baselines[pairs[name]]
        gold = [pair.label for pair in each.scored]
        labels = _in_corpus_order(each, parts)
        key = (*(corpus.fingerprint for corpus in each.corpora), each.cv)
        if key not in leaks:
            leaks[key] = len(leaked(each.train, each.test))
        texts = shared_texts(each.scored)
        variants.append(Variant(name, kind, baseline, gold, labels, leaks[key], texts))
    return variants
