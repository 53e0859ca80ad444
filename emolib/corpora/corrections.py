"""A user's corrections to labels: tables under inputs/ that ingest reads and no stage writes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.labels import canonical, without_empty_classes
from emolib.corpora.user_table.vocabulary import EMOTIONS
from emolib.corpus import Task, Tasks
from emolib.tables import Layout, read_table
from emolib.tables.numbers import number
from emolib.tables.table import listing
from emolib.text.captions import without_hashtags
from emolib.text.clean import clean

PREFIX = "corrections"
BLANK = "id,correction\n"
DROP, NO_EMOTION = "drop", "none"
NEW = "new:"
"""This marks a label as one that the corpus is to gain."""
NEW_LABEL_ROWS = 3
"""A name that this many corrections give is a new label even without the mark, unless it looks like a slip."""
_REMARKS = re.compile(
    r"ok(ay)?|x|y(es)?|no?|n/?a|keep|same|fine|good|right|wrong|correct|skip|delete|remove|unsure|not sure"
)


class Correction(NamedTuple):
    id: str
    wanted: str
    text: str
    """This is the row's text, if the table has it."""
    where: str


def files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*") if file.name.lower().startswith(PREFIX) and file.is_file())


def read(folder: Path) -> list[Correction]:
    """Return the filled lines of the tables named corrections* in a corpus's folder."""
    found = []
    for file in files(folder):
        table = read_table(file, Layout(header=True))
        if table.ragged:
            raise EmolibError(f"{file}, line {table.ragged[0]}: put a correction that has commas in quotation marks.")
        texts = table["text"] if "text" in table.file.columns else [""] * len(table.frame)
        for line, key, wanted, text in zip(table.frame.index, table["id"], table["correction"], texts, strict=True):
            if wanted.strip():
                found.append(Correction(key.strip(), wanted, text, f"{file}, line {line}"))
    return found


def rows_of(corrections: list[Correction], frame: pd.DataFrame, label_hashtags: tuple[str, ...]) -> list[int | None]:
    """Find each correction's row. Where ids are row numbers, a new version may have given the id to another text."""
    row_of = {key: row for row, key in enumerate(frame["id"])}
    texts = frame["text"].tolist()

    def find(correction: Correction) -> int | None:
        beginnings = tuple(without_hashtags(clean(_readings(correction.text)), label_hashtags))
        rows = (row_of[key] for key in _readings(correction.id) if key in row_of)
        return next((row for row in rows if texts[row].startswith(beginnings)), None)

    return list(map(find, corrections))


def _readings(cell: str) -> list[str]:
    """A scored CSV has an apostrophe before any cell that a spreadsheet would take for a formula."""
    return [cell, cell[1:]] if re.match(r"'[\s=+@-]", cell) else [cell]


def correct(rows: Rows, folder: Path) -> Rows:
    """Apply the tables named corrections* in a corpus's folder to rows that have their ids."""
    if not (corrections := read(folder)):
        return rows
    by_row: dict[int, Correction] = {}
    stale = []
    for correction, row in zip(corrections, rows_of(corrections, rows.frame, rows.label_hashtags), strict=True):
        if row is None:
            stale.append(correction.id)
            continue
        earlier = by_row.setdefault(row, correction)
        if canonical(earlier.wanted) != canonical(correction.wanted):
            problem = f"{earlier.where} corrects {correction.id!r} differently"
            raise EmolibError(f"{correction.where}: {problem}. Delete one.")
    notes = [f"Corrections applied: {len(by_row):,}."]
    if stale:
        ids = listing([repr(key) for key in dict.fromkeys(stale)])
        notes.append(f"Corrections passed over, since no row has that id and text any more: {ids}.")
    if new := _new_labels(Tasks(rows.tasks), by_row.values()):
        rows = _with_labels(rows, new)
        notes.append(f"Labels that corrections bring in: {listing(new)}.")

    tasks = Tasks(rows.tasks)
    targets = rows.targets.copy()
    dropped = np.zeros(len(targets), bool)
    for row, correction in by_row.items():
        if canonical(correction.wanted) == DROP and DROP not in tasks.targets:
            dropped[row] = True
        else:
            targets[row] = _corrected(tasks, targets[row], correction.wanted, correction.where)
    rows = replace(rows, targets=targets, notes=(*rows.notes, *notes))
    return without_empty_classes(rows.drop(dropped, "dropped by a correction"))


def _new_labels(tasks: Tasks, corrections: Iterable[Correction]) -> list[str]:
    """Return the unknown names that are surely meant as labels, rather than being slips or remarks."""
    if tasks.labels is None or any(task.per_class for task in tasks):
        return []
    known = [canonical(target) for target in tasks.targets]
    counts = Counter[str]()
    marked = set()
    for correction in corrections:
        for written, amount in _items(correction.wanted, known):
            if amount is None or tasks.labels.kind != "single":
                counts[_name(written)] += 1
                if canonical(written).startswith(NEW):
                    marked.add(_name(written))

    def is_meant(name: str) -> bool:
        if name in marked or name in EMOTIONS:
            return True
        is_slip = get_close_matches(name, [*known, DROP], cutoff=0.66)
        return counts[name] >= NEW_LABEL_ROWS and not is_slip and not _REMARKS.fullmatch(name) and name[:1].isalnum()

    return sorted(filter(is_meant, counts.keys() - {*known, DROP, NO_EMOTION, ""}))


def _with_labels(rows: Rows, new: list[str]) -> Rows:
    """Add labels that no row has yet."""
    tasks = Tasks(rows.tasks)
    task = cast(Task, tasks.labels)
    widened = task.model_copy(update={"targets": (*task.targets, *new)})
    targets = np.insert(rows.targets, [tasks.columns(task).stop] * len(new), 0.0, axis=1)
    return replace(rows, targets=targets, tasks=tuple(widened if each == task else each for each in tasks))


def _items(text: str, known: Collection[str]) -> list[tuple[str, str | None]]:
    """Split `joy, fear=0.5` into names, each with its amount if it has one."""
    separator = r"[;|]|,(?!\d)" if "=" in text else r"[;|,]"
    items = [text] if canonical(text) in known else re.split(separator, text)
    parts = (item.partition("=") for item in items if item.strip())
    return [(name, amount if equals else None) for name, equals, amount in parts]


def _name(written: str) -> str:
    return canonical(canonical(written).removeprefix(NEW))


def _corrected(tasks: Tasks, old: np.ndarray, text: str, where: str) -> np.ndarray:
    """Labels that are named replace the row's labels. A score that is not named stays."""
    columns = {canonical(target): i for i, target in enumerate(tasks.targets)}
    if tasks.labels is None and len(old) == 1 and "=" not in text:
        text = f"{tasks.targets[0]}={text}"
    given = np.full(len(old), np.nan)
    for written, amount in _items(text, columns):
        name = canonical(written) if canonical(written) in columns else _name(written)
        if name in columns:
            value = 1.0 if amount is None else number(amount)
            if value is None or np.isnan(value):
                raise EmolibError(f"{where}: {str(amount).strip()!r} is not a number.")
            given[columns[name]] = value
        elif canonical(text) != NO_EMOTION or tasks.labels is None or tasks.labels.kind != "multi":
            hint = f" If it is a new label, write '{NEW} {name}'." if tasks.labels and name != NO_EMOTION else ""
            raise EmolibError(
                f"{where}: {written.strip()!r} is none of {listing(tasks.targets, 50)}, nor {DROP!r}.{hint}"
            )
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
    several = task.kind == "single" and (values > 0).sum() > 1
    if task.kind == "multi" or several or (values < 0).any() or not values.any():
        raise EmolibError(f"{where}: give {'one label' if task.kind == 'single' else 'amounts from 0 to 1'}.")
    return values / values.sum()
