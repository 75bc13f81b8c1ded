"""The pairs that a run must answer: each once, and no others."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from pathlib import Path

from msgspec.structs import replace

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair, skeleton
from rte_cli.corpus.corpus import Corpus, short_names
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.json_format import read_json
from rte_cli.corpus.reading import Reading
from rte_cli.evaluation.answers import Answer, read_answers
from rte_cli.evaluation.challenges import CHALLENGES
from rte_cli.evaluation.harness import is_sample_log, read_samples
from rte_cli.evaluation.run_columns import HOW_TO_NAME, bare_columns, named_columns
from rte_cli.evaluation.run_files import written_id
from rte_cli.evaluation.run_table import json_table, text_table

_RITE_ONLY = set(Task.RITE.labels) - set(Task.THREE_WAY.labels)


@dataclass(frozen=True)
class AnswerKey:
    name: str
    pairs: Sequence[Pair]
    positions: Mapping[str, int]  # under each id that a pair may go by
    challenge: str | None = None

    @classmethod
    def of(cls, corpora: Sequence[Corpus]) -> "AnswerKey":
        """Makes the key. A pair's id is `corpus:id`, and also its own if no other pair has that."""
        named = zip(short_names(corpora), corpora, strict=True)
        members = [(f"{name}:{pair.id}", pair) for name, each in named for pair in each.pairs]
        repeated = {id for id, count in Counter(p.id for _, p in members).items() if count > 1}
        pairs = [replace(pair, id=id) if pair.id in repeated else pair for id, pair in members]
        positions = {id: at for at, (id, _) in enumerate(members)}
        positions |= {pair.id: at for at, pair in enumerate(pairs)}
        challenges = {corpus.challenge for corpus in corpora}
        name = " + ".join(corpus.name for corpus in corpora)
        return cls(name, pairs, positions, challenges.pop() if len(challenges) == 1 else None)

    def read(
        self, path: Path, label_map: Mapping[str, str], declared: Mapping[str, str] | None = None
    ) -> list[Prediction]:
        """Reads a run file, and marks its answers. `declared` is what `--column` says."""
        if not path.exists():
            raise RteError(f"There is no run {path.absolute()}. Check the path, or see `rte runs`.")
        rite = not _RITE_ONLY.isdisjoint(pair.label for pair in self.pairs)
        label_map = {"f": Label.FORWARD if rite else Label.NON_ENTAILMENT, **label_map}
        declared = declared or {}
        data = path.read_bytes()
        text = decode(data, "utf-8", str(path), "Save it as CSV or JSON Lines, in UTF-8.")
        named_json = path.suffix.lower() in (".json", ".jsonl") and "{" in text
        if not (named_json or re.match(r'[\s[]*\{\s*"', text)):
            table = text_table(text.replace("\ufeff", ""), path, self.positions, label_map)
        elif is_sample_log(records := list(read_json(data, str(path), Reading()))):
            return self.mark(read_samples(records, path, declared, label_map), path)
        else:
            table = json_table(records, path, declared.values())
        if table.header:
            columns, doubtful = named_columns(table, declared, label_map, path)
        else:
            columns, doubtful = bare_columns(table, label_map, path), False
        # Where the challenge's own files have confidences, they were never read as a ranking.
        infer = not self.challenge or CHALLENGES[self.challenge].layout != "confidence"
        marked = self.mark(read_answers(table, columns, label_map, infer_ranking=infer), path)
        if doubtful and isnan(marked[0].confidence):
            belied = columns.keys() & {"probability", *Label}  # else they would give a confidence
            if belied or not any(_differ(each.label, each.gold) for each in marked):
                cause = "do not follow from its probabilities" if belied else "are all right"
                raise RteError(
                    f"{path}: its labels {cause}, so they may be a copy of the gold ones. "
                    f"{HOW_TO_NAME} Or say that they are gold: `--column gold=NAME`."
                )
        return marked

    def mark(self, answers: Sequence[Answer], source: Path) -> list[Prediction]:
        """Gives the answers as predictions in the key's order, with its ids and gold labels."""
        found: dict[int, Answer] = {}
        for answer, id in zip(answers, self._ids(answers, source), strict=True):
            place, claimed = answer.place, answer.prediction.gold
            if (at := self.positions.get(id)) is None:
                raise RteError(
                    f"{place}: the id '{id[:60]}' is not in {self.name}, whose ids are "
                    f"{_some([pair.id for pair in self.pairs])}. Is the run on other pairs?"
                )
            if at in found:
                raise RteError(f"{place}: the id '{id}' is repeated ({found[at].place}). Keep one.")
            found[at], gold = answer, self.pairs[at].label
            if _differ(claimed, gold):
                raise RteError(
                    f"{place}: the gold label of pair {id} is {claimed} here, but {gold} in "
                    f"{self.name}. Is the run on other pairs, or are its columns in another order?"
                )
        if missing := [pair.id for at, pair in enumerate(self.pairs) if at not in found]:
            raise RteError(
                f"{source} is missing {len(missing)} of the {len(self.pairs)} pairs of "
                f"{self.name}: {_some(missing)}. Predict every pair."
            )
        return [
            replace(found[at].prediction, id=pair.id, gold=pair.label)
            for at, pair in enumerate(self.pairs)
        ]

    def _ids(self, answers: Sequence[Answer], source: Path) -> list[str]:
        """Finds each answer's pair: by its texts, its id, GLUE's index from 0, or its order."""
        given, ids = [each.prediction.id for each in answers], [pair.id for pair in self.pairs]
        if not all(id in self.positions for id in given):
            # A column of numbers may come back from pandas as 1.0, in the run or the corpus.
            known = {written_id(id).removesuffix(".0"): id for id in self.positions}
            given = [known.get(bare := id.removesuffix(".0"), bare) for id in given]
        if any(answer.hypothesis for answer in answers):
            return self._ids_by_text(answers, given)
        if set(given) == set(map(str, range(len(ids)))) and not set(given) <= set(ids):
            return [ids[int(index)] for index in given]
        if not any(given) and len(given) != len(ids):
            raise RteError(
                f"{source} has {len(given)} predictions and no ids, but {self.name} has {len(ids)} "
                "pairs. Give a line for each pair, labelled or not, in the corpus's order."
            )
        return given if any(given) else ids

    def _ids_by_text(self, answers: Sequence[Answer], given: list[str]) -> list[str]:
        """Finds each answer's pair by its exact texts, or else by their letters and digits.

        Ids only tell the copies of a pair apart, since many corpora number their pairs from 1.
        """
        with_text = any(answer.text for answer in answers)
        for form in (str.strip, skeleton):
            ours = [(form(p.text) if with_text else "", form(p.hypothesis)) for p in self.pairs]
            theirs = [(form(each.text), form(each.hypothesis)) for each in answers]
            if set(theirs) <= set(ours):
                break
        if [ours[self.positions[id]] for id in given if id in self.positions] == theirs:
            return given
        copies, golds, replies, ids = defaultdict(list), defaultdict(set), defaultdict(set), []
        for key, pair in zip(ours, self.pairs, strict=True):
            copies[key].append(pair)
            golds[key].add(pair.label)
        for key, answer in zip(theirs, answers, strict=True):
            replies[key].add(answer.prediction.label)
            where = f"{answer.place}: the pair with the hypothesis '{answer.hypothesis[:60]}'"
            if not copies[key]:
                fault = "is repeated" if golds[key] else f"is not in {self.name}"
                raise RteError(f"{where} {fault}. Is the run on other pairs, or on changed texts?")
            if len(replies[key]) > 1 and len(golds[key]) > 1:
                raise RteError(f"{where} has several gold labels. Add the corpus's ids to the run.")
            copies[key].sort(key=lambda pair: _differ(answer.prediction.gold, pair.label))
            ids.append(copies[key].pop(0).id)
        return ids


def shared_task(runs: Sequence[Sequence[Prediction]], wanted: Task | None = None) -> Task:
    """Gives the task wanted, or else the finest that the gold labels and all runs can express.

    A run that says nothing but entailment shows no sign of a finer task, and is two-way.
    """
    given = {each.label for run in runs for each in run}
    used = given | {each.gold for run in runs for each in run if each.gold}
    if wanted:
        if coarse := sorted(label for label in used if not wanted.collapse(label)):
            raise RteError(
                f"`--labels {wanted}` is finer than the label {coarse[0]}. Use `--labels 2`."
            )
        return wanted
    return Task.TWO_WAY if given <= {Label.ENTAILMENT} else Task.finest(used)


def collapsed(predictions: Sequence[Prediction], task: Task) -> list[Prediction]:
    coarse = {None: None} | {label: task.collapse(label) for label in Label}
    return [
        replace(
            each,
            gold=coarse[each.gold],
            label=coarse[each.label],
            probabilities=task.pooled(each.probabilities),
        )
        for each in predictions
    ]


def _differ(one: Label | None, other: Label | None) -> bool:
    """Tells whether two labels differ in some task. `non-entailment` and `unknown` do not."""
    if one is other or not (one and other):
        return False
    both = ((task.collapse(one), task.collapse(other)) for task in Task)
    return any(first and second and first is not second for first, second in both)


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (", …" if len(ids) > 5 else "")
