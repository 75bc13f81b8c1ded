"""A stored run: the records in its folder, and how they are read. Nothing in it is executed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rte_cli.core.decision import Ground, Prediction, Summary
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import file_digest
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import GoldLink, Pair, Span
from rte_cli.runs.atomic import finish_replacing
from rte_cli.runs.migrations import states_of_format_1

FORMAT = 2
_FORMATS = range(1, FORMAT + 1)
Stage = Literal["preprocess", "align", "train", "evaluate", "ablate"]
STAGES: tuple[Stage, ...] = get_args(Stage)
REPORTS = ("report.md", "report.html", "ablation.csv", "ablation.md", "ablation.tex")
"""These are never read back, so a user may edit them."""
LINK_SCORES = "link_scores.json"

T = TypeVar("T")


class CorpusRecord(Struct, frozen=True):
    name: str
    split: str  # train or test
    pairs: int
    fingerprint: str
    challenge: str | None = None  # whose measures and run file apply: rte1...rte5, rite1, rite2


class Manifest(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str  # the config's
    stage: Stage
    seed: int
    annotator: str
    language: str
    labels: Task
    cv: int | None = None
    corpora: list[CorpusRecord] = []
    variant_corpora: dict[str, str] = {}  # the fingerprints of those that only a variant reads
    settings: str = ""  # a digest of the resolved config, less the corpora's paths
    code: str = ""
    components: str = ""  # of all that bears on the system's features and decisions
    plugins: dict[str, str] = {}  # for each "KIND NAME" that is the user's own, its file's name
    fingerprint: str = ""  # of all that the results depend on: equal means up to date
    resources: dict[str, str] = {}  # the fingerprint of each model and lexicon
    models: list[str] = []  # each checkpoint, with its commit or the digest of its files
    sources: dict[str, str] = {}  # where each relative path in the config led when it was written
    versions: dict[str, str] = {}
    files: dict[str, str] = {}  # the fingerprint of each other file that the run wrote


class StoredPair(Struct, frozen=True):
    split: str
    id: str
    text: str
    hypothesis: str
    gold: Label | None
    meta: dict[str, str] = {}
    features: dict[str, float] = {}
    reason: str = ""  # for its decision, if it got one
    links: tuple[GoldLink, ...] | UnsetType = UNSET
    grounds: tuple[Ground, ...] = ()  # the features that weighed most in its decision

    def as_pair(self) -> Pair:
        links = None if self.links is UNSET else self.links
        return Pair(self.id, self.text, self.hypothesis, self.gold, self.meta, links)


class StoredLink(Struct, frozen=True):
    """An end with no spans is nothing."""

    score: float
    text: list[Span]
    hypothesis: list[Span]
    reason: str = ""
    source: str = ""
    attributes: dict[str, Any] = {}


class StoredStep(Struct, frozen=True):
    name: str
    detail: str

    @property
    def line(self) -> str:
        return f"{self.name}: {self.detail}"


class StoredAlignment(Struct, frozen=True):
    """`text` spans always index the pair's text, also where the group ran in reverse."""

    split: str
    id: str
    group: str
    score: float
    links: list[StoredLink]
    steps: list[StoredStep] = []


class Probe(Struct, frozen=True):
    """What the trained system made of a training pair, for a later version to compare with."""

    id: str
    features: dict[str, float]
    score: float | None = None
    split: str = "train"


class StoredModel(Struct, frozen=True):
    states: dict[str, Any]  # by the component's path in the config
    summary: Summary
    probes: list[Probe] = []


class Variant(Struct, frozen=True):
    """A row of an ablation, by its label for each pair. The full system comes first."""

    name: str
    kind: str  # full, without, bare, add, variant or grid
    baseline: str | None  # the row with the same pairs that it is compared with
    gold: list[Label | None]
    labels: list[Label]
    leaked: int = 0  # test pairs that also occur in its training set
    texts: list[int] | None = None  # a number for each scored pair's text, where many share one


@dataclass(frozen=True)
class Explanation:
    """All that is known about one decision, whether stored or just made."""

    pair: StoredPair
    alignments: list[StoredAlignment]
    prediction: Prediction | None


@dataclass(frozen=True)
class Run:
    folder: Path

    @cached_property
    def manifest(self) -> Manifest:
        finish_replacing(self.folder)
        path = self.folder / "manifest.json"
        if not path.is_file():
            raise RteError(f"{self.folder} is not a run folder. `rte runs` lists those there are.")
        if (found := self._read("manifest.json", dict[str, Any]).get("format")) not in _FORMATS:
            raise RteError(
                f"{path} has format {found}, and this rte reads 1 to {FORMAT}. Upgrade rte."
            )
        return self._read("manifest.json", Manifest)

    def reached(self, stage: str) -> bool:
        return STAGES.index(self.manifest.stage) >= STAGES.index(stage)

    @property
    def scored_split(self) -> str:
        return "train" if self.manifest.cv else "test"

    @cached_property
    def pairs(self) -> list[StoredPair]:
        return self._read("pairs.jsonl", list[StoredPair], "align")

    @cached_property
    def alignments(self) -> list[StoredAlignment]:
        return self._read("alignments.jsonl", list[StoredAlignment], "align")

    @cached_property
    def link_scores(self) -> list[dict[str, Any]]:
        """Gives the link scores of each split and group, or none if no pair has gold links."""
        stored = LINK_SCORES in self.manifest.files
        return self._read(LINK_SCORES, list[dict[str, Any]]) if stored else []

    @cached_property
    def model(self) -> StoredModel:
        stored = self._read("model.json", StoredModel, "train")
        if self.manifest.format > 1:
            return stored
        return StoredModel(states_of_format_1(stored.states, self.manifest.labels), stored.summary)

    @cached_property
    def predictions(self) -> list[Prediction]:
        return self._read("predictions.jsonl", list[Prediction], "evaluate")

    @cached_property
    def metrics(self) -> dict[str, Any]:
        return self._read("metrics.json", dict[str, Any], "evaluate")

    @cached_property
    def variants(self) -> list[Variant]:
        return self._read("variants.jsonl", list[Variant], "ablate")

    def is_intact(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and file_digest(path) == self.manifest.files.get(name)

    def checked(self, name: str, stage: str | None = None) -> Path:
        """Gives the path of a file, if it is as that stage wrote it. A draft has no digests yet."""
        if stage and not self.reached(stage):
            raise RteError(
                f"{self.folder} stopped after `{self.manifest.stage}`. Run `rte {stage} "
                f"{self.folder / 'config.yaml'} --out {self.folder}` first."
            )
        if self.manifest.files and not self.is_intact(name):
            there = (self.folder / name).exists()
            cause = "it was edited, cut short or replaced" if there else "it is missing"
            raise self._damaged(name, cause)
        return self.folder / name

    def _read(self, name: str, type: type[T], stage: str | None = None) -> T:
        path = self.folder / name if name == "manifest.json" else self.checked(name, stage)
        try:
            data = path.read_bytes()
            if path.suffix == ".jsonl":
                data = b"[" + b",".join(data.splitlines()) + b"]"
            return msgspec.json.decode(data, type=type)
        except (FileNotFoundError, msgspec.DecodeError) as error:
            raise self._damaged(name, str(error)) from error

    def _damaged(self, name: str, cause: str) -> RteError:
        return RteError(
            f"{self.folder / name} is damaged ({cause}). Restore it, or run the experiment again "
            f"with --out {self.folder} --force."
        )
