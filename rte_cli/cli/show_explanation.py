"""One decision in the terminal: a screen of plain sentences, and on request the details."""

import click
from rich.table import Table
from rich.text import Text

from rte_cli.cli.show import show_grid, show_line
from rte_cli.cli.terminal import out
from rte_cli.core.escaping import printable
from rte_cli.report.account import Narrator
from rte_cli.report.explanation import feature_table, ground_table, link_table, unmatched
from rte_cli.report.sections import AccountSection
from rte_cli.runs.format import Explanation, StoredAlignment, StoredPair


def show_explanation(explanation: Explanation, narrator: Narrator, verbose: bool = False) -> None:
    pair, prediction = explanation.pair, explanation.prediction
    account = narrator.account(explanation)
    for title, text in (("Text", pair.text), ("Hypothesis", pair.hypothesis)):
        lead = click.style(f"{title}:", bold=True)
        click.echo(f"{lead} {printable(text)}")  # rich would expand the tabs
    show_line()
    if prediction:
        figures = f"score {prediction.score:.3g}, confidence {prediction.confidence:.2f}"
        show_line("Decision: ", f"{prediction.label} ({figures})")
    else:
        show_line("Decision: ", "none, since the run did not test on this pair")
    if prediction and prediction.gold:
        verdict = "right" if prediction.gold == prediction.label else "wrong"
        show_line("Gold: ", f"{prediction.gold} (the decision is {verdict})")
    elif pair.gold:
        show_line("Gold: ", pair.gold)
    for lead, rest in (("Decided by: ", account.decided_by), ("Reason: ", account.reason)):
        if rest:
            show_line(lead, rest)
    for section in account.sections:
        _show_section(section)
    hint = "" if verbose else "--verbose adds every link, step and feature."
    if last := f"{account.score} {hint}".strip():
        out.print(Text(printable(last), "dim"), soft_wrap=not out.is_terminal)
    if verbose:
        _show_details(explanation, narrator)


def _show_section(section: AccountSection) -> None:
    """Only a terminal's lines are wrapped, so that a sentence can be searched for in a file."""
    show_line(section.title)
    for reason in section.reasons:
        sentence = printable(reason.text)
        lead = f"  {reason.weight:.2f} " if reason.weight else "  -"
        if out.is_terminal:
            grid = Table.grid(padding=(0, 1))
            grid.add_column()
            grid.add_column(overflow="fold")
            grid.add_row(lead, Text(sentence))
            out.print(grid)
        else:
            show_line(rest=f"{lead} " + sentence.replace("\n", "\n    "))


def _show_details(explanation: Explanation, narrator: Narrator) -> None:
    pair = explanation.pair
    for alignment in explanation.alignments:
        show_line()
        _show_group(pair, alignment)
    for table in (ground_table(pair), feature_table(pair, narrator.meaning)):
        if table.rows:
            show_line()
            show_line(table.title)
            show_grid(table)


def _show_group(pair: StoredPair, alignment: StoredAlignment) -> None:
    show_line(f"Group {alignment.group}", f" (score {alignment.score:.4g})")
    if (links := link_table(pair, alignment)).rows:
        show_grid(links)
    for side in ("hypothesis", "text"):
        for reason, words in unmatched(pair, alignment, side).items():
            listed = ", ".join(words) + (reason and f" ({reason})")
            show_line(f"Unmatched in the {side}: ", listed)
    if alignment.steps:
        show_line("Steps")
    for number, step in enumerate(alignment.steps, 1):
        show_line(rest=f"{number:3}. {step.line}")
