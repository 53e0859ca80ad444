"""What `emolib evaluate` and `Model.evaluate` give back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.evaluation.bootstrap import Estimate
from emolib.evaluation.labelled.assessment import Assessment, Figures
from emolib.evaluation.paired import ALPHA, Gap
from emolib.evaluation.summary import rounded
from emolib.metrics import direction
from emolib.reporting.analysis.document import Document, Grid
from emolib.reporting.formatting import MISSING, counted, number, p_value, titled

_WIDEST_CONFUSION = 12


@dataclass(frozen=True, repr=False)
class EvaluationResult:
    """A model's figures on a labelled table. It prints as text, and a notebook shows it as tables.

    Example:
        >>> result = model.evaluate(frame)
        >>> value, low, high = result.metrics["macro_f1"]
        >>> result.by_label.loc["joy", "recall"]
    """

    source: str
    assessment: Assessment

    @property
    def rows(self) -> int:
        """This many rows were scored."""
        return self.assessment.rows

    @property
    def metrics(self) -> dict[str, Estimate]:
        """Each metric has a `value`, and the `low` and `high` end of its 95% interval. The headline one is first."""
        return self.assessment.figures[0].metrics

    @property
    def by_label(self) -> pd.DataFrame:
        """The table has a row for each label or score."""
        return pd.DataFrame.from_dict(_by_label(self.assessment.figures[0]), orient="index").rename_axis("label")

    @property
    def unmatched(self) -> list[str]:
        """The model has no counterpart of these labels of the table."""
        return self.assessment.figures[0].unmatched

    @property
    def differences(self) -> dict[str, Gap]:
        """With `against`, each metric has this model's `change` over the other, with its `low`, `high` and `p`."""
        return self.assessment.gaps

    def to_dict(self) -> dict[str, Any]:
        """Return what `emolib evaluate --json` prints. An undefined figure is None."""
        found = self.assessment
        first, *others = found.figures
        values = {"rows": found.rows, "dropped": found.dropped, "kind": found.kind, "headline": found.headline}
        values |= _as_dict(first)
        if others:
            gaps = {name: _gap_as_dict(gap) for name, gap in found.gaps.items()}
            values["against"] = _as_dict(others[0]) | {"differences": gaps}
        return values | {"notes": found.notes}

    def to_markdown(self) -> str:
        """Return the tables and their notes as Markdown."""
        return self._document().as_markdown()

    def to_latex(self) -> str:
        """Return the tables as LaTeX, for the package booktabs."""
        return self._document().as_latex()

    def __repr__(self) -> str:
        return self._document().as_text()

    def _repr_html_(self) -> str:
        return self._document().as_html()

    def _document(self) -> Document:
        found = self.assessment
        first = found.figures[0]
        headline = first.metrics[found.headline]
        lead = [
            f"{first.model} on {counted(found.rows, 'row')} of {self.source}: {titled(found.headline)} "
            f"{_figure(headline.value)} (95% interval {_span(headline.low, headline.high)})."
        ]
        notes = list(found.notes)
        if found.dropped:
            notes.append(f"Rows not scored: {', '.join(f'{n:,} ({reason})' for reason, n in found.dropped.items())}.")
        grids = [_comparison(found) if found.gaps else _metrics(first)]
        if found.gaps:
            lead.append(_verdict(found))
            notes.append("The test is a paired bootstrap. Each p but the first is corrected for the number of metrics.")
        grids += [_grid(table, figures.model) for figures in found.figures for table in figures.by_label]
        if first.confusion and not found.gaps and len(first.confusion.rows) <= _WIDEST_CONFUSION:
            grids.append(_grid(first.confusion, first.model))
        return Document("Evaluation", lead, grids, notes)


def _metrics(figures: Figures) -> Grid:
    rows = [[titled(name), _figure(value), _span(low, high)] for name, (value, low, high) in figures.metrics.items()]
    return Grid(f"Metrics: {figures.model}", ["metric", "value", "95% interval"], rows)


def _comparison(found: Assessment) -> Grid:
    ours, theirs = found.figures
    rows = []
    for name in ours.metrics:
        gap = found.gaps[name]
        both = (ours.metrics[name], theirs.metrics[name])
        cells = [f"{_figure(value)} ({_span(low, high)})" for value, low, high in both]
        change = f"{gap.change:+z.3f}" if np.isfinite(gap.change) else MISSING
        rows.append([titled(name), *cells, f"{change} ({_span(gap.low, gap.high)})", p_value(rounded(gap.p))])
    return Grid("Metrics, with 95% intervals", ["metric", ours.model, theirs.model, "difference", "p"], rows)


def _verdict(found: Assessment) -> str:
    ours, theirs = found.figures
    gap = found.gaps[found.headline]
    other = f"{theirs.model} has {_figure(theirs.metrics[found.headline].value)}"
    if np.isnan(gap.p):
        return f"{other}. The two cannot be compared on these rows."
    p = "p < 0.001" if gap.p < 0.001 else f"p = {gap.p:.3f}"
    if gap.p >= ALPHA:
        return f"{other}. The difference may be noise ({p})."
    better = ours if direction(found.headline) * gap.change > 0 else theirs
    return f"{other}. {better.model} is better, by {abs(gap.change):.3f} ({p})."


def _grid(table: ReportTable, model: str) -> Grid:
    columns = table.columns if table.show == "heatmap" else list(map(titled, table.columns))
    return Grid(f"{table.title}: {model}", columns, [list(map(number, row)) for row in table.rows])


def _figure(value: float) -> str:
    return number(float(value) if np.isfinite(value) else None)


def _span(low: float, high: float) -> str:
    return f"{_figure(low)} to {_figure(high)}" if np.isfinite(low) else MISSING


def _by_label(figures: Figures) -> dict[Any, dict[str, Any]]:
    return {
        name: {column.replace(" ", "_"): cell for column, cell in zip(table.columns[1:], cells, strict=True)}
        for table in figures.by_label
        for name, *cells in table.rows
    }


def _as_dict(figures: Figures) -> dict[str, Any]:
    metrics = {name: dict(zip(Estimate._fields, map(rounded, e), strict=True)) for name, e in figures.metrics.items()}
    values = {"model": figures.model, "metrics": metrics, "labels": _by_label(figures)}
    if table := figures.confusion:
        predicted = table.columns[1:]
        values["confusion"] = {str(name): dict(zip(predicted, cells, strict=True)) for name, *cells in table.rows}
    return values | {"matched": figures.matched, "unmatched": figures.unmatched}


def _gap_as_dict(gap: Gap) -> dict[str, float | None]:
    p = float(gap.p) if np.isfinite(gap.p) else None
    return {"value": rounded(gap.change), "low": rounded(gap.low), "high": rounded(gap.high), "p": p}
