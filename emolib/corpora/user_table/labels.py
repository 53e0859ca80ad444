"""From label cells to targets."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.options import TableOptions
from emolib.corpus import Task, is_neutral
from emolib.tables.names import EMOTIONS
from emolib.tables.numbers import SHEET_ERROR, number, numbers
from emolib.tables.table import Table

MAX_LABELS, MAX_TARGETS = 1000, 200_000_000
"""The second is rows times labels."""


def canonical(cell: str) -> str:
    """` Joy. ` is joy, and the code 3.0 is 3."""
    name = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).strip("\"'").removesuffix(".")
    return "" if re.fullmatch(SHEET_ERROR, name) else re.sub(r"^(-?\d+)[.,]0+$", r"\1", name)


def listed(cell: str) -> list[str]:
    """The labels in `joy, fear`, `joy|fear`, `['joy', 'fear']`, `joy fear`, `3 17` and the like."""
    inner = cell.strip().removeprefix("[").removesuffix("]")
    parts = re.split(r"[,;|+&，；、\n]|(?<!\b[nN])/|(?<=[\d'\"]) +(?=[\d'\"])", inner)
    phrases = [canonical(part).split() for part in parts]
    found = (words if EMOTIONS.issuperset(words) else [" ".join(words)] for words in phrases)
    return list(dict.fromkeys(chain.from_iterable(found)))


def are_numbers(cells: pd.Series) -> bool:
    """Whether filled cells are numbers, but for a few slips."""
    values = [(number(cell), count) for cell, count in cells.value_counts().items()]
    known = sum(count for value, count in values if value is not None and not math.isnan(value))
    return known > 9 * sum(count for value, count in values if value is None)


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
    wide = len(columns) > 1 and all(are_numbers(tables[0][column]) for column in columns if tables[0][column].any())
    names, grades = (_graded if wide else _named)(tables, columns, options)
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
    values, ranges = _numbers(tables, columns), []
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
    renamed = [_renamed(canonical(column), options) for column in columns]
    names = _ordered(renamed)
    grades = np.column_stack([np.nan_to_num(values[:, np.array(renamed) == name]).max(1) for name in names or [""]])
    return names, np.where(np.isnan(values).all(1, keepdims=True), np.nan, grades)


def _named(tables: Sequence[Table], columns: list[str], options: TableOptions) -> tuple[tuple[str, ...], np.ndarray]:
    """Names or codes in the cells. Several columns are several votes."""
    cells = pd.concat([table[column] for column in columns for table in tables])
    codes, distinct = pd.factorize(cells)
    several, numeric = options.kind != "single", are_numbers(cells)
    found = [listed(cell) if several else [canonical(cell)] for cell in distinct]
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


def count_names(cells: pd.Series) -> Counter[str]:
    """The rows of each label in a column of names or lists."""
    counts = Counter[str]()
    for cell, rows in cells.value_counts().items():
        counts.update(dict.fromkeys(listed(cell), rows))
    return counts


def typos(counts: Counter[str]) -> dict[str, str]:
    """For a label of one or two rows, the only frequent label that is one keystroke away."""

    def shortened(word: str) -> set[str]:
        return {word, *(word[:i] + word[i + 1 :] for i in range(len(word)))}

    frequent = {name: shortened(name) for name, rows in counts.items() if rows >= 10 and name.isalpha() and name[3:]}
    near = {
        name: [other for other, forms in frequent.items() if forms & shortened(name) and other[0] == name[0]]
        for name, rows in counts.items()
        if rows <= 2 and name.isalpha()
    }
    return {name: others[0] for name, others in near.items() if len(others) == 1}
