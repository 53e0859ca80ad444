"""Opening a file in whichever format it has."""

import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from emolib.base.errors import EmolibError
from emolib.tables.decoding import describe_guess, guess_encoding, read_lines
from emolib.tables.delimited import open_delimited
from emolib.tables.records import Layout, Record, Records

MAX_BYTES = 2 * 10**9
"""Of a file that is read whole: one to train on, or a workbook once unpacked."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_records(path: Path, layout: Layout) -> Records:
    """The content decides, since a file's name often lies."""
    if path.is_dir():
        raise EmolibError(f"{path} is a folder. Name a CSV, TSV, JSON Lines, Parquet or xlsx file.")
    with path.open("rb") as file:
        magic = file.read(4)
    if magic in _WORKBOOKS:
        return _open_workbook(path, layout)
    if magic == b"PAR1":
        return _open_parquet(path)
    encoding = layout.encoding or guess_encoding(path)
    text = Layout(encoding=encoding, delimiter=layout.delimiter, header=layout.header)
    first = next(filter(None, map(str.strip, read_lines(path, encoding))), "")
    is_json = re.match(r'\{\s*"[^"]*"\s*:|\[\s*(\{|$)', first) or path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    records = _open_json(path, encoding, first.startswith("[")) if is_json else open_delimited(path, text)
    return replace(records, notes=() if layout.encoding else describe_guess(path, encoding))


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise EmolibError(
            f"{path} holds {size / 1e9:.1f} GB, and the limit is {MAX_BYTES / 1e9:g} GB. Use a part of it."
        )


def _open_workbook(path: Path, layout: Layout) -> Records:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(path, sum(member.file_size for member in archive.infolist()))
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheet = _sheet(path, book, layout.sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise EmolibError(f"{path}: this workbook cannot be read ({error}). Save it again as xlsx or CSV.") from None

    def read() -> Iterator[Record]:
        for number, row in enumerate(sheet.iter_rows() if sheet.height else (), 1):
            yield Record(number, [_whole(cell) for cell in row])

    return Records(read, Layout(sheet=sheet.name, header=layout.header))


def _whole(cell: Any) -> Any:
    """A workbook stores every number as a float, and calamine gives an empty cell as text."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return None if cell == "" else cell


def _sheet(path: Path, book: CalamineWorkbook, wanted: str | int | None) -> CalamineSheet:
    names, load = book.sheet_names, partial(book.get_sheet_by_name, load_merged_cells=False)
    if wanted is None:
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        filled = {name: sheet for name in shown if (sheet := load(name)).height}
        if len(filled) > 1:
            raise EmolibError(f"{path}: several sheets are filled: {', '.join(filled)}. Choose one with --sheet.")
        return next(iter(filled.values())) if filled else load(names[0])
    known = {str(number): name for number, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
    if str(wanted).casefold() not in known:
        raise EmolibError(f"{path}: no sheet is named {wanted!r}. The sheets are {', '.join(names)}.")
    return load(known[str(wanted).casefold()])


def _open_parquet(path: Path) -> Records:
    def damaged(error: Exception) -> EmolibError:
        return EmolibError(f"{path}: this Parquet file is damaged or incomplete ({error}). Write it again.")

    def read() -> Iterator[Record]:
        try:
            with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
                batches = file.iter_batches(2000, use_threads=False)
                rows = (row for batch in batches for row in zip(*(c.to_pylist() for c in batch.columns), strict=True))
                yield from (Record(number, list(row)) for number, row in enumerate(rows, 1))
        except pa.ArrowException as error:
            raise damaged(error) from None

    try:
        schema = pq.read_schema(path)
    except pa.ArrowException as error:
        raise damaged(error) from None
    return Records(read, Layout(), schema.names, schema)


def _open_json(path: Path, encoding: str, is_array: bool) -> Records:
    def objects() -> Iterator[tuple[int, dict[str, Any] | None]]:
        """None for a blank line."""
        lines, number = read_lines(path, encoding), 1
        try:
            for number, item in enumerate(json.loads("".join(lines)) if is_array else lines, 1):
                value = item if is_array else json.loads(item.strip() or "null")
                if not isinstance(value, dict | None):
                    raise EmolibError(f'{path}, line {number}: expected an object, such as {{"text": "..."}}.')
                yield number, value
        except json.JSONDecodeError as error:
            line = error.lineno if is_array else number
            raise EmolibError(f"{path}, line {line}: this is not JSON ({error.msg}). Mend the line.") from None

    def read() -> Iterator[Record]:
        return (Record(number, [] if value is None else list(map(value.get, names))) for number, value in objects())

    names = list(dict.fromkeys(key for _, value in objects() for key in value or ()))
    return Records(read, Layout(encoding=encoding), names)
