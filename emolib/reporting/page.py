"""The report: one HTML file, with no script and nothing to load."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ruamel.yaml import YAML

from emolib.base.report_table import ReportTable
from emolib.evaluation.breakdown import NOTHING
from emolib.evaluation.details import Evaluation
from emolib.reporting import advice, charts, citations, findings, rows, shading, tables
from emolib.reporting.about import about
from emolib.reporting.comparison import FLOOR, Comparison, every_quote
from emolib.reporting.formatting import METRICS
from emolib.reporting.ranking import Ranking, ReadRows
from emolib.reporting.svg import Axis
from emolib.reporting.templating import fill


@dataclass(frozen=True)
class Section:
    """A corpus's part of the report."""

    corpus: str
    comparisons: list[Comparison]
    rankings: list[Ranking]
    subject: Evaluation
    """The data and the errors are described from this experiment: the best saved model, where there is one."""
    problems: list[str]

    @classmethod
    def of(cls, evaluations: Sequence[Evaluation], comparisons: Sequence[Comparison], read_rows: ReadRows) -> "Section":
        corpus = evaluations[0].record.corpus
        own = [comparison for comparison in comparisons if comparison.result.record.corpus == corpus]
        own.sort(key=lambda comparison: comparison.result.record.method == FLOOR)
        rankings = Ranking.every(evaluations, read_rows)
        subject = rankings[0].best_saved.evaluation if rankings else evaluations[0]
        return cls(corpus, own, rankings, subject, findings.data_problems(subject))


def render(evaluations: Sequence[Evaluation], read_rows: ReadRows = lambda name: None) -> str:
    """Return the page. Without `read_rows`, no model is tested against the floor."""
    quotes = every_quote()
    comparisons = [Comparison.of(evaluation, evaluations, quotes) for evaluation in evaluations]
    corpora: dict[str, list[Evaluation]] = {}
    for evaluation in evaluations:
        corpora.setdefault(evaluation.record.corpus, []).append(evaluation)
    return fill(
        "report.html",
        sections=[Section.of(group, comparisons, read_rows) for group in corpora.values()],
        experiments=len(evaluations),
        notices=list(dict.fromkeys(e.meta.notice for e in evaluations if e.meta.notice)),
        means=tables.mean_tables(quotes, comparisons),
        credits=citations.credits(evaluations),
        about=cache(about),
        advice=advice,
        charts=charts,
        citations=citations,
        findings=findings,
        rows=rows,
        shading=shading,
        tables=tables,
        meanings=METRICS,
        nothing=NOTHING,
        gauge_axis=_gauge_axis,
        counts=_counts,
        as_yaml=_as_yaml,
    )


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
