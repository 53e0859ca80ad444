"""JSON files, and lists and objects in the cells of any table."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.tables.archives import Stream, check_size
from emolib.tables.decoding import read_lines
from emolib.tables.names import TEXT
from emolib.tables.records import Layout, Record, Records, as_text

MAX_DEPTH = 100
MAX_FIELDS = 2000
MAX_CELLS = 200_000_000
"""Rows times fields."""
STRUCTURED = r"""(?s)(?:\{\s*["'}]|\[\s*["'\[{\]]).*[]}]|\[\]|\{\}"""
"""A cell that holds an object, or a list of anything but numbers."""


def _load(text: str) -> Any:
    """Parse JSON. Nesting past the limit raises a RecursionError."""
    value = json.loads(text)
    level = [value] if text.count("[") + text.count("{") > MAX_DEPTH else []
    for _ in range(MAX_DEPTH + 1):
        nested = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)]
        if not nested:
            return value
        level = [item for items in nested for item in items]
    raise RecursionError


def parse_cell(cell: str) -> Any:
    """Return the list or object that a cell spells as JSON or as Python does, and else the cell."""
    for parse in (_load, ast.literal_eval) if cell.startswith(("[", "{")) and cell.endswith(("]", "}")) else ():
        try:
            if (parse is _load or len(cell) < 100_000) and isinstance(value := parse(cell), list | dict):
                return value
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return cell


def flatten(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Yield each field of an object under its dotted name."""
    for key, item in value.items() if isinstance(value, dict) else ():
        if isinstance(item, dict):
            yield from flatten(item, f"{name}.{key}")
        else:
            yield f"{name}.{key}", item


def with_dotted_columns(frame: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """Add a column for each field of the objects in the cells, and return the column that holds each."""
    parents = {}
    added = {}
    for parent in frame:
        for name, cells in _fields(frame[parent]).items():
            if name not in frame:
                parents[name] = parent
                added[name] = cells
    return pd.concat([frame, pd.DataFrame(added, frame.index, dtype="str").fillna("")], axis=1), parents


def _fields(cells: pd.Series) -> dict[str, dict[int, str]]:
    """Return each field's cells by line. A column of texts has no fields, and nor has one whose keys are data."""
    objects = cells[cells.str.startswith("{")]
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for line, cell in objects.items() if len(objects) > (cells != "").sum() / 2 else ():
        for name, value in flatten(parse_cell(cell), str(cells.name)):
            columns[name][line] = as_text(value)
        if len(columns) > min(MAX_FIELDS, MAX_CELLS / len(cells)):
            return {}
    return columns


def open_json(stream: Stream, encoding: str) -> Records:
    """Open JSON Lines, or a document that is or holds one array of records."""

    def load(text: str, line: int) -> Any:
        try:
            return _load(text)
        except RecursionError:
            raise EmolibError(f"{stream.path}, line {line}: nested past the limit of {MAX_DEPTH} levels.") from None
        except ValueError as error:
            line += getattr(error, "lineno", 1) - 1
            raise EmolibError(
                f"{stream.path}, line {line}: this is not JSON ({getattr(error, 'msg', error)})."
            ) from None

    def objects() -> Iterator[tuple[int, dict[str, Any] | None]]:
        """Yield None for a blank line."""
        lines = (load(line.strip() or "null", number) for number, line in enumerate(read_lines(stream, encoding), 1))
        for number, value in enumerate(lines if document is None else document, 1):
            if not isinstance(value, dict | None):
                raise EmolibError(f'{stream.path}, line {number}: expected an object, such as {{"text": "..."}}.')
            yield number, value

    def read() -> Iterator[Record]:
        return (Record(number, [] if value is None else list(map(value.get, names))) for number, value in objects())

    document = None
    first = list(islice(filter(None, map(str.strip, read_lines(stream, encoding))), 2))
    if len(first) == 1 or (first and not (first[0].startswith("{") and first[0].endswith("}"))):
        check_size(stream.path, stream.path.stat().st_size)
        document = _records_in(stream, load("".join(read_lines(stream, encoding)), 1))
    names = list(dict.fromkeys(key for _, value in objects() for key in value or ()))
    if len(names) > MAX_FIELDS:
        raise EmolibError(f"{stream.path}: the records have {len(names):,} fields, and the limit is {MAX_FIELDS:,}.")
    return Records(read, Layout(encoding=encoding), names)


def _frame_rows(document: dict[str, Any]) -> list[Any] | None:
    """Return the records of a document that holds a table by column or by row number, as pandas writes one."""
    values = list(document.values())
    if all(map(str.isdecimal, document)):
        return values
    if all(isinstance(value, dict) and all(map(str.isdecimal, value)) for value in values):
        numbers = dict.fromkeys(number for value in values for number in value)
        if len(numbers) * len(values) <= MAX_CELLS:
            return [{name: value.get(number) for name, value in document.items()} for number in numbers]
    if not all(isinstance(value, list) and value and not isinstance(value[0], dict) for value in values):
        return None
    if document.keys() - {"index"} == {"columns", "data"} and all(isinstance(row, list) for row in document["data"]):
        return [dict(zip(map(as_text, document["columns"]), row, strict=False)) for row in document["data"]]
    if len(set(map(len, values))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return None


def _records_in(stream: Stream, document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if (rows := _frame_rows(document)) is not None:
        return rows
    fields = {name[1:]: value for name, value in flatten(document, "")}
    if any(isinstance(fields.get(f"{parent}{name}"), str) for name in TEXT - {"message"} for parent in ("", "data.")):
        return [document]
    arrays = [
        name for name, value in fields.items() if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    arrays = [name for name in arrays if "." not in name] or arrays
    if len(arrays) > 1:
        raise EmolibError(f"{stream.path} has several arrays of records: {arrays[:9]}. Save one as a file of its own.")
    return fields[arrays[0]] if arrays else [document]
