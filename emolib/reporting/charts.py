"""Line charts as small SVG: the same bytes each time, with text left to the reader's fonts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from emolib.reporting.comparison import Comparison
from emolib.reporting.formatting import titled
from emolib.reporting.templating import fill
from emolib.training.record import RunRecord

WIDTH = 440
LEFT = 46
RIGHT = 426
TOP = 30
BOTTOM = 196
COLOURS = ("#3b6fd4", "#e0823d", "#2f9e77", "#cf4f6a", "#8a63c7", "#2aa3bd", "#a88b2a", "#d06ab8", "#77903a", "#8b7668")


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    deviation: float = 0.0


@dataclass(frozen=True)
class Axis:
    """Round ticks that span some values, laid between two positions."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float], start: float, end: float, least_step: float = 1e-3) -> "Axis":
        values = list(values)
        low = min(values)
        high = max(values)
        rough = max((high - low) / 6, least_step)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(round(low / step, 6))
        last = math.ceil(round(high / step, 6))
        return cls([round(i * step, 9) for i in range(first, max(last, first + 1) + 1)], start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def sweep(comparison: Comparison, parameter: str) -> Markup:
    """Return the headline metric against a parameter, with its deviation, its parts and its floor."""
    metric = comparison.result.record.metric
    lines = {}
    steps = [(x, comparison.result.metrics[variant]) for x, variant in comparison.sweeps[parameter]]
    for name in (metric, *comparison.parts):
        lines[titled(name)] = [
            Point(x, y, found.get(f"{name}_sd") or 0.0) for x, found in steps if (y := found[name]) is not None
        ]
    return _chart(comparison.name, parameter, lines, floor=comparison.floor_value(metric))


def curves(record: RunRecord) -> list[Markup]:
    """Return a chart for each quantity that was followed by epoch, with a line for each variant."""
    charts = []
    for name in dict.fromkeys(name for followed in record.curves.values() for name in followed):
        lines = {
            variant: [Point(epoch, y) for epoch, y in enumerate(followed.get(name, ()), 1) if y is not None]
            for variant, followed in record.curves.items()
        }
        charts.append(_chart(titled(name), "epoch", lines, least_step=1))
    return list(filter(None, charts))


def _chart(
    title: str, across: str, lines: dict[str, list[Point]], floor: float | None = None, least_step: float = 1e-9
) -> Markup:
    points = [point for line in lines.values() for point in line]
    if not points:
        return Markup()
    heights = [point.y + side * point.deviation for point in points for side in (-1, 1)]
    svg = fill(
        "chart.svg",
        title=title,
        across=across,
        lines=[(name, line, COLOURS[i % len(COLOURS)]) for i, (name, line) in enumerate(lines.items()) if line],
        legend=_legend([name for name, line in lines.items() if line]),
        floor=floor,
        x=Axis.over((point.x for point in points), LEFT, RIGHT, least_step),
        y=Axis.over(heights if floor is None else [*heights, floor], BOTTOM, TOP),
        width=WIDTH,
    )
    return Markup(svg)


def _legend(names: Sequence[str]) -> list[tuple[int, int]]:
    """Return where each name goes, wrapped beneath the plot."""
    places = []
    left = LEFT
    top = BOTTOM + 50
    for name in names:
        width = 26 + round(6.4 * len(name))
        if left > LEFT and left + width > WIDTH:
            left = LEFT
            top = top + 16
        places.append((left, top))
        left += width
    return places
