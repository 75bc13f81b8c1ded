"""The pieces of a plot, as inline SVG that the page's style sheet colours.

Positions are in per cent of the width across, and in pixels down. So a plot stretches to any
width, on a phone or on paper, and its labels keep their size.
"""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10

from markupsafe import Markup

ROW = 26  # the height of a strip


class Axis:
    """A linear scale that lays the values between two positions, with ticks at round numbers."""

    def __init__(self, values: Sequence[float], start: float = 0, end: float = 100) -> None:
        low, high = min(values), max(values)
        flat = high - low <= 1e-9 * max(abs(low), abs(high), 1)
        margin = max(abs(low) / 10, 1) if flat else (high - low) / 25
        self.low, self.high, self.start, self.end = low - margin, high + margin, start, end
        least = (self.high - self.low) / 6
        power = 10.0 ** floor(log10(least))
        step = next(n * power for n in (1, 2, 5, 10, 20) if n * power >= least)
        self.ticks = [n * step for n in range(ceil(self.low / step), floor(self.high / step) + 1)]

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 2)


def line(x1: float, y1: float, x2: float, y2: float, kind: str) -> Markup:
    tag = Markup('<line class="{}" x1="{}%" y1="{}" x2="{}%" y2="{}"/>')
    return tag.format(kind, x1, y1, x2, y2)


def curve(points: Iterable[tuple[float, float]], kind: str = "") -> Markup:
    """Draws a polyline.

    It takes no percentages, so its frame is 100 units wide and 1 pixel high.
    """
    tag = Markup(
        '<svg viewBox="0 0 100 1" height="1" preserveAspectRatio="none" overflow="visible">'
        '<polyline class="curve {}" points="{}"/></svg>'
    )
    return tag.format(kind, " ".join(f"{x},{y}" for x, y in points))


def dot(x: float, y: float, kind: str, title: str, radius: float = 4) -> Markup:
    tag = Markup('<circle class="dot {}" cx="{}%" cy="{}" r="{:.1f}"><title>{}</title></circle>')
    return tag.format(kind, x, y, radius, title)


def text(x: float, y: float, content: str, anchor: str = "middle", kind: str = "") -> Markup:
    """Draws a label. One that starts or ends at `x` keeps a little way off it."""
    tag = Markup('<text class="{}" x="{}%" y="{}" dx="{}" text-anchor="{}">{}</text>')
    return tag.format(kind, x, y, {"start": 5, "middle": 0, "end": -5}[anchor], anchor, content)


def drawing(height: float, title: str, parts: Sequence[Markup], kind: str = "") -> Markup:
    tag = Markup('<svg class="plot {}" role="img" height="{}"><title>{}</title>{}</svg>')
    return tag.format(kind, height, title, Markup().join(parts))


def chart(y: Axis, title: str, x_title: str, parts: Sequence[Markup], unit: str = "%") -> Markup:
    """Gives a drawing with an upright axis."""
    rules = [line(0, y(tick), 100, y(tick), "rule") for tick in y.ticks]
    labels = [text(0, y(tick) + 4, f"{tick:g}{unit}", "end") for tick in y.ticks]
    caption = Markup('<p class="axis-title">{}</p>').format(x_title)
    return drawing(y.start + 24, title, [*rules, *labels, *parts], "chart") + caption


def scale(x: Axis, title: str, pattern: str) -> Markup:
    """Draws the labels of an axis that several strips share."""
    labels = [text(x(tick), 13, pattern.format(tick) if tick else "0") for tick in x.ticks]
    return drawing(18, title, labels)


def strip(x: Axis, title: str, parts: Sequence[Markup]) -> Markup:
    """Draws one row of a plot whose rows are named in HTML, where a long name can wrap."""
    rules = [line(x(tick), 0, x(tick), ROW, "rule" if tick else "zero") for tick in x.ticks]
    return drawing(ROW, title, [*rules, *parts])


def named_strips(rows: Iterable[tuple[str, Markup]], labels: Markup, x_title: str) -> Markup:
    cells = [Markup("<div>{}</div>{}").format(name, each) for name, each in rows]
    tag = Markup('<div class="strips">{}<div></div><div>{}<p class="axis-title">{}</p></div></div>')
    return tag.format(Markup().join(cells), labels, x_title)
