"""Writing a table a chunk at a time, whole or not at all, so that text stays text."""

import csv
import datetime
import json
import math
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TextIO

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, copy_access
from emolib.tables.records import as_text
from emolib.tables.table import unique

Chunk = Sequence[Sequence[Any]]
"""One list of cells for each column."""
ArrowType = Any
"""A type of pyarrow's, or its name, such as "float64"."""

SHEET_ROWS, SHEET_COLUMNS, SHEET_CELL = 1_048_576, 16_384, 32_767
_FORMULA = re.compile(r"(?![-+]?[\d.,]*(?:\d[eE][-+]?\d+)?%?\Z)(?:[\t\r]|\s*[-=+@])")


@dataclass(frozen=True)
class Heading:
    names: list[str]
    types: Callable[[], list[ArrowType]] = list
    """Only Parquet asks, since finding out may take a pass over the input."""
    bom: bool = False
    """Whether a CSV file starts with the mark by which Excel knows UTF-8."""
    widths: tuple[int, ...] = ()
    read_only: bool = False
    """Whether a workbook asks to be saved elsewhere before it is edited."""


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS or path.is_dir():
        raise EmolibError(f"{path}: the output must be a file whose name ends in {', '.join(_WRITERS)}.")


def write_table(
    path: Path | None, heading: Heading, chunks: Iterable[Chunk], finished: Callable[[Path], None] | None = None
) -> int:
    """Write in the format that the name ends in; with no path, as CSV on standard output.

    `finished` is shown the whole file before that takes its name, and may still refuse it.
    Returns the number of cells that got an apostrophe, so that no spreadsheet runs them.
    """
    if path is None:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        return _print_delimited(sys.stdout, heading, chunks, ",")
    check_format(path)
    with atomic(path.resolve()) as partial_file:  # through a symbolic link, as a shell's > writes
        if path.is_file() and os.access(path, os.W_OK):  # a private file's rows are private from the first one on
            partial_file.touch()
            copy_access(path, partial_file)
        guarded = _WRITERS[path.suffix.lower()](partial_file, heading, chunks) or 0
        if finished:
            finished(partial_file)
    return guarded


def _print_delimited(file: TextIO, heading: Heading, chunks: Iterable[Chunk], delimiter: str) -> int:
    guarded = 0

    def escaped(cell: Any) -> Any:
        """An apostrophe goes before what a spreadsheet would run. A signed number is no formula."""
        nonlocal guarded
        if cell is None or type(cell) is float:
            return cell if cell == cell else None
        text = as_text(cell)
        if text[:1] in "=+-@\t\r\n " and _FORMULA.match(text):
            guarded += 1
            return f"'{text}"
        return text

    # The writer quotes a lone carriage return only while its own lines end in one.
    writer = csv.writer(SimpleNamespace(write=lambda line: file.write(line[:-2] + "\n")), delimiter=delimiter)
    writer.writerow(map(escaped, heading.names))
    for chunk in chunks:
        writer.writerows(zip(*(map(escaped, column) for column in chunk), strict=True))
        file.flush()
    return guarded


def _write_delimited(path: Path, heading: Heading, chunks: Iterable[Chunk], delimiter: str) -> int:
    with path.open("w", encoding="utf-8-sig" if heading.bom else "utf-8", newline="") as file:
        return _print_delimited(file, heading, chunks, delimiter)


def _write_json_lines(path: Path, heading: Heading, chunks: Iterable[Chunk]) -> None:
    names, encode = unique(heading.names), json.JSONEncoder(ensure_ascii=False, default=as_text).encode
    # Half of a cut emoji is written as the escape that it came as.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for chunk in chunks:
            finite = (map(_finite, column) for column in chunk)
            file.writelines(encode(dict(zip(names, row, strict=True))) + "\n" for row in zip(*finite, strict=True))


def _finite(cell: Any) -> Any:
    """JSON has no NaN and no infinity, at any depth."""
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else None
    if isinstance(cell, list | tuple):
        return [_finite(item) for item in cell]
    if isinstance(cell, dict):
        return {key: _finite(item) for key, item in cell.items()}
    return cell


def _write_parquet(path: Path, heading: Heading, chunks: Iterable[Chunk]) -> None:
    import pyarrow as pa  # it is an extra of emolib-predict
    import pyarrow.parquet as pq

    def array(cells: Sequence[Any], kind: pa.DataType) -> pa.Array:
        if kind == pa.string():
            return pa.array([None if cell is None or cell != cell else as_text(cell) for cell in cells], kind)
        return pa.array(cells, kind)

    schema = pa.schema(zip(unique(heading.names), heading.types(), strict=True))
    with pq.ParquetWriter(path, schema) as writer:
        for chunk in chunks:
            writer.write_table(pa.Table.from_arrays(list(map(array, chunk, schema.types)), schema=schema))


def _write_workbook(path: Path, heading: Heading, chunks: Iterable[Chunk]) -> None:
    import xlsxwriter

    rows = chain([heading.names], (row for chunk in chunks for row in zip(*chunk, strict=True)))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, path.open("wb") as file:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # the same rows give the same bytes
        formats = {datetime.datetime: "yyyy-mm-dd hh:mm:ss", datetime.date: "yyyy-mm-dd", datetime.time: "hh:mm:ss"}
        dates = {kind: book.add_format({"num_format": pattern}) for kind, pattern in formats.items()}
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(heading.widths):
            sheet.set_column(column, column, width)
        if heading.read_only:
            book.read_only_recommended()
        for number, row in enumerate(rows):
            if number >= SHEET_ROWS or len(row) > SHEET_COLUMNS:
                raise _too_much_for_a_sheet(f"{SHEET_ROWS - 1:,} rows and {SHEET_COLUMNS:,} columns")
            for column, cell in enumerate(row):
                _write_cell(sheet, number, column, cell, dates)
        book.close()


def _write_cell(sheet: Any, row: int, column: int, cell: Any, dates: dict[Any, Any]) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif (type(cell) is float and math.isfinite(cell)) or (type(cell) is int and abs(cell) < 10**15):
        sheet.write_number(row, column, cell)  # a spreadsheet would round a longer id
    elif type(cell) in dates and getattr(cell, "tzinfo", None) is None and getattr(cell, "year", 2000) > 1900:
        sheet.write_datetime(row, column, cell, dates[type(cell)])
    elif len(text := as_text(cell)) > SHEET_CELL:
        raise _too_much_for_a_sheet(f"{SHEET_CELL:,} characters in a cell, and row {row:,} has {len(text):,}")
    elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)


def _too_much_for_a_sheet(limit: str) -> EmolibError:
    return EmolibError(f"A spreadsheet holds at most {limit}. Write .csv, .jsonl or .parquet instead.")


_WRITERS: dict[str, Callable[[Path, Heading, Iterable[Chunk]], int | None]] = {
    ".csv": partial(_write_delimited, delimiter=","),
    ".tsv": partial(_write_delimited, delimiter="\t"),
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
    ".xlsx": _write_workbook,
}
