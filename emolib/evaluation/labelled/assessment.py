"""The figures of one model, or of two side by side, on a labelled file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.corpora.rows import Rows
from emolib.corpus import Tasks
from emolib.evaluation import bootstrap
from emolib.evaluation.bootstrap import Estimate
from emolib.evaluation.breakdown import Breakdown, by_task
from emolib.evaluation.labelled.alignment import Aligned, Output, align
from emolib.evaluation.paired import Gap, gaps, holm
from emolib.metrics import Scores, Tally, default_metric, tallies

FEW_UNITS = 100
"""With fewer rows or documents than this, the bootstrap alone is too sure of a correlation, or a rate near 0 or 1."""
_RATES = ("accuracy", "f1", "precision", "recall", "jaccard", "one_error")
_Z = 1.959964


@dataclass(frozen=True)
class Figures:
    """How one model did."""

    model: str
    metrics: dict[str, Estimate]
    by_label: list[ReportTable]
    """There is one table for each task."""
    confusion: ReportTable | None
    matched: dict[str, str]
    """The model's name for each of the file's labels that it has."""
    unmatched: list[str]


@dataclass(frozen=True)
class Assessment:
    rows: int
    dropped: dict[str, int]
    kind: str
    headline: str
    figures: list[Figures]
    """The model's come first, and then those of any model that it is set against."""
    gaps: dict[str, Gap]
    """The first model's metrics less the second's. Beside the headline metric, p has Holm's correction."""
    notes: list[str]


def assess(rows: Rows, outputs: Sequence[Output], restrict: bool = False) -> Assessment:
    """Measure each output on all the rows, with the pipeline's own metrics, bootstrap and paired test."""
    parts, problems = align(rows, outputs, restrict)
    tasks = Tasks(part.task for part in parts)
    gold = np.hstack([part.gold for part in parts])
    units = bootstrap.units(rows.frame)
    meaningless = {f"mae_{name}" for part in parts for name in part.unscaled}
    headline = default_metric(tasks)
    figures = []
    tallied = []
    for i, output in enumerate(outputs):
        scores = _side_by_side(parts, i)
        tallied.append(tallies(tasks, gold, scores))
        found = {name: value for name, value in _estimates(tallied[i], units).items() if name not in meaningless}
        breakdowns = by_task(tasks, rows.frame, gold, scores)
        matched = {ours: theirs for part in parts for ours, theirs in part.matched[i].items()}
        figures.append(
            Figures(
                model=output.name,
                metrics={headline: found[headline]} | found,
                by_label=[_by_label(each, part) for each, part in zip(breakdowns, parts, strict=True)],
                confusion=breakdowns[0].confusions[0] if tasks[0].kind == "single" else None,
                matched=matched,
                unmatched=[name for name in Tasks(rows.tasks).targets if name not in matched],
            )
        )
    differences = gaps([tallied[1]], [tallied[0]], units) if len(outputs) > 1 else {}
    return Assessment(
        rows=len(gold),
        dropped=dict(+rows.dropped),
        kind=tasks[0].kind if len(tasks) == 1 else "mixed",
        headline=headline,
        figures=figures,
        gaps=_corrected({name: gap for name, gap in differences.items() if name not in meaningless}, headline),
        notes=[*rows.notes, *(note for part in parts for note in part.notes), *problems],
    )


def _side_by_side(parts: Sequence[Aligned], model: int) -> Scores:
    own = [part.scores[model] for part in parts]
    return Scores(np.hstack([scores.values for scores in own]), np.hstack([scores.chosen for scores in own]))


def _estimates(families: list[Tally], units: np.ndarray) -> dict[str, Estimate]:
    count = int(units.max()) + 1
    found = {}
    for tally, draws in zip(families, bootstrap.resample(families, units), strict=True):
        for name, value in tally.metrics().items():
            low, high = bootstrap.interval(draws[name]) if count > 1 else (np.nan, np.nan)
            ends = [low, high, float(value)]  # resampling pushes some figures one way, such as the calibration error
            if count < FEW_UNITS and name.endswith(_RATES):
                ends += wilson(float(value), count)
            elif count < FEW_UNITS and name.startswith("pearson"):
                ends += fisher(float(value), count)
            elif count == 1:
                ends = [np.nan]
            found[name] = Estimate(float(value), float(np.fmin.reduce(ends)), float(np.fmax.reduce(ends)))
    return found


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Return Wilson's 95% score interval for a rate among `count` units."""
    pull = _Z**2 / count
    centre = (rate + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def fisher(correlation: float, count: int) -> tuple[float, float]:
    """Return the 95% interval of a correlation by Fisher's transformation. Three units or fewer show nothing."""
    if np.isnan(correlation):
        return np.nan, np.nan
    if count <= 3:
        return -1.0, 1.0
    centre = np.arctanh(np.clip(correlation, -1 + 1e-12, 1 - 1e-12))
    reach = _Z / np.sqrt(count - 3)
    return float(np.tanh(centre - reach)), float(np.tanh(centre + reach))


def _by_label(breakdown: Breakdown, part: Aligned) -> ReportTable:
    table = breakdown.targets
    if not part.unscaled:
        return table
    error = table.columns.index("mae")
    rows = [[*row[:error], None, *row[error + 1 :]] if row[0] in part.unscaled else row for row in table.rows]
    return table.model_copy(update={"rows": rows})


def _corrected(differences: dict[str, Gap], headline: str) -> dict[str, Gap]:
    others = holm({name: gap.p for name, gap in differences.items() if name != headline and pd.notna(gap.p)})
    return {name: Gap(gap.change, gap.low, gap.high, others.get(name, gap.p)) for name, gap in differences.items()}
