"""Shares as charts: bars for groups and lines over time, with their intervals."""

import math
import re
import textwrap
from collections.abc import Sequence

import pandas as pd
from markupsafe import Markup
from rich.cells import cell_len, set_cell_size

from emolib.evaluation.shares.periods import UNITS, period_names
from emolib.evaluation.shares.table import NONE
from emolib.reporting.analysis.document import plain
from emolib.reporting.svg import BOTTOM, COLOURS, LEFT, RIGHT, TOP, WIDTH, Axis, Point, line_chart
from emolib.reporting.templating import fill
from emolib.tables.table import unique

MOST_LINES = len(COLOURS)
MOST_BARS = 30
_NAME = 22
_TICKS = 5


def charts(table: pd.DataFrame, every: str | None) -> tuple[list[Markup], list[str]]:
    """Return a chart for each emotion where there are groups, else one for all, and notes on what they leave out."""
    overall, cells = split_overall(table)
    most = MOST_LINES if every and "group" not in table else MOST_BARS
    notes = []
    if len(overall) > most:
        notes.append(f"The chart shows the {most} largest of {len(overall):,} emotions.")
    emotions = overall.nlargest(most, "share").sort_index()
    if cells.empty:
        return [_bars("Share of each emotion", emotions["emotion"], emotions, _percent(emotions), COLOURS[0])], notes
    cells = cells[cells["emotion"].isin(emotions["emotion"])]
    if every:
        cells = cells[cells["period"] != NONE]
    if "group" in table:
        sizes = cells.groupby("group", sort=False)["rows"].sum()
        most = MOST_LINES if every else MOST_BARS
        if len(sizes) > most:
            notes.append(f"The chart shows the {most} largest of {len(sizes):,} groups.")
        cells = cells[cells["group"].isin(sizes.nlargest(most).index)]
    by_emotion = cells.groupby("emotion", sort=False)
    if every is None:
        axis = _percent(cells)
        colours = (COLOURS[i % len(COLOURS)] for i in range(len(by_emotion)))
        return [_bars(str(name), own["group"], own, axis, next(colours)) for name, own in by_emotion], notes
    x, places = _time_axis(cells["period"], every)
    y = _percent(cells, BOTTOM, TOP)

    def lines(title: str, rows: pd.DataFrame, key: str) -> Markup:
        groups = list(rows.groupby(key, sort=False))
        names = unique([_short(str(name)) for name, _ in groups])
        drawn = {name: _points(own, places) for name, (_, own) in zip(names, groups, strict=True)}
        return line_chart(_short(title, 50), every, drawn, x=x, y=y)

    if "group" not in table:
        return [lines("Share of each emotion", cells, "emotion")], notes
    return [lines(str(name), own, "group") for name, own in by_emotion], notes


def split_overall(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the shares among all rows, which come first, and the rest."""
    labels = table["emotion"].nunique()
    return table.iloc[:labels], table.iloc[labels:]


def sheet(title: str, panels: Sequence[Markup], captions: Sequence[str]) -> str:
    """Lay charts out in one SVG file, with the captions beneath."""
    across = min(len(panels), 2 if len(panels) < 5 else 3)
    height = max(int(re.findall(r'viewBox="0 0 \d+ (\d+)"', panel)[0]) for panel in panels) + 12
    lines = [line for caption in captions for line in textwrap.wrap(plain(caption), 72 * across)]
    return fill(
        "sheet.svg",
        title=plain(title),
        panels=[(WIDTH * (i % across), height * (i // across), _sized(panel)) for i, panel in enumerate(panels)],
        lines=lines,
        width=WIDTH * across,
        bottom=height * math.ceil(len(panels) / across),
    )


def _sized(panel: Markup) -> Markup:
    """Without a height of its own, an inner SVG takes that of the whole sheet."""
    return Markup(re.sub(r'viewBox="0 0 \d+ (\d+)"', r'\g<0> height="\1"', str(panel), count=1))


def _bars(title: str, names: pd.Series, rows: pd.DataFrame, axis: Axis, colour: str) -> Markup:
    bars = zip(map(_short, names), rows["share"], rows["low"], rows["high"], strict=True)
    return Markup(fill("bars.svg", title=_short(title, 50), bars=list(bars), x=axis, colour=colour, width=WIDTH))


def _points(rows: pd.DataFrame, places: dict[str, int]) -> list[Point]:
    columns = zip(rows["period"], rows["share"], rows["low"], rows["high"], strict=True)
    return [Point(places[period], share, (low, high)) for period, share, low, high in columns]


def _percent(rows: pd.DataFrame, start: float = 146, end: float = RIGHT - 40) -> Axis:
    axis = Axis.over([0, rows["high"].max()], start, end, least_step=0.01)
    return Axis(axis.ticks, start, end, {tick: f"{tick:.0%}" for tick in axis.ticks})


def _time_axis(periods: pd.Series, every: str) -> tuple[Axis, dict[str, int]]:
    """Lay the periods out in time, so that one without rows leaves a gap."""
    names = sorted(periods.unique())
    places = dict(zip(names, pd.PeriodIndex(names, freq=UNITS[every]).asi8.tolist(), strict=True))
    first = places[names[0]]
    last = places[names[-1]]
    ticks = range(first, last + 1, math.ceil((last - first + 1) / _TICKS))
    written = period_names(pd.PeriodIndex.from_ordinals(ticks, freq=UNITS[every]), every)
    ends = [first - 0.5, last + 0.5] if first == last else [first, last]
    return Axis(list(ends), LEFT + 8, RIGHT - 20, dict(zip(ticks, written, strict=True))), places


def _short(name: str, most: int = _NAME) -> str:
    name = plain(name)
    return name if cell_len(name) <= most else set_cell_size(name, most - 1).rstrip() + "…"
