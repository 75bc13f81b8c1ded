"""report.html: one file that needs no network. Its parts are under assets/."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rte_cli.core.decision import Prediction
from rte_cli.evaluation.breakdowns import BREAKDOWNS
from rte_cli.report import filters, plots, sample, summary
from rte_cli.report.explanation import why
from rte_cli.report.table import Table
from rte_cli.runs.format import Explanation, Run, StoredLink
from rte_cli.runs.scored_pairs import ScoredPairs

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


def render_page(run: Run, ablation: Table | None) -> bytes:
    pairs = ScoredPairs(run)
    columns = filters.column_filters(pairs.meta, run.metrics["breakdowns"])

    def encode(predictions: Iterable[Prediction]) -> Iterator[bytes]:
        return (_json(_pair(each, columns)) + b"," for each in pairs.explanations(predictions))

    held = sample.draw(run.predictions, encode, ROOM_FOR_PAIRS, run.manifest.seed)
    page = render(
        "page.html",
        summary=summary,
        filters=filters,
        plots=plots,
        manifest=run.manifest,
        metrics=run.metrics,
        decider=run.model.summary,
        ablation=ablation,
        breakdowns=BREAKDOWNS,
        columns=columns,
        sample=held,
        pairs=_PAIRS,
    )
    return page.encode().replace(_PAIRS.encode(), b"".join(held.records).removesuffix(b","))


def _json(value: Any) -> bytes:
    """With no "<" in it, the data cannot close its script element or open a comment."""
    return msgspec.json.encode(value).replace(b"<", rb"\u003c")


def _pair(explanation: Explanation, columns: Sequence[filters.ColumnFilter]) -> dict[str, Any]:
    """What the browser of pairs needs."""
    pair = explanation.pair
    return {
        "id": pair.id,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
        "meta": pair.meta,
        "parts": {each.parameter: each.values(pair.meta) for each in columns},
        "reason": pair.reason,
        "features": list(pair.features.items()),
        "prediction": explanation.prediction,
        "groups": [
            {
                "name": each.group,
                "score": each.score,
                "links": [_link(link) for link in each.links],
                "steps": each.steps,
            }
            for each in explanation.alignments
        ],
    }


def _link(link: StoredLink) -> tuple[Any, ...]:
    """An array, since links are most of the file."""
    marks = link.attributes.get("monotonicity")
    fields = link.text, link.hypothesis, round(link.score, 4), why(link)
    return (*fields, marks) if marks else fields
