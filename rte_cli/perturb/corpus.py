"""A corpus's pairs, each followed by its perturbations."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import msgspec

from rte_cli.config.language import check_language, in_language
from rte_cli.config.system import System
from rte_cli.core.document import Document
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.labels import Label, Task
from rte_cli.core.language_files import has_data
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.languages import language_name, normalise_language
from rte_cli.corpus.pairs import free_id
from rte_cli.engine.scheduler import Engine
from rte_cli.evaluation.behaviour import CHANGE, KIND, ORIGINAL, ORIGINAL_ID
from rte_cli.perturb import clauses, names, numbers, surface
from rte_cli.perturb.editing import WORDS, Changed, Original

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Perturbation:
    apply: Callable[[Original], Changed | None]  # None where it would not be safe
    needs: tuple[str, ...] = (WORDS,)  # language files; those with WORDS need the parser too
    makes: Label | None = None  # of an entailment, in three-way terms; None keeps any label
    spares: tuple[Label, ...] = ()  # labels that it would not keep

    def suits(self, label: Label) -> bool:
        return label.entails if self.makes else label not in self.spares


PERTURBATIONS = {
    "negation": Perturbation(clauses.negate, makes=Label.CONTRADICTION),
    "role-swap": Perturbation(clauses.swap_roles, makes=Label.UNKNOWN),
    "number-change": Perturbation(numbers.change_number, makes=Label.CONTRADICTION),
    "name-change": Perturbation(names.change_name, makes=Label.UNKNOWN),
    "unrelated-sentence": Perturbation(
        surface.add_sentence, (surface.SENTENCES,), spares=(Label.REVERSE, Label.BIDIRECTIONAL)
    ),
    "typography": Perturbation(surface.retype, ()),
    "renaming": Perturbation(names.rename_person),
}


def perturb(
    corpus: Corpus,
    engine: Engine,
    kinds: Sequence[str] = (),
    language: str | None = None,
    seed: int = 0,
) -> Corpus:
    """Gives the corpus with changed copies of its pairs.

    A pair's changes depend on the seed and on its own words, not on the other pairs.
    """
    pairs = _labelled(corpus)
    stated = language or corpus.language
    code = normalise_language(stated or "en")
    chosen = _chosen(kinds, code)
    parsed = any(WORDS in each.needs for each in chosen.values())
    if parsed or not stated:
        parser = in_language(System.model_validate({"views": ["dependencies"]}), code)
        check_language(parser, corpus.name, pairs, bool(stated))
    annotated = engine.documents(parser.annotator, pairs) if parsed else {}
    task = _task({pair.label for pair in pairs if pair.label})
    taken, written = {pair.id for pair in pairs}, []
    for pair in pairs:
        text, hypothesis = (
            annotated.get(e) or Document(e, ()) for e in (pair.text, pair.hypothesis)
        )
        meta = pair.meta | {KIND: ORIGINAL, ORIGINAL_ID: pair.id}
        made = []
        for kind, each in chosen.items():
            random = Random(f"{seed} {kind} {pair.text} {pair.hypothesis}")
            original = Original(text, hypothesis, code, random)
            if pair.label and each.suits(pair.label) and (new := each.apply(original)):
                label = _in_task(each.makes, task) if each.makes else pair.label
                further = meta | {KIND: kind, CHANGE: new.change}
                id = free_id(f"{pair.id}-{kind}", taken)
                made.append(Pair(id, new.text, new.hypothesis, label, further))
        if made:
            written += [msgspec.structs.replace(pair, meta=meta), *made]
    counts = Counter(pair.meta[KIND] for pair in written)
    if not written:
        raise RteError(
            f"No pair of {corpus.name} can safely be changed by {', '.join(chosen)}. Try other "
            "kinds, or a corpus with entailed hypotheses that are plain statements."
        )
    log.info(", ".join(f"{counts[kind]} {kind}" for kind in (ORIGINAL, *chosen)) + ".")
    return replace(corpus, pairs=tuple(written), language=code if stated else None)


def _labelled(corpus: Corpus) -> list[Pair]:
    if any(KIND in pair.meta and ORIGINAL_ID in pair.meta for pair in corpus.pairs):
        raise RteError(f"{corpus.name} is perturbed already. Give the corpus that it was made of.")
    if not (pairs := [pair for pair in corpus.pairs if pair.label]):
        raise RteError(f"{corpus.name} has no gold labels. Name a labelled copy of the corpus.")
    return pairs


def _chosen(kinds: Sequence[str], language: str) -> dict[str, Perturbation]:
    possible = [kind for kind, each in PERTURBATIONS.items() if has_data(language, *each.needs)]
    only = f"{language_name(language)} has only these perturbations: {', '.join(possible)}."
    for kind in kinds:
        if kind not in PERTURBATIONS:
            raise RteError(f"There is no perturbation '{kind}'. {suggest(kind, PERTURBATIONS)}")
        if kind not in possible:
            raise RteError(f"{only} Leave out {kind}.")
    if not kinds and len(possible) < len(PERTURBATIONS):
        log.warning(only)
    return {kind: PERTURBATIONS[kind] for kind in possible if kind in kinds or not kinds}


def _task(labels: set[Label]) -> Task:
    """Gives the coarsest task that has all these labels, which suits the corpus's systems."""
    return next((task for task in Task if labels <= set(task.labels)), Task.TWO_WAY)


def _in_task(label: Label, task: Task) -> Label:
    return task.collapse(label) or Label.INDEPENDENT
