"""The pairs that a run must answer: each once, and no others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus, short_names
from rte_cli.evaluation.answers import Answer, read_answers
from rte_cli.evaluation.challenges import CHALLENGES
from rte_cli.evaluation.run_files import written_id

_RITE_ONLY = set(Task.RITE.labels) - set(Task.THREE_WAY.labels)


@dataclass(frozen=True)
class AnswerKey:
    name: str
    pairs: Sequence[Pair]
    positions: Mapping[str, int]  # under each id that a pair may go by
    challenge: str | None = None

    @classmethod
    def of(cls, corpora: Sequence[Corpus]) -> "AnswerKey":
        """A pair goes by `corpus:id`, and by its own id too if no other pair has it."""
        named = zip(short_names(corpora), corpora, strict=True)
        members = [(f"{name}:{pair.id}", pair) for name, each in named for pair in each.pairs]
        repeated = {id for id, count in Counter(p.id for _, p in members).items() if count > 1}
        pairs = [replace(pair, id=id) if pair.id in repeated else pair for id, pair in members]
        positions = {id: at for at, (id, _) in enumerate(members)}
        positions |= {pair.id: at for at, pair in enumerate(pairs)}
        challenges = {corpus.challenge for corpus in corpora}
        name = " + ".join(corpus.name for corpus in corpora)
        return cls(name, pairs, positions, challenges.pop() if len(challenges) == 1 else None)

    def read(self, path: Path, label_map: Mapping[str, str]) -> list[Prediction]:
        """A run file's predictions, as `mark` gives them."""
        rite = not _RITE_ONLY.isdisjoint(pair.label for pair in self.pairs)
        label_map = {"f": Label.FORWARD if rite else Label.NON_ENTAILMENT, **label_map}
        # Where the challenge's own files have confidences, they were never read as a ranking.
        infer = not self.challenge or CHALLENGES[self.challenge].layout != "confidence"
        escaped = {written: id for id in self.positions if (written := written_id(id)) != id}
        known = {*self.positions, *escaped} if escaped else self.positions
        answers = read_answers(path, known, label_map, infer_ranking=infer)
        given = [answer.prediction.id for answer in answers]
        if not all(id in self.positions for id in given):
            ids = self._ids_by_position(given, path) or [
                escaped.get(id) or self._respelt(id) for id in given
            ]
            answers = [
                Answer(each.place, replace(each.prediction, id=id))
                for each, id in zip(answers, ids, strict=True)
            ]
        return self.mark(answers, path)

    def _respelt(self, id: str) -> str:
        """A column of numbers may come back from pandas as 1.0, 2.0, in the run or the corpus."""
        spellings = (id, id.removesuffix(".0"), f"{id}.0")
        return next((each for each in spellings if each in self.positions), id)

    def _ids_by_position(self, given: Sequence[str], path: Path) -> list[str] | None:
        """For lines with no ids, which are in the corpus's order, or with GLUE's index from 0."""
        ids = [pair.id for pair in self.pairs]
        if any(given):
            indexed = set(given) == set(map(str, range(len(ids))))
            return [ids[int(index)] for index in given] if indexed else None
        if len(given) != len(ids):
            raise RteError(
                f"{path} has {len(given)} predictions and no ids, but {self.name} has {len(ids)} "
                "pairs. Give a line for each pair, labelled or not, in the corpus's order."
            )
        return ids

    def mark(self, answers: Sequence[Answer], source: Path) -> list[Prediction]:
        """In the key's order and with its gold labels."""
        found: dict[int, Answer] = {}
        for answer in answers:
            place, id, claimed = answer.place, answer.prediction.id, answer.prediction.gold
            if (at := self.positions.get(id)) is None:
                raise RteError(
                    f"{place}: the id '{id[:60]}' is not in {self.name}, whose ids are "
                    f"{_some([pair.id for pair in self.pairs])}. Is the run on other pairs?"
                )
            if at in found:
                raise RteError(f"{place}: the id '{id}' is repeated ({found[at].place}). Keep one.")
            found[at], gold = answer, self.pairs[at].label
            if claimed and gold and claimed is not gold and claimed.entails != gold.entails:
                raise RteError(
                    f"{place}: the gold label of pair {id} is {claimed} here, but {gold} in "
                    f"{self.name}. Is the run on other pairs, or are its columns in another order?"
                )
        if missing := [pair.id for at, pair in enumerate(self.pairs) if at not in found]:
            raise RteError(
                f"{source} is missing {len(missing)} of the {len(self.pairs)} pairs of "
                f"{self.name}: {_some(missing)}. Predict every pair."
            )
        return [replace(found[at].prediction, gold=p.label) for at, p in enumerate(self.pairs)]


def shared_task(runs: Sequence[Sequence[Prediction]], wanted: Task | None = None) -> Task:
    """The task wanted, or else the finest that the gold labels and all the runs can express.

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
    if given <= {Label.ENTAILMENT}:
        return Task.TWO_WAY
    return next(task for task in reversed(Task) if all(map(task.collapse, used)))


def collapsed(predictions: Sequence[Prediction], task: Task) -> list[Prediction]:
    coarse = {None: None} | {label: task.collapse(label) for label in Label}
    return [replace(each, gold=coarse[each.gold], label=coarse[each.label]) for each in predictions]


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (", …" if len(ids) > 5 else "")
