"""What each tool's module provides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from emolib.tables import Table, TableFile


@dataclass(frozen=True)
class Export:
    """A tool's file as a plain table, without the rows that the tool marks as unfit."""

    table: Table
    texts: Sequence[str] = ()
    """The text is one of these columns. If there are none, it may be any."""
    answers: Sequence[str] = ()
    """The labels are among these columns. If there are none, they may be any."""
    only_answers: bool = False
    """Whether `answers` are annotators' work and nothing else, so that a lone one needs no name that says so."""
    rater: str | None = None
    question: str | None = None
    """Why the user has to name the label column."""


@dataclass(frozen=True)
class Tool:
    name: str
    recognises: Callable[[Table], bool]
    """It is given the first rows."""
    read: Callable[[Table], Export]
    reopen: Callable[[TableFile], TableFile] = lambda file: file
    """This mends the header or the columns, where the tool's layout is not that of a table."""


def has(table: Table, *columns: str) -> bool:
    return set(columns) <= set(table.frame)


def under(table: Table, prefix: str) -> list[str]:
    return [name for name in table.frame if name.startswith(prefix)]


def respelled(table: Table, *fields: str) -> Table:
    """Give columns the tool's spelling where another program has changed it. A field that ends in a dot is a prefix."""
    columns = table.frame.columns
    for field in fields:
        pattern = r"[ _.]?".join(re.findall(r"[A-Z]*[a-z]+", field)) + ("[ _.]" if field.endswith(".") else "$")
        columns = columns.str.replace(f"(?i)^{pattern}", field, regex=True)
    if columns.equals(table.frame.columns) or not columns.is_unique:
        return table
    return with_frame(table, table.frame.set_axis(columns, axis=1))


def without(table: Table, unwanted: pd.Series, reason: str) -> Table:
    """Leave rows out, and count them under a reason."""
    return replace(table, frame=table.frame[~unwanted], skipped=table.skipped + Counter({reason: int(unwanted.sum())}))


def with_frame(table: Table, frame: pd.DataFrame) -> Table:
    """Return a table of other cells or columns that came from the same file."""
    file = replace(table.file, header=list(frame.columns), fields={})
    return replace(table, file=file, frame=frame.astype("str").fillna(""))
