"""A user's corrections to labels: tables under inputs/ that ingest reads and no stage writes."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpora.tables import Layout, read_table
from emolib.corpora.tables.labels import canonical, without_empty_classes
from emolib.corpora.tables.numbers import number
from emolib.corpora.tables.table import listing
from emolib.corpus import Task, Tasks
from emolib.text.captions import without_hashtags
from emolib.text.clean import clean

PREFIX = "corrections"
BLANK = "id,correction\n"
DROP, NO_EMOTION = "drop", "none"


class _Correction(NamedTuple):
    wanted: str
    text: str
    """The row's, if the table has it."""
    where: str


def files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*") if file.name.lower().startswith(PREFIX) and file.is_file())


def correct(rows: Rows, folder: Path) -> Rows:
    """Apply the tables named corrections* in a corpus's folder to rows that have their ids."""
    if not (corrections := _read(folder)):
        return rows
    tasks, targets, dropped = Tasks(rows.tasks), rows.targets.copy(), np.zeros(len(rows.targets), bool)
    row_of, stale = {key: row for row, key in enumerate(rows.frame["id"])}, []
    for key, (wanted, text, where) in corrections.items():
        text = without_hashtags([text], rows.label_hashtags)[0]
        # Where ids are row numbers, a new version may give the id to another text.
        if (row := row_of.get(key)) is None or not rows.frame["text"].iloc[row].startswith(text):
            stale.append(key)
        elif canonical(wanted) == DROP and DROP not in tasks.targets:
            dropped[row] = True
        else:
            targets[row] = _corrected(tasks, targets[row], wanted, where)
    notes = [f"Corrections applied: {len(corrections) - len(stale):,}."]
    if stale:
        notes.append(
            f"Corrections passed over, since no row has that id and text any more: {listing(list(map(repr, stale)))}."
        )
    rows = replace(rows, targets=targets, notes=(*rows.notes, *notes))
    return without_empty_classes(rows.drop(dropped, "dropped by a correction"))


def _read(folder: Path) -> dict[str, _Correction]:
    found: dict[str, _Correction] = {}
    for file in files(folder):
        table = read_table(file, Layout(header=True))
        if table.ragged:
            raise EmolibError(f"{file}, line {table.ragged[0]}: put a correction that has commas in quotation marks.")
        texts = clean(table["text"]) if "text" in table.file.columns else [""] * len(table.frame)
        for line, key, wanted, text in zip(table.frame.index, table["id"], table["correction"], texts, strict=True):
            if not wanted.strip():
                continue
            earlier = found.setdefault(key.strip(), _Correction(wanted, text, f"{file}, line {line}"))
            if canonical(earlier.wanted) != canonical(wanted):
                raise EmolibError(f"{file}, line {line}: {earlier.where} corrects {key!r} differently. Delete one.")
    return found


def _corrected(tasks: Tasks, old: np.ndarray, text: str, where: str) -> np.ndarray:
    """Labels that are named replace the row's labels. A score that is not named stays."""
    columns = {canonical(target): i for i, target in enumerate(tasks.targets)}
    if tasks.labels is None and len(old) == 1 and "=" not in text:
        text = f"{tasks.targets[0]}={text}"
    separator = r"[;|]|,(?!\d)" if "=" in text else r"[;|,]"
    given = np.full(len(old), np.nan)
    for item in filter(str.strip, [text] if canonical(text) in columns else re.split(separator, text)):
        name, equals, amount = item.partition("=")
        if canonical(name) in columns:
            if (value := number(amount) if equals else 1.0) is None or np.isnan(value):
                raise EmolibError(f"{where}: {amount.strip()!r} is not a number.")
            given[columns[canonical(name)]] = value
        elif canonical(text) != NO_EMOTION or tasks.labels is None or tasks.labels.kind != "multi":
            raise EmolibError(f"{where}: {name.strip()!r} is none of {listing(tasks.targets, 50)}, nor {DROP!r}.")
    new = old.copy()
    for task, span in tasks.spans():
        if not np.isnan(given[span]).all() or task.kind == "multi":
            new[span] = _checked(task, old[span], given[span], where)
    return new


def _checked(task: Task, old: np.ndarray, given: np.ndarray, where: str) -> np.ndarray:
    if task.kind == "regression":
        for name, value, (low, high) in zip(task.targets, given, task.ranges, strict=True):
            if value < low or value > high:
                raise EmolibError(f"{where}: {name} lies between {low:g} and {high:g}, so it cannot be {value:g}.")
        return np.where(np.isnan(given), old, given)
    values = np.nan_to_num(given)
    if task.kind == "multi" and ((values >= 0) & (values <= 1)).all():
        return np.where(np.array(task.targets) == task.neutral, not values.any(), 0) + values
    if (
        (values < 0).any()
        or not values.any()
        or task.kind == "multi"
        or (task.kind == "single" and (values > 0).sum() > 1)
    ):
        raise EmolibError(f"{where}: give {'one label' if task.kind == 'single' else 'amounts from 0 to 1'}.")
    return values / values.sum()
