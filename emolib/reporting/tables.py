"""Results tables as values, which the HTML page and the Markdown pages each draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from string import ascii_lowercase
from typing import Literal

from emolib.evaluation.details import Evaluation, Result
from emolib.metrics import direction
from emolib.reporting.comparison import FLOOR, Comparison, is_ready_made
from emolib.reporting.formatting import MISSING, counted, p_value, titled
from emolib.studies.catalog import Quote

_LEADING = ("accuracy", "macro_f1", "average_precision", "kl", "cosine", "intersection")

Tag = Literal["", "headline", "floor", "quoted only"]
Marked = Sequence[tuple[str, Quote]]
"""Quotes, each with the letter of its note."""


@dataclass(frozen=True)
class Figure:
    """One of our figures, and those quoted for the same thing, each with the mark of its note."""

    value: float | None = None
    deviation: float | None = None
    interval: tuple[float, float] | None = None
    quoted: tuple[tuple[str, float], ...] = ()
    best: bool = False


@dataclass(frozen=True)
class ResultsRow:
    name: str
    cells: tuple[Figure | str, ...]
    tag: Tag = ""
    floor: float | None = None
    """What the row's first figure has to beat."""

    @property
    def lead(self) -> Figure:
        return next(cell for cell in self.cells if isinstance(cell, Figure))


@dataclass(frozen=True)
class ResultsTable:
    columns: tuple[str, ...]
    rows: tuple[ResultsRow, ...]
    quotes: tuple[Quote, ...] = ()
    note: str = ""

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        return [(mark, f"Quoted from {q.by}, not produced here. {q.differs}") for mark, q in _marked(self.quotes)]


def results(comparison: Comparison, variants: Sequence[str], metrics: Sequence[str] = ()) -> ResultsTable:
    """Return an experiment's variants and its floor, with the paired tests where only the headline metric has them."""
    result = comparison.result
    floor = comparison.floor
    quotes = comparison.quotes
    record = result.record
    level = comparison.floor_value(result.record.metric)
    quoted = [metric for quote in quotes for variant in variants for metric in quote.figures.get(variant, ())]
    metrics = list(dict.fromkeys([*(metrics or _leading(comparison)), *quoted]))
    tests = {} if len(comparison.tested) > 1 else _tests(result, variants)
    rows = []
    for variant in variants:
        figures = tuple(_figure(result, variant, metric, _marked(quotes)) for metric in metrics)
        tag: Tag = "" if variant in result.metrics else "quoted only"
        if variant == record.headline and len(variants) > 1:
            tag = "headline"
        rows.append(ResultsRow(variant, figures + tuple(test[variant] for test in tests.values()), tag, level))
    if floor:
        figures = tuple(_figure(floor, floor.record.headline, metric) for metric in metrics)
        rows.append(ResultsRow(FLOOR, figures + ("",) * len(tests), "floor", level))
    columns = ("variant", *map(heading, metrics), *tests)
    return ResultsTable(columns, _with_best(rows, metrics), quotes if quoted else (), _note(comparison))


def paired_tests(comparison: Comparison) -> ResultsTable | None:
    """Return each variant against its rival, where more metrics were tested than fit beside the results."""
    result = comparison.result
    metrics = comparison.tested

    def cell(variant: str, metric: str) -> str:
        p, corrected = (p_value(result.metrics[variant].get(metric + suffix)) for suffix in ("_p", "_p_corrected"))
        return f"{_gap(result, variant, metric)}, p {p or MISSING}" + (f" ({corrected})" if corrected else "")

    rows = tuple(ResultsRow(v, (rival, *(cell(v, m) for m in metrics))) for v, rival in result.record.rivals.items())
    note = "The mean difference from the rival, and its p-value. Under k-fold, the corrected p follows in brackets."
    return ResultsTable(("variant", "against", *map(heading, metrics)), rows, note=note) if len(metrics) > 1 else None


def sweep(comparison: Comparison, parameter: str) -> ResultsTable:
    headline, *others = _leading(comparison)
    variants = [variant for _, variant in comparison.sweeps[parameter]]
    return results(comparison, variants, [headline, *comparison.parts, *others])


def overview(comparisons: Sequence[Comparison]) -> ResultsTable:
    """Return each experiment's headline variant on its headline metric."""
    quotes = tuple(quote for comparison in comparisons for quote in comparison.headline_quotes)
    columns = ("experiment", "variant", "metric", "result", "linear floor")
    width = len(columns) if any(comparison.floor for comparison in comparisons) else len(columns) - 1
    rows = []
    for comparison in comparisons:
        record = comparison.result.record
        own = [(mark, quote) for mark, quote in _marked(quotes) if quote in comparison.quotes]
        figure = _figure(comparison.result, record.headline, record.metric, own)
        floor = comparison.floor_value(record.metric)
        cells = (record.headline, heading(record.metric), figure, "" if floor is None else Figure(floor))
        rows.append(ResultsRow(record.experiment, cells[: width - 1], floor=floor))
    return ResultsTable(columns[:width], tuple(rows), quotes)


def _means(quote: Quote, comparisons: Mapping[str, Comparison], metric: str) -> ResultsTable:
    """Tabulate a quote that is a mean over experiments: ours in each, and their mean once all of them have run."""
    parts = [comparisons.get(name) for name in quote.experiments]
    trained = [variant for part in parts if part for variant in part.variants]

    def row(name: str, figures: list[Figure], tag: Tag) -> ResultsRow:
        lead = Figure(mean([figure.value for figure in figures]), quoted=_quoted(_marked([quote]), name, metric))
        return ResultsRow(name, (lead, *figures), tag)

    rows = []
    for variant in dict.fromkeys([*trained, *quote.figures]):
        figures = [_figure(part.result, variant, metric) if part else Figure() for part in parts]
        rows.append(row(variant, figures, "" if variant in trained else "quoted only"))
    floors = [part.floor if part else None for part in parts]
    if any(floors):
        rows.append(row(FLOOR, [_figure(f, f.record.headline, metric) if f else Figure() for f in floors], "floor"))
        rows = [replace(each, floor=rows[-1].lead.value) for each in rows]
    names = [part.result.record.corpus if part else name for name, part in zip(quote.experiments, parts, strict=True)]
    lacking = ", ".join(name for name in quote.experiments if name not in comparisons)
    return ResultsTable(
        ("variant", f"mean {heading(metric)}", *names),
        _with_best(rows, [metric] * (len(parts) + 1)),
        (quote,),
        f"The mean needs {lacking}, not run." if lacking else "",
    )


def mean_tables(quotes: Sequence[Quote], comparisons: Sequence[Comparison]) -> list[ResultsTable]:
    """Return a table for each metric of each quote over several experiments, of which at least one has run."""
    named = {comparison.name: comparison for comparison in comparisons if is_ready_made(comparison.result)}
    return [
        _means(quote, named, metric)
        for quote in quotes
        if len(quote.experiments) > 1 and named.keys() & quote.experiments
        for metric in dict.fromkeys(metric for figures in quote.figures.values() for metric in figures)
    ]


def mean(values: Sequence[float | None]) -> float | None:
    """Return the mean of all the values or None, since a mean of some would pass for that of all."""
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None


def heading(metric: str) -> str:
    return titled(metric) + (" ↓" if direction(metric) < 0 else "")


def _leading(comparison: Comparison) -> list[str]:
    """Return what a short table shows. With one label a row, micro F1 would only repeat accuracy."""
    headline, *others = comparison.metrics
    shown = {*_LEADING, *(["micro_f1"] if "micro_recall" in others else [])}
    return [headline, *(metric for metric in others if metric in shown or metric.startswith("pearson"))]


def _note(comparison: Comparison) -> str:
    record = comparison.result.record
    floor = comparison.floor
    notes = [f"Means over {record.runs} runs (folds × seeds), ± their standard deviation."] if record.runs > 1 else []
    if isinstance(comparison.result, Evaluation) and comparison.result.meta.refit:
        notes = [f"The folds are pooled. ± is the standard deviation over {record.runs} runs (folds × seeds)."]
    if floor and floor.record.runs != record.runs:
        notes.append(f"The floor has {counted(floor.record.runs, 'run')}.")
    if not floor and record.method != FLOOR:
        notes.append(f"There is no floor, since no {FLOOR} experiment has run on {record.corpus}.")
    return " ".join(notes)


def _marked(quotes: Sequence[Quote]) -> Marked:
    return [(ascii_lowercase[i % 26] * (1 + i // 26), quote) for i, quote in enumerate(quotes)]


def _quoted(quotes: Marked, variant: str, metric: str) -> tuple[tuple[str, float], ...]:
    return tuple((mark, q.figures[variant][metric]) for mark, q in quotes if metric in q.figures.get(variant, {}))


def _figure(result: Result, variant: str, metric: str, quotes: Marked = ()) -> Figure:
    found = result.metrics.get(variant, {})
    interval = result.intervals.get(variant, {}).get(metric)
    return Figure(found.get(metric), found.get(f"{metric}_sd"), interval, _quoted(quotes, variant, metric))


def _gap(result: Result, variant: str, metric: str) -> str:
    ours, theirs = (result.metrics[name][metric] for name in (variant, result.record.rivals[variant]))
    return MISSING if ours is None or theirs is None else f"{ours - theirs:+z.3f}"


def _tests(result: Result, variants: Sequence[str]) -> dict[str, dict[str, str]]:
    """Return the columns about each variant's rival on the headline metric, less those that would be empty."""
    metric = result.record.metric
    rivals = result.record.rivals
    columns = {"difference": {v: f"{_gap(result, v, metric)} vs {rivals[v]}" if v in rivals else "" for v in variants}}
    for name, suffix in (("p", "_p"), ("corrected p", "_p_corrected")):
        columns[name] = {v: p_value(result.metrics.get(v, {}).get(metric + suffix)) for v in variants}
    return {name: column for name, column in columns.items() if any(column.values())}


def _with_best(rows: Sequence[ResultsRow], metrics: Sequence[str]) -> tuple[ResultsRow, ...]:
    """Mark the best of our figures in each of the first columns, whose metrics these are."""
    grid = [list(row.cells) for row in rows]
    for i, metric in enumerate(metrics):
        ours = [(cells, c, c.value) for cells in grid if isinstance(c := cells[i], Figure) and c.value is not None]
        top = max((value for *_, value in ours), key=lambda value: direction(metric) * value, default=None)
        for cells, figure, value in ours:
            cells[i] = replace(figure, best=value == top and len(ours) > 1)
    return tuple(replace(row, cells=tuple(cells)) for row, cells in zip(rows, grid, strict=True))
