"""Which kinds of verdict may overrule a neural model, judged on sets that are left out in turn.

A kind *wins* a pair that it gets right and the model gets wrong, and *loses* one where it is the
other way round. It is kept if it wins at least twice what it loses, summed over both models. Each
set is decided with the kinds that the other sets keep. The configs have the kinds that reach the
same ratio on the sets that were so left out.
"""

from functools import cache
from typing import NamedTuple

from benchmarks.pages import table
from benchmarks.reproduce.tables import RTE, UNEXPLAINED
from rte_cli.config.language import in_language
from rte_cli.core.errors import Unavailable
from rte_cli.core.labels import Label, Task
from rte_cli.corpus.loading import at_hand, load_corpus
from rte_cli.decide.overrides import WrittenRule
from rte_cli.engine.scheduler import open_engine
from rte_cli.evaluation.statistics import mcnemar
from rte_cli.experiment.on_demand import Judge
from rte_cli.report.columns import percent

MODELS = {"hybrid": "nli", "hybrid-fast": "nli-fast"}


def _sample(corpus, endings):
    return f"{corpus}@id={','.join(f'*{each}' for each in endings.split())}"


DEVELOPED = {
    "cad": ["cad/dev"],
    "conjnli": ["conjnli/dev"],
    "equate-bounds": [_sample("equate-bounds/dev", "1 2 3 4")],
    "equate-sums": [_sample("equate-sums/dev", "1 2 3")],
    "fracas": ["fracas/test"],
    "hans-like": [_sample("hans-like/dev", "00")],
    "imppres": [_sample("imppres/dev", "1 2 3")],
    "snli": [_sample("snli/dev", "01 31 61")],
    "temporal": [_sample("temporal/dev", "1 2 3")],
    "veridicality": [_sample("veridicality/dev", "1 2 3 4")],
    "RTE dev sets": [_sample(f"rte{number}/dev", "1 2") for number in (1, 2, 3, 5)],
}
UNREAD = {
    "chaosnli": [_sample("chaosnli/dev", "1 2 3 4 5")],
    "equate-news": [_sample("equate-news/dev", "1 2 3 4 5")],
    "med": [_sample("med/test", "01 02 31 32 61 62")],
    "mnli": [_sample("mnli/dev", "1 2")],
    "nan-nli": ["nan-nli/dev"],
    "negated-snli": [_sample("negated-snli/dev", "1 2 3 4 5 6")],
    "sick": [_sample("sick/test", "01 02 31 32 61 62")],
}
SETS = DEVELOPED | UNREAD


TOTALS = {
    "unread, without MED": [name for name in UNREAD if name != "med"],
    "unread": list(UNREAD),
    "developed on": list(DEVELOPED),
}

E, U, C = "entailment", "unknown", "contradiction"
# A pair counts for the first of these that applies to it.
KINDS = {
    "“A, so A or B”": WrittenRule(when=("proof.plausible", "proof.widened"), then=E),
    "`logic` proves": WrittenRule(when="proof.proved", then=E),
    "`logic` refutes": WrittenRule(when="proof.refuted", then=C),
    "natural logic derives, under “no” or the like": WrittenRule(
        when=("logic.plausible", "logic.turned"), then=E
    ),
    "`logic` proves, with assumptions": WrittenRule(when="proof.plausible", then=E),
    "`logic` refutes, with assumptions": WrittenRule(when="proof.implausible", then=C),
    "natural logic derives, elsewhere": WrittenRule(when="logic.plausible", then=E),
    "natural logic refutes": WrittenRule(when="logic.implausible", then=C),
    "the wrong way, with a counter-model": WrittenRule(
        when=("logic.wrong_way", "proof.countered"), unless="nli.negative", then=U
    ),
    "the wrong way, with none": WrittenRule(when="logic.wrong_way", unless="nli.negative", then=U),
    "a counter-model alone": WrittenRule(when="proof.countered", unless="nli.negative", then=U),
}


class Case(NamedTuple):
    """A pair, with the labels that a hybrid and its parts give it."""

    gold: Label
    model: Label
    shipped: Label
    prover: Label  # of the config `logic`
    kind: str | None
    verdict: Label | None  # of that kind

    def with_kinds(self, kinds):
        return self.verdict if self.kind in kinds else self.model


def neural_hybrid_kinds():
    rows = []
    for kind in KINDS:
        left_out = [name for name in SETS if kind in _kept(name)]
        tallies = [_tally(kind, names) for names in (DEVELOPED, UNREAD, left_out)]
        written = [f"{won} : {lost}" for won, lost in tallies]
        rows.append([kind, *written, "yes" if _is_enough(*tallies[-1]) else "no"])
    return table(["kind of verdict", "developed on", "unread", "left out", "earned"], rows)


def neural_hybrid_sets():
    groups = {name: [name] for name in UNREAD | DEVELOPED}
    groups |= {f"**{title}**": names for title, names in TOTALS.items()}
    columns = [each for hybrid, model in MODELS.items() for each in (model, "left out", hybrid)]
    header = ["set", "pairs", *(e if " " in e else f"`{e}`" for e in (*columns, "logic"))]
    return table(header, [[title, *_accuracies(names)] for title, names in groups.items()])


def neural_hybrid_rte():
    """The model reads only the pairs that a rule may settle, since it decides the others anyway."""
    pairs, task = _pairs([f"{name}/test" for name in RTE])
    rows = []
    for hybrid in MODELS:
        system = _system(hybrid)
        provers = {name: each for name, each in system.groups.items() if name != "nli"}
        rules = system.decision.overrides(task)
        found = zip(pairs, _features(system.replace(groups=provers), pairs), strict=True)
        settled = [pair for pair, row in found if any(rule.fires(row) for rule in rules)]
        won, lost = _changes((e.gold, e.model, e.shipped) for e in _decided(hybrid, settled, task))
        rows.append([f"`{hybrid}`", f"{len(pairs):,}", len(settled), won, lost])
    return table(["system", "pairs", "met by a rule", "won", "lost"], rows)


ALL = (neural_hybrid_kinds, neural_hybrid_sets, neural_hybrid_rte)


@cache
def _kept(left_out):
    return {kind for kind in KINDS if _is_enough(*_tally(kind, SETS.keys() - {left_out}))}


def _is_enough(won, lost):
    return won >= max(2 * lost, 1)


def _tally(kind, names):
    cases = (case for hybrid in MODELS for name in names for case in _cases(hybrid, name))
    return _changes((each.gold, each.model, each.verdict) for each in cases if each.kind == kind)


def _changes(labels):
    """Gives the pairs won and lost, from each one's gold label, old label and new label."""
    changed = [(gold, old, new) for gold, old, new in labels if old != new]
    return sum(gold == new for gold, _, new in changed), sum(
        gold == old for gold, old, _ in changed
    )


def _accuracies(names):
    cells = []
    for hybrid in MODELS:
        cases = [(case, _kept(name)) for name in names for case in _cases(hybrid, name)]
        cells += [
            _cell([(each.gold, each.model, each.model) for each, _ in cases]),
            _cell([(each.gold, each.model, each.with_kinds(kept)) for each, kept in cases]),
            _cell([(each.gold, each.model, each.shipped) for each, _ in cases]),
        ]
    return [f"{len(cases):,}", *cells, _cell([(e.gold, e.prover, e.prover) for e, _ in cases])]


def _cell(labels):
    right = sum(gold == new for gold, _, new in labels)
    return percent(right / len(labels)) + "†" * (mcnemar(*_changes(labels)) < 0.05)


@cache
def _cases(hybrid, name):
    return _decided(hybrid, *_pairs(SETS[name]))


def _pairs(corpora):
    """Gives the labelled pairs, with three labels if some pair is a contradiction, else two."""
    if absent := [each for each in corpora if not at_hand(each)]:
        raise Unavailable(f"{absent[0]} is not at hand.")
    pairs = [pair for each in corpora for pair in load_corpus(each).pairs if pair.label]
    labels = {pair.label for pair in pairs}
    return pairs, Task.finest(labels) if Label.CONTRADICTION in labels else Task.TWO_WAY


def _decided(hybrid, pairs, task):
    system, cases = _system(hybrid), []
    rows = _features(system, pairs)
    deciders = (
        system.decision.otherwise,
        system.decision,
        Judge.named("logic", {}).system.decision,
    )
    rules = {name: rule.override(task) for name, rule in KINDS.items()}
    for pair, row in zip(pairs, rows, strict=True):
        labels = (each.decide([row], task)[0].label for each in deciders)
        kind = next((name for name, rule in rules.items() if rule.fires(row)), None)
        cases.append(Case(task.collapse(pair.label), *labels, kind, kind and rules[kind].label))
    return cases


@cache
def _system(hybrid):
    return in_language(Judge.named(hybrid, UNEXPLAINED).system, "en")


def _features(system, pairs):
    with open_engine() as engine:
        (analysis,) = engine.analyse([(system, pairs)])
    return analysis.rows()
