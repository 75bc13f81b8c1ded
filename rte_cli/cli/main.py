"""The `rte` command. Each subcommand is imported only when it runs, so that help is instant."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from rte_cli import __version__
from rte_cli.core.collector import GC_THRESHOLD
from rte_cli.core.errors import RteError

# Each name is a command in the module beside it.
COMMANDS = {
    "preprocess": ("stages", "Annotate the corpora of a config."),
    "align": ("stages", "Align each pair and extract its features."),
    "train": ("stages", "Fit the decision on the training set."),
    "evaluate": ("stages", "Run a config from text to an accuracy report."),
    "ablate": ("stages", "Evaluate, then train each variant anew, in one table."),
    "ablations": ("ablations", "Ablate several systems, and sum them up in one table."),
    "table": ("table", "Evaluate several systems on several corpora, as a matrix."),
    "tune": ("tune", "Choose among a grid of settings by cross-validation."),
    "predict": ("predict", "Label new pairs with a trained run."),
    "explain": ("explain", "Show why a pair was decided as it was."),
    "serve": ("serve", "Keep systems loaded, behind a page and an HTTP interface."),
    "search": ("search", "Find the passages in text files that entail a statement."),
    "check": ("check", "Say whether sources support each sentence of a summary."),
    "export": ("export", "Write a run's fine-tuned model in Hugging Face's layout."),
    "rules": ("rules", "Look up, export and weigh lexical entailment rules."),
    "score": ("score", "Score anyone's run file against a corpus."),
    "compare": ("compare", "Test whether runs really differ."),
    "runs": ("runs", "List the stored runs."),
    "corpus": ("corpus", "List, add, describe, audit, convert and perturb corpora."),
    "annotations": ("annotations", "Write a corpus's annotations as CoNLL-U."),
    "links": ("links", "Check a file of labeled links against its corpus."),
    "components": ("components", "List all that a config can name."),
    "cache": ("cache", "Show the size of the cache, or clear it."),
    "resources": ("resources", "Show and fetch models and data."),
}


def _load_plugins(ctx: click.Context, param: click.Parameter, files: tuple[str, ...]) -> None:
    from rte_cli.core.plugins import load_plugin

    for file in files:
        load_plugin(file)


_PLUGIN = click.Option(
    ["--plugin"],
    multiple=True,
    metavar="FILE.py",
    is_eager=True,
    expose_value=False,
    callback=_load_plugins,
    help="Load your own components from this file. Repeatable.",
)


def _with_shared_options(command: click.Command) -> click.Command:
    if _PLUGIN not in command.params and command.name not in ("corpus", "links", "cache"):
        command.params.append(_PLUGIN)
        for each in getattr(command, "commands", {}).values():
            _with_shared_options(each)
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"rte_cli.cli.{COMMANDS[cmd_name][0]}"), cmd_name
        )
        return _with_shared_options(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(*GC_THRESHOLD)
        atexit.register(gc.freeze)  # tidying the lexicons' memory at exit would take a second
        from rte_cli.cli.terminal import complain, reporting

        try:
            with reporting():
                return super().invoke(ctx)
        except RteError as error:
            complain(str(error))
            ctx.exit(error.exit_code)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            complain(f"{place}{error.strerror or error}.")
            ctx.exit(1)
        except KeyboardInterrupt:
            complain("Interrupted. Finished work is in the cache: run the command again to go on.")
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rte")
def main() -> None:
    """Experiments in Recognizing Textual Entailment. Start with `rte evaluate boli`."""
