"""A table with named columns: a row at a time, or whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.tables.archives import check_size
from emolib.tables.formats import open_records
from emolib.tables.header import extent, locate
from emolib.tables.nested import with_dotted_columns
from emolib.tables.records import Layout, Records, as_text

Column = str | int
"""A column's name, or its number from 1."""

_HEAD = 300
_BLOCK = 20_000


class Row(NamedTuple):
    line: int
    cells: list[Any]
    """One for each column, with the types that the file gave them."""
    surplus: int = 0
    """The cells that a ragged row had too many, which are joined to its last one; negative for too few."""


@dataclass(frozen=True)
class TableFile:
    path: Path
    records: Records
    header: list[str]
    """As the file has it, where names may be blank or repeated; without one, the columns' numbers."""
    layout: Layout
    start: int = 0
    """The records before the first row."""
    above: Counter[str] = field(default_factory=Counter)
    """The lines above the table, by reason."""
    trimmed: frozenset[int] = frozenset()
    """Numbers of cells so common that the file's writer must leave out empty ones at the end of a row."""
    fields: dict[str, str] = field(default_factory=dict)
    """The dotted columns that `Table.expanded` added after the file's own, each with the column that holds it."""

    @property
    def columns(self) -> list[str]:
        own = unique(" ".join(name.split()) or str(number) for number, name in enumerate(self.header, 1))
        return [*own, *self.fields]

    def column(self, wanted: Column, option: str = "") -> str:
        """The name of the column that a user means. `option` is how they named it."""
        columns = self.columns
        key = str(wanted).strip()
        if isinstance(wanted, str):
            found = [i for i, name in enumerate(self.header) if name.strip() == key]
            found = found or [i for i, name in enumerate(columns) if name.casefold() == key.casefold()]
            if len(found) > 1:
                numbers = " and ".join(str(i + 1) for i in found)
                raise EmolibError(
                    f'{self.path}: columns {numbers} are both named "{key}". Rename one, or choose by number'
                    + (f": {option} {found[0] + 1}." if option else ".")
                )
            if found:
                return columns[found[0]]
        if key.isdecimal() and 1 <= int(key) <= len(columns):
            return columns[int(key) - 1]
        near = get_close_matches(key, columns, 1)
        advice = f" Try {option} {near[0]}." if near and option else ""
        raise EmolibError(f'{self.path}: no column is named "{key}". The columns are {listing(columns, 50)}.{advice}')

    def unambiguous(self, column: str, option: str) -> str:
        """A column that was guessed, unless another has the same name."""
        written = dict(zip(self.columns, self.header, strict=False))
        return self.column(written.get(column, "").strip() or column, option)

    def rows(self) -> Iterator[Row]:
        """In order. A blank line has no cells, unless the table has only one column."""
        width = len(self.header)
        for line, cells in islice(self.records.read(), self.start, None):
            if len(cells) == width:
                yield Row(line, cells)
            elif not (used := extent(cells)):
                yield Row(line, [""] * width if len(cells) > 1 else [])
            elif used > width:
                last = (self.layout.delimiter or "").join(cells[width - 1 :])
                yield Row(line, [*cells[: width - 1], last], used - width)
            else:
                lacking = 0 if len(cells) in self.trimmed else min(0, len(cells) - width)
                yield Row(line, (cells + [""] * width)[:width], lacking)

    def read(self, limit: int | None = None) -> Table:
        """The first `limit` rows, or all, as text."""
        skipped = self.above.copy()
        ragged = []

        def whole() -> Iterator[tuple[int, list[str]]]:
            for line, cells, surplus in islice(self.rows(), limit):
                cells = cells if self.layout.delimiter is not None else list(map(as_text, cells))
                if not any(map(str.strip, cells)):
                    skipped["empty"] += 1
                elif surplus:
                    ragged.append(line)
                elif self.layout.header and cells == self.header:
                    skipped["repeated header"] += 1
                else:
                    yield line, cells

        own = replace(self, fields={})
        rows = whole()
        blocks: list[pd.DataFrame] = []
        while (block := dict(islice(rows, _BLOCK))) or not blocks:
            blocks.append(pd.DataFrame(list(block.values()), pd.Index(block, "int64"), own.columns, "str"))
        return Table(own, pd.concat(blocks), skipped + Counter(ragged=len(ragged)), ragged).expanded()


@dataclass(frozen=True)
class Table:
    file: TableFile
    frame: pd.DataFrame
    """Strings, never missing values, indexed by line (in a workbook or Parquet file, by row)."""
    skipped: Counter[str] = field(default_factory=Counter)
    """The lines that are neither the header nor in `frame`, by reason."""
    ragged: list[int] = field(default_factory=list)
    """The lines of the skipped rows that have too many or too few cells."""

    def __getitem__(self, column: Column) -> pd.Series:
        return self.frame[self.file.column(column)]

    def expanded(self) -> Table:
        """Return the table with a dotted column, such as `data.text`, for each field of the objects in its cells."""
        frame, fields = with_dotted_columns(self.frame)
        return replace(self, file=replace(self.file, fields=self.file.fields | fields), frame=frame)

    @property
    def notes(self) -> list[str]:
        """What the user should be told."""
        ragged = (
            f"{self.file.path.name}: left out for not having {len(self.file.header)} cells: line "
            f"{listing(self.ragged)}. A text that holds the delimiter or a line break needs quotation marks round it."
        )
        return [*self.file.records.notes, *([ragged] if self.ragged else [])]


def open_table(source: Path | pd.DataFrame, layout: Layout | None = None, several_columns: bool = False) -> TableFile:
    """Work out a table's layout and columns, without holding its rows. `layout` may be a reader's options.

    With `several_columns`, a .txt file is known not to have a text a line.
    """
    layout = Layout(**(layout or Layout()).model_dump(include=set(Layout.model_fields)))
    records = open_records(source, layout, several_columns)
    path = source if isinstance(source, Path) else Path("DataFrame")
    if records.names:
        return TableFile(path, records, list(map(as_text, records.names)), records.layout)
    head = [list(map(as_text, record.cells)) for record in islice(records.read(), _HEAD)]
    if not any(map(extent, head)):
        raise EmolibError(f"{path} is empty.")
    start, has_header = locate(head, records.layout.header)
    widths = Counter(len(row) for row in head[start:] if extent(row))
    usual = widths.most_common(1)[0][0]
    few = min(5, widths[usual] - 1)
    common = frozenset(width for width, rows in widths.items() if width > 1 and rows > max(few, widths.total() / 5))
    header = head[start] if has_header else [str(number) for number in range(1, usual + 1)]
    if has_header and records.layout.sheet is None:
        header = header[: max(extent(header), usual)]
    found = records.layout.model_copy(update={"header": has_header})
    above = Counter("title" if extent(row) else "empty" for row in head[:start])
    return TableFile(path, records, header, found, start + has_header, above, common)


def read_table(path: Path, layout: Layout | None = None) -> Table:
    """Read a whole table, as strings."""
    check_size(path, path.stat().st_size)
    return open_table(path, layout).read()


def unique(names: Iterable[str]) -> list[str]:
    """A name that is taken gets `_2`, `_3` and so on."""
    found: dict[str, None] = {}
    for name in names:
        numbered = chain([name], (f"{name}_{number}" for number in count(2)))
        found[next(free for free in numbered if free not in found)] = None
    return list(found)


def listing(items: Sequence[object], most: int = 20) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
