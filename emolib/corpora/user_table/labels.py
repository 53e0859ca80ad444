"""From label cells to targets."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.columns import mostly
from emolib.corpora.user_table.options import TableKind, TableOptions
from emolib.corpora.user_table.vocabulary import EMOTIONS
from emolib.corpus import Task, is_neutral
from emolib.tables.nested import parse_cell
from emolib.tables.numbers import SHEET_ERROR, number, numbers
from emolib.tables.records import as_text
from emolib.tables.table import Column, Table

MAX_LABELS = 1000
MAX_TARGETS = 200_000_000
"""Rows times labels."""

_VECTOR = r"\[(?:1, ?0|[01](?:(?:, ?| )[01]){2,}|[-\d\s,e]*\.[-\d\s,.e]*)\]"
_WEIGHTED = r".*\w ?[:=] ?\d*\.\d+"
_BRACKETED = re.compile(r"^(?:c?\(([^()]*)\)|\{([^{}:]*)\})$")
"""Python's tuples and sets, R's vectors and PostgreSQL's arrays."""
TRUTH = {"1": "1", "true": "1", "yes": "1", "0": "0", "false": "0", "no": "0"}


def canonical(cell: str) -> str:
    """` Joy. ` is joy, and the code 3.0 is 3."""
    name = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).strip("\"'").removesuffix(".")
    return "" if re.fullmatch(SHEET_ERROR, name) else re.sub(r"^(-?\d+)[.,]0+$", r"\1", name)


def listed(cell: str) -> list[str]:
    """The labels in `joy, fear`, `joy|fear`, `['joy', 'fear']`, `joy fear`, `3 17` and the like."""
    if isinstance(items := parse_cell(cell.strip()), list) and "' '" not in cell:  # NumPy prints no commas
        return list(dict.fromkeys(filter(None, (canonical(as_text(item)) for item in items))))
    inner = _BRACKETED.sub(r"\1\2", cell.strip()).removeprefix("[").removesuffix("]")
    parts = re.split(r"[,;|+&，；、\n]|(?<=\w)#(?=\w)|(?<!\b[nN])/|(?<=[\d'\"]) +(?=[\d'\"])", inner)
    phrases = [canonical(part).split() for part in parts]
    found = (words if EMOTIONS.issuperset(words) else [" ".join(words)] for words in phrases)
    return list(dict.fromkeys(chain.from_iterable(found)))


def check_plain(table: Table, columns: list[str], kind: TableKind | None) -> None:
    """Refuse label cells that hold anything but names, codes, scores or lists of them."""
    for column in columns:
        cells = table.frame[column]
        for line, cell in cells[cells.str.match(r"[\[{]")].drop_duplicates().head(1000).items():
            items = parse_cell(cell)
            where = f'{table.file.path}, line {line}: the column "{column}" holds'
            if isinstance(items, dict) or any(isinstance(item, list | tuple | dict) for item in items):
                raise EmolibError(f"{where} spans or other objects. Name the labels of whole texts with --label.")
            repeats = kind is None and isinstance(items, list) and len(set(map(as_text, items))) < len(items)
            if repeats or re.fullmatch(_VECTOR, cell):
                raise EmolibError(f"{where} vectors or votes. Give each label, or each rater, a column of its own.")
        filled = cells[cells != ""].head(200)
        if kind is None and mostly(filled, _WEIGHTED):
            raise EmolibError(f'{table.file.path}: "{column}" holds scores. Give each label a column of its own.')
        sentences = sum(any(len(name.encode()) > 20 for name in listed(cell[:1000])) for cell in filled.unique())
        if kind is None and sentences > max(5, len(filled) / 2):
            raise EmolibError(
                f'{table.file.path}: the column "{column}" holds free text. Name the labels with --label.'
            )


def are_numbers(cells: pd.Series) -> bool:
    """Whether filled cells are numbers, but for a few slips."""
    values = [(number(cell), count) for cell, count in cells.value_counts().items()]
    known = sum(count for value, count in values if value is not None and not math.isnan(value))
    return known > 9 * sum(count for value, count in values if value is None)


def is_wide(table: Table, columns: Sequence[Column]) -> bool:
    """Whether each of the columns is one label's, rather than one rater's."""
    return len(columns) > 1 and all(are_numbers(table[column]) for column in columns if table[column].any())


def read_targets(tables: Sequence[Table], options: TableOptions) -> tuple[np.ndarray, tuple[Task, ...]]:
    """(rows, targets) for the tables end to end. A row without a label is NaN; one with a tie has several ones."""
    columns = [tables[0].file.column(label, "--label") for label in options.labels]
    if options.kind == "regression":
        return _scores(tables, columns)
    if options.kind == "mixed":
        if len(columns) < 2:
            raise EmolibError(f"{tables[0].file.path}: mixed takes a column of labels, then columns of scores.")
        classes, (task,) = read_targets(tables, options.model_copy(update={"kind": "single", "labels": columns[:1]}))
        scores, tasks = _scores(tables, columns[1:])
        if twice := set(task.targets) & set(columns[1:]):
            raise EmolibError(f"{tables[0].file.path}: {min(twice)!r} names a label and a score. Rename the column.")
        return np.hstack([classes, scores]), (task, *tasks)
    names, grades = (_graded if is_wide(tables[0], columns) else _named)(tables, columns, options)
    if not names:
        raise EmolibError(f'{tables[0].file.path}: no row has a label under "{columns[0]}". Try another --label.')
    if options.kind == "multi":
        return _multi(names, grades, options.keep_unlabelled)
    if options.kind == "distribution":
        return grades, (Task(kind="distribution", targets=names),)
    top = (grades == grades.max(1, keepdims=True)) & (grades > 0)
    return top.astype(float), (Task(kind="single", targets=names),)


def _multi(names: tuple[str, ...], grades: np.ndarray, keep_unlabelled: bool) -> tuple[np.ndarray, tuple[Task, ...]]:
    grades = np.nan_to_num(grades) if keep_unlabelled else grades
    present = grades[~np.isnan(grades[:, 0])] > 0
    neutral = next(filter(is_neutral, names), None)
    if neutral and (present[:, names.index(neutral)] == present[:, np.array(names) != neutral].any(1)).any():
        neutral = None
    return grades / np.nanmax(grades, initial=1), (Task(kind="multi", targets=names, neutral=neutral),)


def _scores(tables: Sequence[Table], columns: list[str]) -> tuple[np.ndarray, tuple[Task, ...]]:
    values = _numbers(tables, columns)
    ranges = []
    for column, scores in zip(columns, values.T, strict=True):
        if len(known := np.unique(scores[~np.isnan(scores)])) < 2:
            raise EmolibError(f'{tables[0].file.path}: the column "{column}" needs at least two different scores.')
        ranges.append((math.floor(known[0]), math.ceil(known[-1])))
    return values, (Task(kind="regression", targets=tuple(columns), ranges=tuple(ranges)),)


def _numbers(tables: Sequence[Table], columns: list[str]) -> np.ndarray:
    _check_count(tables, len(columns), "the columns have")
    return np.column_stack([np.concatenate([numbers(table, column) for table in tables]) for column in columns])


def _graded(tables: Sequence[Table], columns: list[str], options: TableOptions) -> tuple[tuple[str, ...], np.ndarray]:
    """A column for each label. An empty cell is 0, unless the whole row is empty."""
    values = _numbers(tables, columns)
    if (values < 0).any():
        column = columns[(values < 0).any(0).argmax()]
        raise EmolibError(f'{tables[0].file.path}: "{column}" has values below 0. For scores, use --kind regression.')
    own = _own_parts(columns) if options.export or columns[0] in tables[0].file.fields else columns
    renamed = [_renamed(canonical(column), options) for column in own]
    names = _ordered(renamed)
    grades = np.column_stack([np.nan_to_num(values[:, np.array(renamed) == name]).max(1) for name in names or [""]])
    return names, np.where(np.isnan(values).all(1, keepdims=True), np.nan, grades)


def _own_parts(columns: list[str]) -> list[str]:
    """`cats.joy` and `cats.fear` are joy and fear."""
    shared = set.intersection(*(set(column.split(".")) for column in columns))
    own = [dict.fromkeys(part for part in column.split(".") if part not in shared) for column in columns]
    return [".".join(parts) or column for parts, column in zip(own, columns, strict=True)]


def _labels_in(distinct: Sequence[str], options: TableOptions) -> list[list[str]]:
    """Return each cell's labels. Among single labels, a cell is a list only in brackets or if it lists other cells."""
    whole = [canonical(cell) for cell in distinct]
    alone = set(whole)
    renamed = set(map(canonical, options.rename))
    if alone & {"0", "1"} and alone <= {"", *TRUTH}:
        return [[name if name in renamed else TRUTH.get(name, "")] for name in whole]
    found = []
    for cell, name in zip(distinct, whole, strict=True):
        items = listed(cell)
        is_list = isinstance(parse_cell(cell.strip()), list) or (len(items) > 1 and alone.issuperset(items))
        found.append(items if options.kind != "single" or (is_list and name not in renamed) else [name])
    return found


def _named(tables: Sequence[Table], columns: list[str], options: TableOptions) -> tuple[tuple[str, ...], np.ndarray]:
    """Names or codes in the cells. Several columns are several votes."""
    cells = pd.concat([table[column] for column in columns for table in tables])
    codes, distinct = pd.factorize(cells)
    numeric = are_numbers(cells)
    found = _labels_in(distinct, options)
    found = [[_renamed(name, options) for name in each if not (numeric and _is_missing(name))] for each in found]
    names = _ordered([name for each in found for name in each])
    _check_count(tables, len(names), f'the column "{columns[0]}" has')
    votes = np.array([[name in each for name in names] for each in found], bool).reshape(len(found), len(names))
    said = votes.any(1) | np.asarray(distinct.str.fullmatch(r"\s*\[\s*\]\s*"), bool)
    codes = codes.reshape(len(columns), -1)
    grades = votes[codes].any(0) if options.kind == "multi" else votes[codes].sum(0)
    return names, np.where(said[codes].any(0)[:, None], grades, np.nan)


def _is_missing(name: str) -> bool:
    return (value := number(name)) is not None and math.isnan(value)


def _renamed(name: str, options: TableOptions) -> str:
    return next((canonical(new) for old, new in options.rename.items() if canonical(old) == name), name)


def _ordered(names: list[str]) -> tuple[str, ...]:
    """Alphabetical, and codes by their value."""
    return tuple(sorted(set(names) - {""}, key=lambda name: name.zfill(20) if name.isdecimal() else name))


def _check_count(tables: Sequence[Table], labels: int, subject: str) -> None:
    most = min(MAX_LABELS, MAX_TARGETS // max(1, sum(len(table.frame) for table in tables)))
    if labels > most:
        raise EmolibError(
            f"{tables[0].file.path}: {subject} {labels:,} different labels, and the limit for "
            f"this many rows is {most:,}. Check --label; for scores, use --kind regression."
        )


def without_empty_classes(rows: Rows) -> Rows:
    """A class that has lost all its rows is no longer one."""
    task, *others = rows.tasks
    used = (rows.targets[:, : len(task.targets)] > 0).any(0)
    if task.kind != "single" or not used.any() or any(other.per_class for other in others):
        return rows
    narrowed = task.model_copy(update={"targets": tuple(compress(task.targets, np.ravel(used)))})
    return replace(rows, targets=np.delete(rows.targets, np.flatnonzero(~used), 1), tasks=(narrowed, *others))
