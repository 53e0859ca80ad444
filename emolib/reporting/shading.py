"""How long each bar and how dark each cell of a report table is."""

import numpy as np

from emolib.base.report_table import ReportTable

MOST = 30
"""The rows and columns of a heat map that fit a page."""


def strengths(table: ReportTable) -> list[list[float]]:
    """Return a strength from -1 to 1 for each cell after a row's name.

    A bar is measured against its column's longest. In a heat map a count is a share of its row, as befits a confusion
    matrix, and any other number is measured against the largest of all.
    """
    values = _numbers(table)
    size = np.abs(values)
    if table.show != "heatmap":
        whole = size.max(0, initial=0)
    elif any(isinstance(cell, float) for row in table.rows for cell in row[1:]):
        whole = size.max(initial=0)
    else:
        whole = size.sum(1, keepdims=True)
    return (values / np.where(whole > 0, whole, 1)).round(2).tolist()


def fitted(table: ReportTable) -> ReportTable:
    """Return a square heat map of very many labels, cut down to those with the largest rows."""
    if table.show != "heatmap" or not MOST < len(table.rows) == len(table.columns) - 1:
        return table
    kept = np.sort(np.argsort(-np.abs(_numbers(table)).sum(1), kind="stable")[:MOST])
    columns = [0, *(kept + 1)]
    return table.model_copy(
        update={
            "columns": [table.columns[j] for j in columns],
            "rows": [[table.rows[i][j] for j in columns] for i in kept],
            "note": f"{table.note} The {MOST} largest of {len(table.rows):,} rows.".strip(),
        }
    )


def _numbers(table: ReportTable) -> np.ndarray:
    cells = [[cell if isinstance(cell, int | float) else 0 for cell in row[1:]] for row in table.rows]
    return np.array(cells, float).reshape(len(cells), len(table.columns) - 1)
