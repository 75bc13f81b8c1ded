"""`rte serve`."""

import gc
import logging
import socket
from contextlib import nullcontext
from importlib.util import find_spec
from typing import Any

import click

from rte_cli.cli.options import jobs_option, language_option, set_option, train_option
from rte_cli.core.errors import RteError, missing_extra
from rte_cli.core.progress import shown_by
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.serving.hosts import Hosts
from rte_cli.serving.panel import Served

log = logging.getLogger(__name__)


@click.command()
@click.argument("systems", metavar="SYSTEM...", nargs=-1, required=True)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="By default 8000. With 0, any that is free.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen here. By default 127.0.0.1, which only this machine can reach.",
)
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="Also answer requests that call the server by this name. Repeatable.",
)
@train_option
@language_option
@set_option
@jobs_option
def serve(
    systems: tuple[str, ...],
    port: int,
    host: str,
    allow_host: tuple[str, ...],
    train: tuple[str, ...],
    language: str | None,
    settings: dict[str, Any],
    jobs: int | None,
) -> None:
    """Keep systems loaded, behind a page to try pairs on and POST /predict.

    Each SYSTEM is a run folder or a config.
    """
    if not (find_spec("flask") and find_spec("waitress")):
        raise missing_extra("rte serve", "serve")
    from waitress.server import create_server

    from rte_cli.serving.app import application

    judges = {name: Judge.named(name, settings, language, train) for name in systems}
    hosts = Hosts(host, allow_host)
    with _reserved(host, port) as listener:
        with open_engine(jobs) as engine:
            served = {name: Served(name, each.predictor(engine)) for name, each in judges.items()}
        for each in served.values():
            each.warm_up()
        gc.freeze()  # so that no request waits while the collector walks through the lexicons
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # waiting in turn is no fault
        server = create_server(application(served, hosts), sockets=[listener], threads=8)
        if not hosts.is_private:
            log.warning(f"Anyone who can reach {host} can use this server: it has no password.")
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        click.echo(f"Serving {', '.join(served)} at {url} (Ctrl-C stops it).")
        with shown_by(lambda status: nullcontext(lambda: None)):
            server.run()


def _reserved(host: str, port: int) -> socket.socket:
    """Takes the port before the systems are loaded, so that a busy one is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise RteError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
