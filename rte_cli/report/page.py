"""report.html: one file that needs no network. Its parts are under assets/."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rte_cli.evaluation.breakdowns import BREAKDOWNS
from rte_cli.report import filters, plots, sample, summary
from rte_cli.report.account import Narrator
from rte_cli.report.pair_records import PairRecords, as_array
from rte_cli.report.table import Table
from rte_cli.runs.format import Run

ROOM_FOR_PAIRS = 18_000_000  # bytes; the rest of a page does not grow with the corpus
_PAIRS = Markup("<pairs/>")  # stands in for them until the page is bytes, which take less memory


def render(template: str, **values: Any) -> str:
    loader = PackageLoader("rte_cli.report", "assets")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template(template).render(
        asset=lambda name: Markup(loader.get_source(templates, name)[0]), **values
    )


def render_page(run: Run, ablation: Table | None, table_page: str = "") -> bytes:
    narrator = Narrator.of(run)
    pairs = PairRecords(run, narrator)
    held = sample.draw(run.predictions, pairs.encode, ROOM_FOR_PAIRS, run.manifest.seed)
    page = render(
        "page.html",
        summary=summary,
        filters=filters,
        plots=plots,
        manifest=run.manifest,
        metrics=run.metrics,
        decider=run.model.summary,
        narrator=narrator,
        ablation=ablation,
        table_page=table_page,
        breakdowns=BREAKDOWNS,
        columns=pairs.filters,
        glossary=pairs.glossary,
        sample=held,
        pairs=_PAIRS,
    )
    return page.encode().replace(_PAIRS.encode(), as_array(held.records))
