"""Line charts as small SVG: the same bytes each time, with text left to the reader's fonts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from emolib.reporting.templating import fill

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
    band: tuple[float, float] | None = None
    """The low and high end of the shading around the point."""
    ringed: bool = False


@dataclass(frozen=True)
class Axis:
    """Round ticks that span some values, laid between two positions."""

    ticks: list[float]
    start: float
    end: float
    names: dict[float, str] | None = None
    """What to write at the ticks, in place of their numbers. A tick without a name is not shown."""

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

    @property
    def labels(self) -> dict[float, str]:
        return self.names or {tick: f"{tick:g}" for tick in self.ticks}

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def line_chart(
    title: str,
    across: str,
    lines: dict[str, list[Point]],
    floor: float | None = None,
    x: Axis | None = None,
    y: Axis | None = None,
    ring: str = "",
) -> Markup:
    """Draw lines with their bands. An axis that is not given spans the points. `ring` says what one means."""
    points = [point for line in lines.values() for point in line]
    if not points:
        return Markup()
    heights = [height for point in points for height in point.band or (point.y,)]
    if floor is not None:
        heights.append(floor)
    svg = fill(
        "chart.svg",
        title=title,
        across=across,
        lines=[(name, line, COLOURS[i % len(COLOURS)]) for i, (name, line) in enumerate(lines.items()) if line],
        legend=_legend([name for name, line in lines.items() if line]),
        floor=floor,
        ring=ring if any(point.ringed for point in points) else "",
        x=x or Axis.over((point.x for point in points), LEFT, RIGHT, least_step=1e-9),
        y=y or Axis.over(heights, BOTTOM, TOP),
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
