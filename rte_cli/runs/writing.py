"""Turns results into the records and files of a run folder."""

import csv
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from rte_cli.core.alignment import Alignment, Link
from rte_cli.core.decision import Decision, Prediction
from rte_cli.core.escaping import as_text
from rte_cli.core.pair import Pair
from rte_cli.engine.batch import encode_json
from rte_cli.engine.outputs import Outputs
from rte_cli.resources import artifacts
from rte_cli.runs.format import (
    Explanation,
    StoredAlignment,
    StoredLink,
    StoredModel,
    StoredPair,
    StoredStep,
)


def explanations(
    split: str, pairs: Sequence[Pair], outputs: Outputs, decisions: Sequence[Decision] = ()
) -> list[Explanation]:
    explained = []
    for index, (pair, row) in enumerate(zip(pairs, outputs.rows(), strict=True)):
        decision = decisions[index] if decisions else None
        reason, grounds = (decision.reason, decision.grounds) if decision else ("", ())
        meta = pair.meta | ({"decided by": decision.rule} if decision and decision.rule else {})
        links = msgspec.UNSET if pair.links is None else pair.links
        stored = StoredPair(
            split,
            pair.id,
            pair.text,
            pair.hypothesis,
            pair.label,
            meta,
            row,
            reason,
            links,
            grounds,
        )
        alignments = _alignments(split, pair, outputs.alignments(index))
        prediction = prediction_of(pair, decision) if decision else None
        explained.append(Explanation(stored, alignments, prediction))
    return explained


def write_aligned(folder: Path, explained: Iterable[Explanation]) -> None:
    """Writes the pairs and their alignments, holding only one pair's alignments at a time."""
    pairs, encode_lines = [], msgspec.json.Encoder().encode_lines
    with (folder / "alignments.jsonl").open("wb") as alignments:
        for each in explained:
            pairs.append(each.pair)
            alignments.write(encode_lines(each.alignments))
    write_lines(folder / "pairs.jsonl", pairs)
    names = list(dict.fromkeys(name for pair in pairs for name in pair.features))
    with (folder / "features.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["split", "id", *map(as_text, names)])
        for pair in pairs:
            writer.writerow(
                [pair.split, as_text(pair.id), *(pair.features.get(n, 0) for n in names)]
            )


def write_model(folder: Path, model: StoredModel) -> None:
    (folder / "model.json").write_bytes(encode_json(model))
    for name in artifacts.named_in(encode_json(model.states)):
        shutil.copyfile(artifacts.path_of(name), folder / name)


def write_lines(path: Path, records: Iterable[Any]) -> None:
    path.write_bytes(msgspec.json.Encoder().encode_lines(records))


def write_json(path: Path, value: Any) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def prediction_of(pair: Pair, decision: Decision) -> Prediction:
    figures = (decision.score, decision.confidence, decision.probabilities)
    return Prediction(pair.id, pair.label, decision.label, *figures)


def _alignments(split: str, pair: Pair, groups: Mapping[str, Alignment]) -> list[StoredAlignment]:
    return [
        StoredAlignment(
            split,
            pair.id,
            name,
            round(alignment.score, 6),
            [_link(link) for link in alignment.links],
            [StoredStep(step.name, step.detail) for step in alignment.steps],
        )
        for name, alignment in groups.items()
    ]


def _link(link: Link) -> StoredLink:
    text, hypothesis = (list(end.spans) if end else [] for end in (link.text, link.hypothesis))
    return StoredLink(
        round(link.score, 6), text, hypothesis, link.reason, link.source, link.attributes
    )
