"""The plots of a run's report."""

from collections.abc import Callable, Sequence
from math import sqrt

from markupsafe import Markup

from rte_cli.core.decision import Summary
from rte_cli.evaluation.statistics import LEVEL
from rte_cli.report import columns, svg
from rte_cli.report.table import Record

MOST_WEIGHTS = 16
_MIDDLE = svg.ROW / 2


def threshold_curve(summary: Summary) -> Markup:
    """Training accuracy at each cut, with the chosen cuts marked."""
    curve = sorted(summary.curve)
    x = svg.Axis([cut for cut, _ in curve] + summary.thresholds)
    y = svg.Axis([100 * accuracy for _, accuracy in curve], 190, 22)
    parts = [svg.text(x(tick), y.start + 18, f"{tick:g}") for tick in x.ticks]
    parts.append(svg.curve((x(cut), y(100 * accuracy)) for cut, accuracy in curve))
    for index, cut in enumerate(sorted(summary.thresholds, reverse=True)):
        parts.append(svg.line(x(cut), y.start, x(cut), y.end - 16, "chosen"))
        anchor = "end" if index or x(cut) > 85 else "start"
        parts.append(svg.text(x(cut), y.end - 7, f"{cut:.3g}", anchor, "strong"))
    title = "Training accuracy at each threshold"
    return svg.chart(y, title, f"Threshold on {summary.feature}", parts)


def reliability(bins: Sequence[Record]) -> Markup:
    """Accuracy against confidence. A calibrated system lies on the diagonal."""
    least = 100 * min(0.5, *(each[key] for each in bins for key in ("confidence", "accuracy")))
    x, y = svg.Axis([least, 100]), svg.Axis([least, 100], 190, 22)
    parts = [svg.text(x(tick), y.start + 18, f"{tick:g}%") for tick in x.ticks]
    parts.append(svg.line(x(least), y(least), x(100), y(100), "chosen"))
    most = max(each["pairs"] for each in bins)
    for each in bins:
        confidence, accuracy = 100 * each["confidence"], 100 * each["accuracy"]
        title = f"Pairs: {each['pairs']}, confidence {confidence:.1f}%, right {accuracy:.1f}%"
        radius = 2 + 6 * sqrt(each["pairs"] / most)
        parts.append(svg.dot(x(confidence), y(accuracy), "positive", title, radius))
    parts.append(svg.text(0, 12, "Accuracy", "start"))
    return svg.chart(y, "Accuracy at each confidence", "Confidence", parts)


def weight_bars(summary: Summary, meaning: Callable[[str], str]) -> Markup:
    """The heaviest features, whatever their sign, each with what it means."""
    weights = sorted(summary.weights.items(), key=lambda item: -abs(item[1]))[:MOST_WEIGHTS]
    x = svg.Axis([0, *(weight for _, weight in weights)], 4, 96)
    rows = []
    for name, weight in weights:
        bar = svg.line(x(0), _MIDDLE, x(weight), _MIDDLE, f"bar {_sign(weight)}")
        label = Markup("<b>{}</b> <small>{}</small>").format(name, meaning(name))
        rows.append((label, svg.strip(x, f"{name}: {weight:.4g}", [bar])))
    return svg.named_strips(rows, svg.scale(x, "Feature weights", "{:g}"), summary.weight_kind)


def interval_strips(rows: Sequence[Record]) -> list[Markup]:
    """An axis, then a strip for each row of an ablation: its difference and interval.

    As a column of the table, they make a forest plot of any length.
    """
    ends = [100 * (row[key] or 0) for row in rows for key in ("delta_low", "delta_high")]
    x = svg.Axis([0, *ends], 6, 94)
    strips = [svg.scale(x, "Difference in points", "{:+g}")]
    for row in rows:
        label, marks = "No difference to show", []
        if row["delta_low"] is not None:
            low, high, sign = row["delta_low"], row["delta_high"], _sign(row["delta"])
            label = f"95% CI {columns.points(low)} to {columns.points(high)}"
            kind = f"{sign} {'significant' if row['p_holm'] < LEVEL else ''}"
            marks = [
                svg.line(x(100 * low), _MIDDLE, x(100 * high), _MIDDLE, f"interval {sign}"),
                svg.dot(x(100 * row["delta"]), _MIDDLE, kind, label),
            ]
        strips.append(svg.strip(x, label, marks))
    return strips


def _sign(value: float) -> str:
    return "positive" if value > 0 else "negative" if value < 0 else "neutral"
