"""`rte explain`."""

from math import isclose
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from rte_cli.cli.new_pairs import typed_pair
from rte_cli.cli.options import (
    language_option,
    new_pair_options,
    set_option,
    single_option,
    train_option,
)
from rte_cli.cli.show_explanation import show_explanation
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.report.account import Narrator
from rte_cli.runs.format import Explanation, Run
from rte_cli.runs.stored_pairs import StoredPairs


@click.command()
@click.argument("run")
@click.option("--pair", metavar="ID", help="A pair of the run's corpora.")
@click.option(
    "--split",
    type=click.Choice(["test", "train"]),
    help="Where to look for it. By default among the test pairs, then the training pairs.",
)
@new_pair_options
@click.option("--verbose", "-v", is_flag=True, help="Add every link, step and feature.")
@single_option(
    "--smt2",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the theorem prover's problem in SMT-LIB.",
)
@language_option
@set_option
@train_option
def explain(
    run: str,
    pair: str | None,
    split: str | None,
    text: str | None,
    hypothesis: str | None,
    verbose: bool,
    smt2: Path | None,
    language: str | None,
    settings: dict[str, Any],
    train: tuple[str, ...],
) -> None:
    """Show why a pair was decided as it was. RUN is a run folder, or for a new pair a config."""
    pairs = typed_pair(text, hypothesis, pair, "--pair")
    if pair is not None:
        stored = Run(Path(run))
        explanation, narrator = _stored(stored, pair, split), Narrator.of(stored)
        explanation = _with_grounds(explanation, narrator)
        pairs = [Pair(pair, explanation.pair.text, explanation.pair.hypothesis)]
    if pair is None or smt2:
        with open_engine() as engine:
            predictor = Judge.named(run, settings, language, train).predictor(engine)
            if smt2:
                problem = predictor.smt2(pairs[0], engine)
                smt2.parent.mkdir(parents=True, exist_ok=True)
                smt2.write_text(problem, encoding="utf-8", errors="replace")
            if pair is None:
                (explanation,) = predictor.explain(pairs, engine, "The input")
                narrator = Narrator(predictor.system, predictor.task)
    show_explanation(explanation, narrator, verbose)


def _with_grounds(explanation: Explanation, narrator: Narrator) -> Explanation:
    """Adds the grounds of a decision, if the run is too old to have stored them.

    The run's model is asked again. Its grounds are used only if it gives the stored label.
    """
    pair, stored = explanation.pair, explanation.prediction
    decider = narrator.system and narrator.system.decision
    if pair.grounds or not (stored and decider):
        return explanation
    if any(each.needed_groups() for each in decider.deciders()):
        return explanation
    try:
        (again,) = decider.decide([pair.features], narrator.task)
    except (LookupError, TypeError, ValueError, RteError):  # a state of an earlier shape
        return explanation
    if again.label != stored.label or not isclose(again.score, stored.score, abs_tol=1e-5):
        return explanation
    renewed = replace(pair, reason=again.reason, grounds=again.grounds)
    return Explanation(renewed, explanation.alignments, stored)


def _stored(run: Run, id: str, split: str | None) -> Explanation:
    ids: list[str] = []
    for name in [split] if split else ["test", "train"]:
        if id in (pairs := StoredPairs(run, name)):
            return pairs[id]
        ids += pairs
    examples = ", ".join(ids[:3]) or "none in that split"
    raise RteError(f"{run.folder} has no pair '{id}'. Its first ids are: {examples}.")
