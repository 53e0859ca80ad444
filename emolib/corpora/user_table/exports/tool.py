"""What each tool's module provides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import pandas as pd

from emolib.tables import Table, TableFile
from emolib.tables.nested import parse_cell
from emolib.tables.records import as_text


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


def objects(value: Any) -> list[dict[str, Any]]:
    """Return the objects in a list, or in a cell that spells one."""
    items = parse_cell(value) if isinstance(value, str) else value
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def first_rows(file: TableFile) -> list[list[str]]:
    """Return a file's first rows, with its header. A format that names its columns has none to look at."""
    return [] if file.records.names else [list(map(as_text, row.cells)) for row in islice(file.records.read(), 10)]


def with_header(file: TableFile, header: list[str], start: int, rows: int) -> TableFile:
    """Return the file under a header that takes several rows, from the row `start` on."""
    layout = file.layout.model_copy(update={"header": True})
    above = Counter({"title": start, "further header": rows - 1})
    return replace(file, header=header, layout=layout, start=start + rows, above=above)


def joined(table: Table, rater: str) -> Table:
    """Make one row of the labels that a rater gave a text in several rows."""
    frame = table.frame
    several = frame.groupby(["text", rater])["label"].transform("nunique") > 1
    lists = frame[several].groupby(["text", rater])["label"].transform(lambda cells: as_text(sorted(set(cells))))
    labels = frame["label"].to_numpy(copy=True)  # by place, since several rows may come from one line
    labels[several] = lists
    table = replace(table, frame=frame.assign(label=labels))
    return without(table, several & frame.duplicated(["text", rater]), "joined to the text's first row")


def with_frame(table: Table, frame: pd.DataFrame) -> Table:
    """Return a table of other cells or columns that came from the same file."""
    file = replace(table.file, header=list(frame.columns), fields={})
    return replace(table, file=file, frame=frame.astype("str").fillna(""))
