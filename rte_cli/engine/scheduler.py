"""Computes what the cache lacks. Many systems are served at once, so what they share runs once."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from rte_cli.config.language import check_script
from rte_cli.config.system import Address, System
from rte_cli.core.collector import GC_THRESHOLD
from rte_cli.core.document import Annotation, Document
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest, is_unstored
from rte_cli.core.pair import Pair, content, texts_of
from rte_cli.core.progress import track_jobs
from rte_cli.engine.batch import Batch, PlanNode, TextBatch, annotate
from rte_cli.engine.chunks import characters, chunks
from rte_cli.engine.outputs import Outputs
from rte_cli.engine.plan import is_threaded, plan, turn
from rte_cli.engine.workers import Work, Workers, in_this_process, workers
from rte_cli.resources import artifacts
from rte_cli.resources.cache import Cache, Key
from rte_cli.resources.folders import cache_folder
from rte_cli.views.base import Annotator


class Fitting(NamedTuple):
    system: System
    train: Sequence[Pair]
    test: Sequence[Pair]  # no step may have learned from these
    seed: int


@dataclass
class Engine:
    cache: Cache
    workers: Workers = in_this_process
    imports: Sequence[str] = ()  # slow ones that training will need
    _known: dict[str, dict[str, bytes]] = field(default_factory=dict)
    _digests: dict[tuple[str, ...], str] = field(default_factory=dict)

    def afresh(self) -> "Engine":
        """Gives an engine with the same cache and workers that holds no results in memory."""
        return Engine(self.cache, self.workers)

    def annotate(self, annotator: Annotator, texts: Iterable[str]) -> dict[str, bytes]:
        items = {text: self._digest(text) for text in texts}
        key = annotator.fingerprint
        known = self._recall(key, items.values())
        missing = [text for text, item in items.items() if item not in known]
        threaded = annotator.threaded or is_unstored(key)
        parts = chunks(missing, len, annotator.chunk, threaded)
        jobs = [TextBatch(annotator, key, each) for each in parts]
        self._perform(
            "Annotating",
            Work(annotate, jobs, [sum(map(len, each)) for each in parts], threaded),
            lambda at, results: zip(((key, items[t]) for t in parts[at]), results, strict=True),
            list(map(len, parts)),
            "texts",
        )
        return {text: known[item] for text, item in items.items()}

    def documents(self, annotator: Annotator, pairs: Iterable[Pair]) -> dict[str, Document]:
        """Gives each text and hypothesis parsed, with no views."""
        annotated = self.annotate(annotator, texts_of(pairs)).items()
        found = {text: msgspec.msgpack.decode(each, type=Annotation) for text, each in annotated}
        return {text: Document(text, each.tokens, each.entities) for text, each in found.items()}

    def fit(self, requests: Sequence[Fitting]) -> list[System]:
        """Gives each system with the states that its steps learn."""
        systems = [each.system.with_pretrained(each.test) for each in requests]
        while waiting := {i: found for i, s in enumerate(systems) if (found := _unfitted(s))}:
            work = {
                i: (node, _training_pairs(node, requests[i]), requests[i].seed)
                for i, (_, node) in waiting.items()
            }
            keys = {i: (f"fit {node.key}", digest(*data)) for i, (node, *data) in work.items()}
            self._fit({key: work[i] for i, key in keys.items() if not self._holds(key)})
            for i, (address, node) in waiting.items():
                states = msgspec.json.decode(self._known[keys[i][0]][keys[i][1]])
                systems[i] = systems[i].with_step(address, node.step.with_states(states))
                if _unfitted(systems[i], address):
                    raise TypeError(f"A `fit` inside '{node.name}' returned None.")
        return systems

    def analyse(self, requests: Sequence[tuple[System, Sequence[Pair]]]) -> list[Outputs]:
        """Gives the alignments and features of each fitted system for its pairs."""
        plans = []
        for system, _ in requests:
            nodes = plan(system)
            plans.append({each: nodes[each] for each in system.steps() if each[0] != "views"})
        work = list(zip(requests, plans, strict=True))
        self._compute([(list(nodes.values()), pairs) for (_, pairs), nodes in work])
        return [
            Outputs(system, pairs, {a: self._results(n, pairs) for a, n in nodes.items()})
            for (system, pairs), nodes in work
        ]

    def memoised(self, description: str, keys: Sequence[Key], work: Work) -> list[bytes]:
        """Gives the result of each job. Only those whose key the cache lacks are run."""
        missing = {key: at for at, key in enumerate(keys) if not self._holds(key)}
        wanted = list(missing)
        work, counts = work.only(missing.values()), [1] * len(missing)
        self._perform(description, work, lambda at, made: [(wanted[at], made)], counts, "models")
        return [self._known[step][item] for step, item in keys]

    def _fit(self, missing: dict[Key, tuple[PlanNode, Sequence[Pair], int]]) -> None:
        self._compute([(node.groups, pairs) for node, pairs, _ in missing.values()])
        for threaded in (False, True):
            alike = {key: each for key, each in missing.items() if is_threaded(each[0]) == threaded}
            jobs = [self._batch([node], pairs, seed) for node, pairs, seed in alike.values()]
            sizes = [characters(job.pairs) for job in jobs]
            work = Work(Batch.fit, jobs, sizes, threaded, local=threaded)
            self.memoised("Fitting", list(alike), work)

    def _compute(self, requests: Sequence[tuple[Sequence[PlanNode], Sequence[Pair]]]) -> None:
        # For each annotator and turn, the nodes that each pair lacks.
        lacking: dict[tuple[str, int], dict[str, dict[str, PlanNode]]] = {}
        pairs_by_item: dict[str, Pair] = {}
        for nodes, pairs in requests:
            items = {self._item(pair): pair for pair in pairs}
            pairs_by_item |= items
            for node in _with_upstream(nodes):
                known = self._recall(node.key, items)
                parser = node.annotator.fingerprint if node.annotator else ""
                by_pair = lacking.setdefault((parser, turn(node)), {})
                for item in items:
                    if item not in known:
                        by_pair.setdefault(item, {})[node.key] = node
        # A node that needs no parse reads none that does, so those go first.
        for _, by_pair in sorted(lacking.items(), key=lambda entry: entry[0]):
            alike: dict[tuple[str, ...], tuple[list[PlanNode], list[Pair]]] = {}
            for item, lacked in by_pair.items():
                _, members = alike.setdefault(tuple(lacked), (list(lacked.values()), []))
                members.append(pairs_by_item[item])
            self._run(list(alike.values()))

    def _run(self, work: Sequence[tuple[list[PlanNode], list[Pair]]]) -> None:
        if not work:
            return
        first = work[0][0][0]  # all have one annotator and one turn
        if first.annotator:
            self.annotate(first.annotator, texts_of(pair for _, pairs in work for pair in pairs))
        threaded, jobs = is_threaded(first), list[Batch]()
        for nodes, pairs in work:
            most = min(each.chunk for node in nodes for _, each in node.step.walk())
            parts = chunks(pairs, lambda pair: characters([pair]), most, threaded)
            series = _one_by_one(nodes) if threaded else [nodes]
            jobs += [self._batch(some, part) for some in series for part in parts]

        def keyed(at: int, results: list[list[bytes]]) -> Iterator[tuple[Key, bytes]]:
            items = list(map(self._item, jobs[at].pairs))
            for node, found in zip(jobs[at].nodes, results, strict=True):
                yield from zip(((node.key, item) for item in items), found, strict=True)

        sizes = [characters(job.pairs) for job in jobs]
        imports = self.imports if first.annotator else ()  # steps with no parse end too soon
        aligning = Work(Batch.run, jobs, sizes, threaded, imports=imports)
        self._perform("Aligning", aligning, keyed, [len(job.pairs) for job in jobs], "pairs")

    def _batch(self, nodes: Sequence[PlanNode], pairs: Sequence[Pair], seed: int = 0) -> Batch:
        annotator = nodes[0].annotator
        own = {node.key for node in nodes}
        upstream = {each.key: each for node in nodes for each in node.groups if each.key not in own}
        annotations = self.annotate(annotator, texts_of(pairs)) if annotator else {}
        results = {key: self._results(node, pairs) for key, node in upstream.items()}
        return Batch(nodes, pairs, annotations, results, seed)

    def _perform(
        self,
        description: str,
        work: Work,
        keyed: Callable[[int, Any], Iterable[tuple[Key, bytes]]],
        counts: Sequence[int],
        unit: str,
    ) -> None:
        """Runs the jobs. As each ends, it stores the entries that `keyed` makes of the result."""
        if not work.jobs:
            return
        progress = track_jobs(description, work.sizes, counts, unit)
        with progress as end_job, closing(self.workers(work)) as results:
            for at, result in enumerate(results):
                self._store(dict(keyed(at, result)))
                end_job()

    def _results(self, node: PlanNode, pairs: Sequence[Pair]) -> list[bytes]:
        known = self._known[node.key]
        return [known[self._item(pair)] for pair in pairs]

    def _item(self, pair: Pair) -> str:
        return self._digest(pair.text, pair.hypothesis, *filter(None, [pair.question]))

    def _digest(self, *texts: str) -> str:
        if texts not in self._digests:
            self._digests[texts] = digest(*texts)
        return self._digests[texts]

    def _holds(self, key: Key) -> bool:
        """Tells whether a result is cached, with any files that it names."""
        cached = self._recall(key[0], [key[1]]).get(key[1])
        return cached is not None and artifacts.all_kept(cached)

    def _recall(self, step: str, items: Iterable[str]) -> dict[str, bytes]:
        known = self._known.setdefault(step, {})
        known |= self.cache.get(step, (item for item in items if item not in known))
        return known

    def _store(self, values: dict[Key, bytes]) -> None:
        self.cache.put(values)
        for (step, item), value in values.items():
            self._known[step][item] = value


@contextmanager
def open_engine(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Engine]:
    threshold = gc.get_threshold()
    gc.set_threshold(*GC_THRESHOLD)
    try:
        with workers(jobs, scheduler) as pool:
            yield Engine(Cache(cache_folder()), pool)
    finally:
        gc.set_threshold(*threshold)


def _unfitted(system: System, only: Address | None = None) -> tuple[Address, PlanNode] | None:
    """Gives the first step that has still to learn, after all those that it reads."""
    steps = system.steps()
    for address in [only] if only else system.order():
        if any(each.is_unfitted() for _, each in steps[address].walk()):
            return address, plan(system)[address]
    return None


def _training_pairs(node: PlanNode, request: Fitting) -> Sequence[Pair]:
    """Gives the pairs that a step learns from: its auxiliary pairs, or else the training set.

    Test pairs are taken out of the auxiliary pairs. The training set is the user's choice, and its
    leaks are only reported.
    """
    for _, each in node.step.walk():
        if each.is_unfitted() and (pairs := each.auxiliary_pairs(request.train)) is not None:
            tested = set(map(content, request.test))
            if not (unseen := [pair for pair in pairs if content(pair) not in tested]):
                raise RteError(
                    f"The {each.kind} '{each.label}' of '{node.name}' cannot be trained: apart "
                    "from the pairs that are being tested, it has none to "
                    "learn from. Test on other pairs, or use --cv on its corpus."
                )
            check_script(request.system, f"The corpus of the {each.kind} '{each.label}'", unseen)
            return unseen
    return request.train


def _one_by_one(nodes: list[PlanNode]) -> list[list[PlanNode]]:
    """Splits the nodes so that one model at a time is in memory, unless they read each other."""
    read = {each.key for node in nodes for each in node.groups}
    return [nodes] if any(node.key in read for node in nodes) else [[node] for node in nodes]


def _with_upstream(nodes: Iterable[PlanNode]) -> Iterator[PlanNode]:
    for node in nodes:
        yield from _with_upstream(node.groups)
        yield node
