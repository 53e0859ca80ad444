"""Results tables as values, which the HTML page and the Markdown pages each draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from string import ascii_lowercase
from typing import Literal

from emolib.evaluation.details import Evaluation, Result
from emolib.metrics import direction
from emolib.reporting.comparison import BEST, FLOOR, PAPER, Comparison
from emolib.reporting.formatting import MISSING, counted, heading, p_value
from emolib.reporting.ranking import Ranking
from emolib.reporting.rows import is_ready_made
from emolib.studies.catalog import Quote

MOST_LEADING = 4
MOST_METRICS = 6
"""So many columns of figures fit a printed page."""

_LEADING = ("accuracy", "macro_f1", "average_precision", "kl", "cosine", "intersection")

Tag = Literal["", "saved", "best on validation", "floor", "quoted only"]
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
        return [(mark, f"Quoted from {q.by}, not produced here. {differences(q)}") for mark, q in _marked(self.quotes)]


def results(
    comparison: Comparison, variants: Sequence[str], metrics: Sequence[str] = (), tested: bool = True
) -> ResultsTable:
    """Return an experiment's variants and its floor, with the paired tests where only the headline metric has them."""
    result = comparison.result
    floor = comparison.floor
    quotes = comparison.quotes
    record = result.record
    level = comparison.floor_value(result.record.metric)
    metrics = metrics or leading(comparison)
    quoted = any(_quoted(_marked(quotes), variant, metric) for variant in variants for metric in metrics)
    tests = _tests(result, variants) if tested and len(comparison.tested) < 2 else {}
    rows = []
    for variant in variants:
        figures = tuple(figure_of(result, variant, metric, _marked(quotes)) for metric in metrics)
        tag: Tag = "" if variant in result.metrics else "quoted only"
        if variant == record.headline and len(variants) > 1:
            tag = "saved"
        rows.append(
            ResultsRow(_row_name(variant), figures + tuple(test[variant] for test in tests.values()), tag, level)
        )
    if floor:
        figures = tuple(figure_of(floor, floor.record.headline, metric) for metric in metrics)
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


def side_by_side(settings: dict[str, Comparison]) -> ResultsTable:
    """Return one table of experiments that were tested on the same rows, whose columns carry the given names.

    The last of them decides the metrics and the saved variant, and has the quotes beside it.
    """
    main = list(settings.values())[-1]
    metrics = leading(main)[: MOST_LEADING if len(settings) == 1 else MOST_LEADING - 1]
    variants = list(dict.fromkeys(variant for each in reversed(settings.values()) for variant in each.variants))
    pairs = [(metric, name) for metric in metrics for name in settings]
    quotes = {name: _marked(each.quotes if each is main else ()) for name, each in settings.items()}
    tests = {name: [against_rival(each.result, v) for v in variants] for name, each in settings.items()}
    tests = {name: column for name, column in tests.items() if any(column)}
    rows = []
    for i, variant in enumerate(variants):
        figures = [figure_of(settings[name].result, variant, metric, quotes[name]) for metric, name in pairs]
        tag: Tag = "" if any(variant in each.result.metrics for each in settings.values()) else "quoted only"
        if variant == main.result.record.headline and len(variants) > 1:
            tag = "saved"
        rows.append(ResultsRow(_row_name(variant), (*figures, *(column[i] for column in tests.values())), tag))
    if floor := next((each.floor for each in reversed(settings.values()) if each.floor), None):
        figures = [figure_of(floor, floor.record.headline, metric) for metric, _ in pairs]
        rows.append(ResultsRow(FLOOR, (*figures, *("" for _ in tests)), "floor"))
    titles = [*((heading(metric), name) for metric, name in pairs), *(("paired test", name) for name in tests)]
    columns = ("variant", *(", ".join(filter(None, title)) for title in titles))
    return ResultsTable(columns, _with_best(rows, [metric for metric, _ in pairs]), main.quotes)


def sweep(comparison: Comparison, parameter: str) -> ResultsTable:
    """Return a sweep's points. The one that validation chose is tagged, and none is bold for its test score."""
    headline, *others = leading(comparison)
    variants = [variant for _, variant in comparison.sweeps[parameter]]
    table = results(comparison, variants, [headline, *comparison.parts, *others][:MOST_LEADING])
    chosen = comparison.chosen(parameter)
    rows = []
    for row in table.rows:
        cells = tuple(replace(cell, best=False) if isinstance(cell, Figure) else cell for cell in row.cells)
        rows.append(replace(row, cells=cells, tag="best on validation" if row.name == chosen else row.tag))
    return replace(table, rows=tuple(rows))


def every_metric(comparison: Comparison) -> list[ResultsTable]:
    """Return every metric of every variant, in tables that are narrow enough to print."""
    variants = list(comparison.result.metrics)
    metrics = comparison.metrics
    parts = [metrics[start : start + MOST_METRICS] for start in range(0, len(metrics), MOST_METRICS)]
    found = [results(comparison, variants, part, tested=False) for part in parts]
    return [replace(table, note="") for table in found[:-1]] + found[-1:]


def leaderboard(ranking: Ranking) -> ResultsTable:
    """Return each experiment's best and saved variants on the ranking's metric. A row's first cell is its variant."""
    floor = ranking.floor.value if ranking.floor else None
    rows = []
    for entry in ranking.shown:
        figure = Figure(entry.value, interval=entry.interval, best=entry is ranking.best)
        rows.append(ResultsRow(entry.experiment, (entry.variant, figure), "floor" if entry.is_floor else "", floor))
    return ResultsTable(("experiment", "variant", heading(ranking.metric)), tuple(rows))


def quoted_elsewhere(quote: Quote, wanted: Sequence[str] = ()) -> ResultsTable:
    """Return a quote's own figures: on the wanted metrics if it has any, or else on its first few."""
    given = dict.fromkeys(metric for figures in quote.figures.values() for metric in figures)
    metrics = [metric for metric in wanted if metric in given] or list(given)[:MOST_METRICS]
    rows = tuple(
        ResultsRow(_row_name(variant), tuple(Figure(quoted=_quoted([("", quote)], variant, m)) for m in metrics))
        for variant in quote.figures
    )
    return ResultsTable(("variant", *map(heading, metrics)), rows, note=differences(quote))


def _means(quote: Quote, comparisons: Mapping[str, Comparison], metric: str) -> ResultsTable:
    """Tabulate ours in each experiment that a quote is a mean of, and their mean once all of them have run."""
    beside = (quote,) if quote.same_rows else ()
    parts = [comparisons.get(name) for name in quote.experiments]
    trained = [variant for part in parts if part for variant in part.variants if variant in part.result.metrics]

    def row(name: str, figures: list[Figure], tag: Tag) -> ResultsRow:
        lead = Figure(mean([figure.value for figure in figures]), quoted=_quoted(_marked(beside), name, metric))
        return ResultsRow(name, (lead, *figures), tag)

    rows = []
    for variant in dict.fromkeys([*trained, *(quote.figures if beside else ())]):
        figures = [figure_of(part.result, variant, metric) if part else Figure() for part in parts]
        rows.append(row(variant, figures, "" if variant in trained else "quoted only"))
    floors = [part.floor if part else None for part in parts]
    if any(floors):
        rows.append(row(FLOOR, [figure_of(f, f.record.headline, metric) if f else Figure() for f in floors], "floor"))
        rows = [replace(each, floor=rows[-1].lead.value) for each in rows]
    names = [part.result.record.corpus if part else name for name, part in zip(quote.experiments, parts, strict=True)]
    lacking = ", ".join(name for name in quote.experiments if name not in comparisons)
    return ResultsTable(
        ("variant", f"mean {heading(metric)}", *names),
        _with_best(rows, [metric] * (len(parts) + 1)),
        beside,
        f"The mean needs {lacking}, not run." if lacking else "",
    )


def mean_tables(quotes: Sequence[Quote], comparisons: Sequence[Comparison]) -> list[tuple[Quote, list[ResultsTable]]]:
    """Return each quote over several experiments, of which at least one has run, with our table for each metric."""
    named = {comparison.name: comparison for comparison in comparisons if is_ready_made(comparison.result)}
    found = []
    for quote in quotes:
        if len(quote.experiments) > 1 and named.keys() & quote.experiments:
            metrics = dict.fromkeys(metric for figures in quote.figures.values() for metric in figures)
            found.append((quote, [_means(quote, named, metric) for metric in metrics]))
    return sorted(found, key=lambda pair: not pair[0].experiments[0].endswith(PAPER))


def differences(quote: Quote) -> str:
    """Say how a quote's setting differs from ours, as plain text."""
    return quote.differs.replace("`", "")


def mean(values: Sequence[float | None]) -> float | None:
    """Return the mean of all the values or None, since a mean of some would pass for that of all."""
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None


def leading(comparison: Comparison) -> list[str]:
    """Return a short table's metrics, quoted ones first. With several labels a row, micro F1 replaces accuracy."""
    headline, *others = comparison.metrics
    shown = {*_LEADING, "micro_f1"} - {"accuracy" if "micro_recall" in others else "micro_f1"}
    quoted = {metric for quote in comparison.quotes for figures in quote.figures.values() for metric in figures}
    chosen = [metric for metric in others if metric in shown | quoted or metric.startswith("pearson")]
    return [headline, *sorted(chosen, key=lambda metric: metric not in quoted)][:MOST_LEADING]


def _row_name(variant: str) -> str:
    return "best published" if variant == BEST else variant


def _note(comparison: Comparison) -> str:
    record = comparison.result.record
    floor = comparison.floor
    notes = [f"Means over {record.runs} runs (folds × seeds), ± their standard deviation."] if record.runs > 1 else []
    if isinstance(comparison.result, Evaluation) and comparison.result.meta.refit:
        notes = [f"The folds are pooled. ± is the standard deviation over {record.runs} runs (folds × seeds)."]
    if floor and floor.record.runs != record.runs:
        notes.append(f"The floor has {counted(floor.record.runs, 'run')}.")
    if not floor and record.method != FLOOR:
        notes.append(f"There is no floor, since no {FLOOR} experiment has run on these rows of {record.corpus}.")
    return " ".join(notes)


def _marked(quotes: Sequence[Quote]) -> Marked:
    return [(ascii_lowercase[i % 26] * (1 + i // 26), quote) for i, quote in enumerate(quotes)]


def _quoted(quotes: Marked, variant: str, metric: str) -> tuple[tuple[str, float], ...]:
    return tuple((mark, q.figures[variant][metric]) for mark, q in quotes if metric in q.figures.get(variant, {}))


def figure_of(result: Result, variant: str, metric: str, quotes: Marked = ()) -> Figure:
    found = result.metrics.get(variant, {})
    interval = result.intervals.get(variant, {}).get(metric)
    return Figure(found.get(metric), found.get(f"{metric}_sd"), interval, _quoted(quotes, variant, metric))


def against_rival(result: Result, variant: str) -> str:
    """Put a variant's test against its rival, on the headline metric, into one cell."""
    metric = result.record.metric
    p, corrected = (p_value(result.metrics.get(variant, {}).get(metric + end)) for end in ("_p", "_p_corrected"))
    if not p:
        return ""
    return f"{_gap(result, variant, metric)} vs {result.record.rivals[variant]}, p {p}" + (
        f" ({corrected})" if corrected else ""
    )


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
