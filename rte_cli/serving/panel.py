"""The systems that a server keeps loaded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from rte_cli.core.pair import Pair
from rte_cli.engine.scheduler import Engine
from rte_cli.metrics.llm.server import ServedModel
from rte_cli.report.account import Narrator
from rte_cli.resources.cache import Cache, Key
from rte_cli.runs.format import Explanation
from rte_cli.runs.predictor import Predictor
from rte_cli.serving.examples import examples_in

_TURN = Lock()  # parsers, solvers and models are shared, and are not made for two threads at once


class _NoCache(Cache):
    """Keeps the texts of requests off the disk, which they would fill in time."""

    def __init__(self) -> None:
        pass

    def get(self, step: str, items: Iterable[str]) -> dict[str, bytes]:
        return {}

    def put(self, values: Mapping[Key, bytes]) -> None:
        pass


@dataclass(frozen=True)
class Served:
    """One system, under the name that it was given on the command line."""

    name: str
    predictor: Predictor

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.predictor.system, self.predictor.task)

    @property
    def language(self) -> str:
        return self.predictor.system.language

    def explain(self, pairs: Sequence[Pair]) -> list[Explanation]:
        """Decides the pairs with an engine of their own, so that no request leaves anything."""
        with _TURN:
            return self.predictor.explain(pairs, Engine(_NoCache()), "The request")

    def warm_up(self) -> None:
        """Decides the examples, which loads the models, unless another server would be asked."""
        components = self.predictor.system.active()
        if not any(isinstance(r, ServedModel) for each in components for r in each.own_resources()):
            examples = enumerate(examples_in([self.language]))
            self.explain([Pair(str(at), each.text, each.hypothesis) for at, each in examples])
