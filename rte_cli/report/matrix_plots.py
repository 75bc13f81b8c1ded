"""The plots of `rte table`, one for each corpus: as SVG for its page, and as pgfplots for LaTeX."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import log2
from typing import NamedTuple

from markupsafe import Markup

from rte_cli.evaluation.criteria import Criterion
from rte_cli.experiment.headings import numbered
from rte_cli.report import svg
from rte_cli.report.table import Record, latex_text

_TONES = 6  # in the style sheet
_COLOURS = ("blue!70!black", "red!75!black", "green!50!black", "violet", "orange!80!black", "gray")
_MARKS = ("*", "square*", "triangle*", "diamond*", "x", "o", "square")  # for print in grey


class Point(NamedTuple):
    system: str
    size: int  # of the training set
    value: float  # in the axis's unit, as are the ends of its bar
    low: float
    high: float
    top: bool

    @property
    def title(self) -> str:
        return f"{self.system}: {self.value:.4g}"


@dataclass(frozen=True)
class Plot:
    """Each system's figure with its bar; with `curves`, by the number of training pairs."""

    title: str
    file_name: str
    measure: str
    unit: str
    bars: str  # what they show
    points: Sequence[Point]
    curves: bool

    def to_svg(self) -> Markup:
        return self._svg_curves() if self.curves else self._svg_intervals()

    def to_latex(self) -> str:
        """Gives a `tikzpicture` for the package pgfplots, as wide as the line."""
        options, lines = self._latex_curves() if self.curves else self._latex_intervals()
        options += [
            f"title={{{latex_text(self.title)}}}",
            "scale only axis, tick label style={font=\\small, /pgf/number format/fixed}",
            "scaled ticks=false, grid style={gray!25}, label style={font=\\small}",
        ]
        axis = ["\\begin{axis}[", *(f"  {each}," for each in options), "]", *lines, "\\end{axis}"]
        head = f"% Needs \\usepackage{{pgfplots}}. A bar shows {self.bars}."
        return "\n".join([head, "\\begin{tikzpicture}", *axis, "\\end{tikzpicture}\n"])

    @property
    def _label(self) -> str:
        return latex_text(self.measure + (f" ({self.unit})" if self.unit else ""))

    @property
    def _ends(self) -> list[float]:
        return [end for point in self.points for end in (point.low, point.high)]

    def _by_system(self) -> dict[str, list[Point]]:
        systems = dict.fromkeys(point.system for point in self.points)
        return {name: [point for point in self.points if point.system == name] for name in systems}

    def _svg_intervals(self) -> Markup:
        x, y = svg.Axis(self._ends, 6, 94), svg.ROW / 2
        strips = []
        for each in self.points:
            interval = svg.line(x(each.low), y, x(each.high), y, "interval positive")
            dot = svg.dot(x(each.value), y, "positive" + " significant" * each.top, each.title)
            strips.append((each.system, svg.strip(x, each.title, [interval, dot])))
        caption = f"{self.measure}, with {self.bars}. The dots of bold figures are filled."
        return svg.named_strips(strips, svg.scale(x, self.measure, "{:g}" + self.unit), caption)

    def _svg_curves(self) -> Markup:
        sizes = sorted({point.size for point in self.points})
        x, y = svg.Axis([log2(size) for size in sizes]), svg.Axis(self._ends, 220, 10)
        parts = [svg.text(x(log2(size)), y.start + 18, str(size)) for size in sizes]
        keys = []
        for at, (system, own) in enumerate(self._by_system().items()):
            tone = f"tone-{at % _TONES}"
            places = [(x(log2(point.size)), y(point.value)) for point in own]
            parts.append(svg.curve(places, tone))
            for point, (across, up) in zip(own, places, strict=True):
                parts += [svg.line(across, y(point.low), across, y(point.high), f"whisker {tone}")]
                parts += [svg.dot(across, up, tone, point.title)]
            keys.append(Markup('<li class="{}">{}</li>').format(tone, system))
        legend = Markup('<ul class="keys">{}</ul>').format(Markup().join(keys))
        x_title = f"{self.measure} by the number of training pairs"
        return svg.chart(y, "Learning curves", x_title, parts, self.unit) + legend

    def _latex_intervals(self) -> tuple[list[str], list[str]]:
        count = len(self.points)
        options = [
            f"width=0.6\\linewidth, height={0.5 * count + 0.3:.1f}cm, xmajorgrids, y dir=reverse",
            f"ymin=0.3, ymax={count + 0.7}, ytick={_list(range(1, count + 1))}",
            f"yticklabels={_list(f'{{{latex_text(each.system)}}}' for each in self.points)}",
            f"xlabel={{{self._label}}}",
        ]
        lines = [
            _series(f"{_COLOURS[0]}, mark=*, mark options={{fill={fill}}}", "x", [(at, each)])
            for at, each in enumerate(self.points, 1)
            for fill in [_COLOURS[0] if each.top else "white"]
        ]
        return options, lines

    def _latex_curves(self) -> tuple[list[str], list[str]]:
        sizes = _list(sorted({point.size for point in self.points}))
        options = [
            "width=0.8\\linewidth, height=5cm, ymajorgrids, xmode=log",
            f"xtick={sizes}, xticklabels={sizes}",
            f"xlabel={{Training pairs}}, ylabel={{{self._label}}}",
            "legend columns=3, legend cell align=left",
            "legend style={at={(0.5,-0.25)}, anchor=north, draw=none, font=\\small}",
        ]
        lines = []
        styles = zip(cycle(_COLOURS), cycle(_MARKS), self._by_system().items())
        for colour, mark, (system, own) in styles:
            lines.append(_series(f"{colour}, mark={mark}", "y", [(p.size, p) for p in own]))
            lines.append(f"\\addlegendentry{{{latex_text(system)}}}")
        return options, lines


def plots(rows: Sequence[Record], criterion: Criterion, curves: bool) -> list[Plot]:
    """Gives a plot for each corpus that has figures, from the rows of table.csv."""
    found: dict[str, list[Record]] = {}
    for row in rows:
        if row["value"] is not None and (row["training_pairs"] or not curves):
            found.setdefault(row["corpus"], []).append(row)
    words = (re.sub(r"[^a-z0-9]+", " ", title.lower())[:60].strip() for title in found)
    stems = ["-".join(["plot", *each.split()]) for each in numbered(list(words))]
    seeded = any(row["value_sd"] is not None for row in rows)
    bars = "one standard deviation over seeds" if seeded else "the 95% interval"
    scale, unit = (100, "%") if criterion.percent else (1, "")
    return [
        Plot(title, f"{stem}.tex", criterion.title, unit, bars, points, curves)
        for stem, (title, own) in zip(stems, found.items(), strict=True)
        for points in [[_point(row, scale, seeded) for row in own]]
    ]


def _point(row: Record, scale: int, seeded: bool) -> Point:
    value, spread = row["value"], row["value_sd"] or 0.0
    ends = row["value_low"], row["value_high"]
    low, high = (value - spread, value + spread) if seeded or None in ends else ends
    size = row["training_pairs"] or 0
    return Point(row["system"], size, scale * value, scale * low, scale * high, row["top"])


def _series(style: str, along: str, points: Iterable[tuple[int, Point]]) -> str:
    """Gives points with their bars `along` the x or the y axis. Each has its place on the other."""
    pattern = "({0:.4f},{1})" if along == "x" else "({1},{0:.4f})"
    coordinates = " ".join(
        f"{pattern.format(point.value, place)} += {pattern.format(point.high - point.value, 0)} "
        f"-= {pattern.format(point.value - point.low, 0)}"
        for place, point in points
    )
    bars = f"error bars/.cd, {along} dir=both, {along} explicit"
    return f"\\addplot[{style}, {bars}]\n  coordinates {{{coordinates}}};"


def _list(items: Iterable[object]) -> str:
    return f"{{{','.join(map(str, items))}}}"
