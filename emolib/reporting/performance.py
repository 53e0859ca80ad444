"""The page of benchmarks: each race against its strongest rival, and then how everything was measured."""

from collections.abc import Mapping
from typing import Any

from emolib.base.settings import Settings
from emolib.reporting.markdown import blocks, escape, grid

ABOUT = (
    "Each row sets emolib against the fastest rival in its benchmark, on the same rows and cores. A ratio carries over "
    "to other machines better than a rate does, unless the table says that it depends on the processor. There, "
    "*8-bit* and *bfloat16* mean that emolib's lead is smaller without VNNI or bfloat16 instructions."
)
_OURS = ("emolib", "emotions-")
"""A row whose name starts like this is no rival."""


class Measurement(Settings):
    """One table of a file in results/benchmarks. It has `figures` in one `unit`, or `columns` and `rows`."""

    method: str
    machine: str
    unit: str = ""
    figures: dict[str, float] = {}
    columns: list[str] = []
    rows: list[list[Any]] = []

    @property
    def table(self) -> tuple[list[str], list[list[Any]]]:
        if self.figures:
            return ["", self.unit], [list(row) for row in self.figures.items()]
        return self.columns, self.rows


class Race(Settings):
    """This is a row of the summary, which appears once its table has been measured."""

    task: str
    benchmark: str
    title: str
    ours: str | None = None
    """It names our row, if that is not the first."""
    processor: str = ""
    """The ratio depends on this about the processor."""


class Outline(Settings):
    summary: list[Race] = []
    omit: list[str] = []
    """These benchmarks serve emolib's developers, and stay off the page."""


Benchmarks = Mapping[str, Mapping[str, Measurement]]
"""Each benchmark's tables, by title."""


def page(benchmarks: Benchmarks, outline: Outline) -> str:
    if not benchmarks:
        return blocks("# Performance", "No benchmark has published results.")
    races = [race for race in outline.summary if race.title in benchmarks.get(race.benchmark, ())]
    rows = [_summary_row(race, benchmarks[race.benchmark][race.title]) for race in races]
    columns = ["Task", "Strongest rival", "Depends on the processor", "emolib", "Rival", "Speed-up"]
    parts = [ABOUT, grid(columns, rows, text_columns=3)] if rows else []
    raced = {(race.benchmark, race.title) for race in races}
    for name, tables in benchmarks.items():
        if name not in outline.omit:
            parts += [f"## {name}", f"To measure it: `python -m benchmarks.{name}`."]
            parts += _section(tables, {title for title in tables if (name, title) in raced})
    return blocks("# Performance", *parts)


def _summary_row(race: Race, measurement: Measurement) -> list[str]:
    (_, unit, *_), rows = measurement.table
    figures = {name: figure for name, figure, *_ in rows}
    ours = figures.pop(race.ours or rows[0][0])
    is_time = unit == "seconds"
    rivals = {name: figure for name, figure in figures.items() if not name.startswith(_OURS)}
    rival = (min if is_time else max)(rivals, key=rivals.__getitem__)
    speed_up = rivals[rival] / ours if is_time else ours / rivals[rival]
    short = "s" if is_time else unit.replace(" a second", "/s")
    return [
        f"[{race.task}](#{race.benchmark})",
        escape(rival),
        race.processor,
        f"{_figure(ours)} {short}",
        _figure(rivals[rival]),
        f"**{speed_up:,.1f}×**",
    ]


def _section(tables: Mapping[str, Measurement], raced: set[str]) -> list[str]:
    """The summary has a race's figures, so only its method stands here, and a method that repeats stands once."""
    notes = {title: f"{each.method} Measured on {each.machine}." for title, each in tables.items()}
    parts = list(dict.fromkeys(notes[title] for title in tables if title in raced))
    for title, measurement in tables.items():
        if title not in raced:
            columns, rows = measurement.table
            cells = [[escape(name), *map(_figure, figures)] for name, *figures in rows]
            parts += [f"### {escape(title)}", grid(columns, cells), notes[title]]
    return parts


def _figure(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
