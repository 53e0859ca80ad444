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
from emolib.evaluation.small_samples import no_surer
from emolib.metrics import Scores, Tally, default_metric, tallies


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
    units = bootstrap.text_units(rows.frame)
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
            found[name] = no_surer(name, Estimate(float(value), low, high), count)
    return found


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
