"""report.html: one file that needs no network."""

from markupsafe import escape

from rte_cli.experiment.run import Run
from rte_cli.report import summary
from rte_cli.report.table import Table


def render_page(run: Run, ablation: Table | None) -> str:
    tables = [*summary.tables(run.metrics), *([ablation] if ablation else [])]
    body = "".join(f"<h2>{table.title}</h2>{table.to_html()}" for table in tables)
    return f'<!doctype html><meta charset="utf-8"><h1>{escape(run.manifest.name)}</h1>{body}'
