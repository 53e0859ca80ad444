"""What the report says in words about a corpus's data, and about a model's errors."""

from collections.abc import Iterator

from emolib.evaluation.breakdown import NOTHING, Breakdown, Confused, most_confused
from emolib.evaluation.details import Evaluation
from emolib.reporting.formatting import counted
from emolib.tables.table import listing

FEW_TEST_ROWS = 10
"""With fewer, one row moves a label's recall by more than ten points."""
LOW_AGREEMENT = 0.667
"""Krippendorff draws no conclusion from ratings whose alpha is lower."""


def data_problems(evaluation: Evaluation) -> list[str]:
    """Return a sentence for each thing about the data that should temper trust in a score, the gravest first."""
    return [*_leaks(evaluation), *_few_test_rows(evaluation), *_noise(evaluation)]


def confused(breakdown: Breakdown) -> list[Confused]:
    """Return the labels that are most often taken for others. An older evaluation has no examples of them."""
    if breakdown.kind == "regression":
        return []
    return list(breakdown.confused) or most_confused(breakdown.confusions[0])


def share_of_label(breakdown: Breakdown, pair: Confused) -> float | None:
    """Return what share of the true label's test rows a confusion is."""
    if pair.true == NOTHING:
        return None
    table = breakdown.targets if breakdown.kind == "multi" else breakdown.confusions[0]
    _, *cells = next(row for row in table.rows if row[0] == pair.true)
    counts = [cell for cell in cells if isinstance(cell, int)]
    return pair.rows / (counts[0] if breakdown.kind == "multi" else sum(counts))


def _leaks(evaluation: Evaluation) -> Iterator[str]:
    audit = evaluation.audit
    for where, rows in audit.overlap.items():
        first, _, second = where.partition(" in ")
        if rows and second:
            yield f"{_have(rows, f'{first} row')} a copy among the {second} rows, which may flatter a score."
        elif rows:
            yield f"{_have(rows, 'row')} a copy {where}, which may flatter a score."
    if audit.similar:
        yield f"{_have(audit.similar, 'test row')} nearly the same words as a training row."


def _few_test_rows(evaluation: Evaluation) -> Iterator[str]:
    counts = [(row[1], row[0]) for breakdown in evaluation.breakdowns for row in breakdown.targets.rows]
    few = sorted((rows, str(name)) for rows, name in counts if isinstance(rows, int) and rows < FEW_TEST_ROWS)
    if len(few) == 1:
        rows, name = few[0]
        how_many = f"only {counted(rows, 'test row')}" if rows else "no test rows"
        yield f"“{name}” has {how_many}, so its figures say little, and they sway any mean over labels."
    elif few:
        named = listing([f"“{name}” ({rows})" for rows, name in few], 8)
        yield (
            f"{len(few):,} labels have fewer than {FEW_TEST_ROWS} test rows: {named}. "
            "Their figures say little, and they sway any mean over labels."
        )


def _noise(evaluation: Evaluation) -> Iterator[str]:
    audit = evaluation.audit
    if audit.conflicts:
        yield f"{_have(audit.conflicts, 'text')} different labels in different rows."
    if audit.agreement and audit.agreement.alpha is not None and audit.agreement.alpha < LOW_AGREEMENT:
        yield f"The raters often disagree: Krippendorff's alpha is {audit.agreement.alpha:z.2f}."
    if repeats := audit.duplicates + audit.near_copies:
        yield f"{_have(repeats, 'row')} the text of another row, or a near copy of it."
    if dropped := sum(audit.dropped.values()):
        reasons = sorted(audit.dropped.items(), key=lambda reason: -reason[1])
        named = listing([f"{reason} ({rows:,})" if rows < dropped else reason for reason, rows in reasons if rows], 4)
        yield f"{counted(dropped, 'row was', 'rows were')} dropped: {named}."


def _have(count: int, noun: str) -> str:
    return counted(count, f"{noun} has", f"{noun}s have")
