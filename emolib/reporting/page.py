"""The report: one HTML file, with no script and nothing to load."""

import io
from collections.abc import Sequence
from typing import Any

from ruamel.yaml import YAML

from emolib.base.report_table import ReportTable
from emolib.evaluation.details import Evaluation
from emolib.reporting import charts, shading, tables
from emolib.reporting.comparison import FLOOR, Comparison, every_quote
from emolib.reporting.svg import Axis
from emolib.reporting.templating import fill
from emolib.sources.card import Source
from emolib.stage_table import SECTIONS
from emolib.studies.entries import sources_of


def render(evaluations: Sequence[Evaluation]) -> str:
    quotes = every_quote()
    corpora: dict[str, list[Comparison]] = {}
    for evaluation in evaluations:
        corpora.setdefault(evaluation.record.corpus, []).append(Comparison.of(evaluation, evaluations, quotes))
    for group in corpora.values():
        group.sort(key=lambda comparison: comparison.result.record.method == FLOOR)
    comparisons = [comparison for group in corpora.values() for comparison in group]
    return fill(
        "report.html",
        corpora=corpora,
        comparisons=comparisons,
        notices=list(dict.fromkeys(e.meta.notice for e in evaluations if e.meta.notice)),
        means=tables.mean_tables(quotes, comparisons),
        sources=list(dict.fromkeys(source for evaluation in evaluations for source in _sources(evaluation))),
        tables=tables,
        charts=charts,
        shading=shading,
        gauge_axis=_gauge_axis,
        counts=_counts,
        as_yaml=_as_yaml,
    )


def _sources(evaluation: Evaluation) -> list[Source]:
    record = evaluation.record
    return sources_of({section: {} for section in SECTIONS} | record.params, "experiments", record.experiment)


def _gauge_axis(table: tables.ResultsTable) -> Axis | None:
    """Return one scale, in percent, for the first figure of every row and all that is drawn beside it."""
    values = [
        value
        for row in table.rows
        for value in (row.lead.value, row.floor, *(row.lead.interval or ()), *dict(row.lead.quoted).values())
        if value is not None
    ]
    return Axis.over(values, 0, 100) if len(values) > 1 else None


def _counts(title: str, noun: str, counts: dict[str, int]) -> ReportTable:
    return ReportTable(title=title, columns=[noun, "rows"], rows=[list(pair) for pair in counts.items()], show="bars")


def _as_yaml(values: dict[str, Any]) -> str:
    yaml = YAML(typ="safe")
    text = io.StringIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(values, text)
    return text.getvalue()
