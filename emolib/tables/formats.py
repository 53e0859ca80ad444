"""Opening a file in whichever format it has."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from emolib.base.errors import EmolibError
from emolib.tables.archives import Stream, unpack
from emolib.tables.decoding import describe_guess, detect_encoding, read_lines
from emolib.tables.delimited import open_delimited
from emolib.tables.nested import open_json
from emolib.tables.records import Layout, Record, Records, as_text

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_records(source: Path | pd.DataFrame, layout: Layout, several_columns: bool) -> Records:
    """The content decides, since a file's name often lies."""
    if isinstance(source, pd.DataFrame):
        rows = partial(source.itertuples, index=False, name=None)
        names = [as_text(name) for name in source.columns]
        return Records(lambda: (Record(number, list(row)) for number, row in enumerate(rows(), 1)), Layout(), names)
    stream = unpack(source)
    if stream.head(4) in _WORKBOOKS:
        return _open_workbook(stream, layout)
    if stream.head(4) == b"PAR1":
        return _open_parquet(stream)
    encoding = layout.encoding or detect_encoding(stream)
    first = next(filter(None, map(str.strip, read_lines(stream, encoding))), "")
    if re.match(r'\{\s*("[^"]*"\s*:|$)|\[\s*(\{|$)', first) or stream.suffix in (".jsonl", ".ndjson", ".json"):
        records = open_json(stream, encoding)
    else:
        found = Layout(encoding=encoding, delimiter=layout.delimiter, header=layout.header)
        records = open_delimited(stream, found, may_be_lines=stream.suffix == ".txt" and not several_columns)
    if layout.encoding or encoding.startswith("utf-8"):  # other text is hardly ever valid UTF-8
        return records
    return replace(records, notes=(describe_guess(stream, encoding),))


def _open_workbook(stream: Stream, layout: Layout) -> Records:
    try:
        with stream.open() as file:
            book = CalamineWorkbook.from_filelike(file)
        sheet = _sheet(stream.path, book, layout.sheet)
    except CalamineError as error:
        raise EmolibError(f"{stream.path}: this workbook cannot be read ({error}). Save it as xlsx or CSV.") from None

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
    names = book.sheet_names
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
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


def _open_parquet(stream: Stream) -> Records:
    import pyarrow as pa  # it is an extra of emolib-predict
    import pyarrow.parquet as pq

    @contextmanager
    def opened() -> Iterator[pq.ParquetFile]:
        try:
            with stream.open() as file:
                yield pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        except pa.ArrowException as error:
            raise EmolibError(f"{stream.path}: this Parquet file is damaged or incomplete ({error}).") from None

    def read() -> Iterator[Record]:
        with opened() as file:
            batches = file.iter_batches(2000, use_threads=False)
            rows = (row for batch in batches for row in zip(*(c.to_pylist() for c in batch.columns), strict=True))
            yield from (Record(number, list(row)) for number, row in enumerate(rows, 1))

    with opened() as file:
        return Records(read, Layout(), file.schema_arrow.names, file.schema_arrow)
