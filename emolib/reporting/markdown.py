"""Results tables and report tables as Markdown."""

import re
from collections.abc import Iterable, Sequence

from emolib.base.report_table import ReportTable
from emolib.reporting.formatting import number
from emolib.reporting.tables import Figure, ResultsRow, ResultsTable

_MARKUP = re.compile(r"[\\`*\[\]|~&$]|<(?! )|(?<![^\W_])_|_(?![^\W_])")
"""An underscore within a word, and a `<` before a space, are plain text already."""


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def grid(columns: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """Return a table of cells that are Markdown already. Columns after the first `text_columns` hold numbers."""
    rule = ["---" if i < text_columns else "--:" for i in range(len(columns))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (list(map(escape, columns)), rule, *rows))


def results(table: ResultsTable) -> str:
    rows = ([_name(row), *map(cell_text, row.cells)] for row in table.rows)
    notes = (f"<sup>{mark}</sup> {escape(text)}" for mark, text in table.footnotes)
    return blocks(grid(table.columns, rows), escape(table.note), *notes)


def report_table(item: ReportTable) -> str:
    rows = ([escape(number(cell)) for cell in row] for row in item.rows)
    return blocks(f"**{escape(item.title)}**", grid(item.columns, rows), escape(item.note))


def _name(row: ResultsRow) -> str:
    return escape(row.name) + (f" ({row.tag})" if row.tag else "")


def cell_text(cell: Figure | str) -> str:
    """Write a figure with its interval, or failing that its deviation, and with what others quote for it."""
    if isinstance(cell, str):
        return escape(cell)
    ours = "" if cell.value is None and cell.quoted else number(cell.value)
    spread = "" if cell.deviation is None else f"± {number(cell.deviation)}"
    if cell.interval:
        spread = "<sub>{}–{}</sub>".format(*map(number, cell.interval))
    quoted = (f"*{number(value)}*" + (mark and f"<sup>{mark}</sup>") for mark, value in cell.quoted)
    beside = (f"({each})" if ours else each for each in quoted)
    return " ".join(filter(None, [f"**{ours}**" if cell.best else ours, spread, *beside]))
