"""Numbers as people type them."""

import re
import unicodedata
from importlib.util import find_spec

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.tables.table import Column, Table

FLAGS = dict.fromkeys(("true", "t", "yes", "y", "x", "✓", "✔", "是"), 1.0) | dict.fromkeys(
    ("false", "f", "no", "n", "否"), 0.0
)
SHEET_ERROR = r"#(?:n/a|[a-z]+(?:/0)?[!?])"

_MISSING = re.compile(rf"|-+|\?|n/?a|nan|null|none|{SHEET_ERROR}")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?")
_GROUPED = r"[-+]?[1-9]\d{0,2},\d{3}"


def number(cell: str) -> float | None:
    """NaN for a missing value, and None for what is no number. A comma is a decimal comma; yes and no are 1 and 0."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip().removesuffix("%").strip().lower()
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    return np.nan if _MISSING.fullmatch(text) else FLAGS.get(text)


HAS_ARROW = bool(find_spec("pyarrow"))
"""It parses text many times faster, but it is an extra of emolib-predict."""


def plain_floats(cells: pd.Series) -> pd.Series:
    """Read numbers as a program writes them, with NaN for an empty cell. Any other cell raises ValueError."""
    return cells.where(cells != "").astype("float64[pyarrow]" if HAS_ARROW else float).astype(float)


def numbers(table: Table, column: Column) -> np.ndarray:
    """A column's values, NaN where there is none."""
    cells = table[column].str.strip()

    def refuse(cell: str, problem: str) -> EmolibError:
        line = cells.index[cells == cell][0]
        return EmolibError(f'{table.file.path}, line {line}: {cell[:40]!r} in the column "{cells.name}" {problem}')

    codes, distinct = pd.factorize(cells)
    values = [number(cell) for cell in distinct]
    if None in values:
        raise refuse(distinct[values.index(None)], "is not a number. Mend the cell, or empty it.")
    found = np.array(values, float)
    grouped = np.asarray(distinct.str.fullmatch(_GROUPED), bool)
    if grouped.any() and (np.abs(found[~grouped]) >= 100).any():
        raise refuse(distinct[grouped][0], "may have a decimal comma or a thousands comma. Write it without a comma.")
    return found[codes]
