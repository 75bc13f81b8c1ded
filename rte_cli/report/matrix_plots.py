"""The plots of `rte table`, one for each corpus, from the rows of table.csv."""

from collections.abc import Callable, Sequence
from math import log2

from markupsafe import Markup

from rte_cli.report import columns, svg
from rte_cli.report.table import Record

_TONES = 6  # in the style sheet


def intervals(rows: Sequence[Record]) -> dict[str, Markup]:
    """Each system's accuracy with its 95% interval, or with a standard deviation over seeds."""
    return _for_each_corpus(rows, _intervals)


def learning_curves(rows: Sequence[Record]) -> dict[str, Markup]:
    """Accuracy by the number of training pairs, on a logarithmic scale."""
    return _for_each_corpus([row for row in rows if row["training_pairs"]], _curves)


def _for_each_corpus(
    rows: Sequence[Record], draw: Callable[[list[Record]], Markup]
) -> dict[str, Markup]:
    found: dict[str, list[Record]] = {}
    for row in rows:
        if row["accuracy"] is not None:
            found.setdefault(row["corpus"], []).append(row)
    return {title: draw(each) for title, each in found.items()}


def _intervals(rows: list[Record]) -> Markup:
    x, y = svg.Axis([end for row in rows for end in _ends(row)], 6, 94), svg.ROW / 2
    strips = []
    for row in rows:
        low, high = _ends(row)
        interval = svg.line(x(low), y, x(high), y, "interval positive")
        dot = svg.dot(x(100 * row["accuracy"]), y, "positive", _title(row))
        strips.append((row["system"], svg.strip(x, _title(row), [interval, dot])))
    spread = "one standard deviation" if rows[0]["accuracy_low"] is None else "its 95% interval"
    return svg.named_strips(strips, svg.scale(x, "Accuracy", "{:g}%"), f"Accuracy, with {spread}")


def _curves(rows: list[Record]) -> Markup:
    sizes = sorted({row["training_pairs"] for row in rows})
    x = svg.Axis([log2(size) for size in sizes])
    y = svg.Axis([end for row in rows for end in _ends(row)], 220, 10)
    parts = [svg.text(x(log2(size)), y.start + 18, str(size)) for size in sizes]
    keys = []
    for at, system in enumerate(dict.fromkeys(row["system"] for row in rows)):
        tone, own = f"tone-{at % _TONES}", [row for row in rows if row["system"] == system]
        places = [(x(log2(row["training_pairs"])), y(100 * row["accuracy"])) for row in own]
        parts.append(svg.curve(places, tone))
        for row, (across, up) in zip(own, places, strict=True):
            low, high = _ends(row)
            parts += [svg.line(across, y(low), across, y(high), f"whisker {tone}")]
            parts += [svg.dot(across, up, tone, _title(row))]
        keys.append(Markup('<li class="{}">{}</li>').format(tone, system))
    legend = Markup('<ul class="keys">{}</ul>').format(Markup().join(keys))
    return svg.chart(y, "Learning curves", "Training pairs", parts) + legend


def _ends(row: Record) -> tuple[float, float]:
    if (spread := row["accuracy_sd"]) is None:
        return 100 * row["accuracy_low"], 100 * row["accuracy_high"]
    return 100 * (row["accuracy"] - spread), 100 * (row["accuracy"] + spread)


def _title(row: Record) -> str:
    return f"{row['system']}: {columns.percent(row['accuracy'])}%"
