"""Working out which columns hold the labels, and of what kind they are. Doubt is a question, never a guess."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table import vocabulary as known
from emolib.corpora.user_table.columns import is_bookkeeping, sample
from emolib.corpora.user_table.exports import Export
from emolib.corpora.user_table.labels import are_numbers, listed
from emolib.corpora.user_table.options import TableKind
from emolib.tables import names
from emolib.tables.numbers import number, numbers
from emolib.tables.table import Table, listing

MOST_CODES = 50
"""Whole numbers with more values than this are scores."""
_CODE_LIST = r"\d+(?:, ?\d+){2,}|\d+(?:(?:, |[;|])\d+)+"

Content = Literal["flags", "codes", "scores", "names", "lists", "unclear", "prose"]
"""`unclear` is 3,5 where that may be a score or two codes."""


class NoLabelsError(EmolibError):
    """A table has no column that is clearly one of labels."""


class WhichLabelsError(NoLabelsError):
    """Some of a table's columns may well hold labels."""


@dataclass(frozen=True)
class Profile:
    """What a column holds, going by a sample of its filled cells."""

    name: str
    content: Content
    cells: pd.Series

    @classmethod
    def of(cls, table: Table, name: str) -> Profile:
        cells = sample(table.frame[name])
        return cls(name, _numbers(name, cells) if are_numbers(cells) else _words(cells), cells)

    @property
    def numeric(self) -> bool:
        return self.content in ("flags", "codes", "scores", "unclear")

    def is_named(self, words: frozenset[str]) -> bool:
        """`gold_label` and `label_id` are named as labels, while `label_source` is not."""
        parts = [part for part in names.parts(self.name) if part not in ("id", "ids", "name", "text", "code")]
        return not words.isdisjoint(parts[-1:])

    def holds(self, words: frozenset[str]) -> bool:
        rows = sum(count for cell, count in self.cells.value_counts().items() if words.intersection(listed(cell)))
        return rows > 0.6 * len(self.cells)


def _words(cells: pd.Series) -> Content:
    lists = {tuple(listed(cell[:1000])) for cell in cells.unique()}
    uses = Counter(label for labels in lists for label in labels)
    is_list = any(uses[label] > 1 for labels in lists if len(labels) > 1 for label in labels)
    distinct = len(uses) if is_list else len(lists)
    is_known = sum(label in known.EMOTIONS or label.isdecimal() for label in uses) > 0.6 * len(uses)
    if distinct > max(2, len(cells) / 2) and not is_known:
        return "prose"
    return "lists" if is_list else "names"


def _numbers(name: str, cells: pd.Series) -> Content:
    if cells.str.fullmatch(_CODE_LIST).any():
        return "lists"
    values = {value for value in map(number, cells.unique()) if value is not None and value == value}
    if values <= {0, 1}:
        return "flags"
    if all(value.is_integer() for value in values):
        return "codes" if len(values) <= MOST_CODES or names.is_named(name, known.LABEL | known.CLASS) else "scores"
    alone = set(cells)
    pairs = [alone.issuperset(cell.split(",")) for cell in cells if "," in cell]
    if sum(pairs) <= 0.8 * len(pairs) or names.is_named(name, known.SCORE):
        return "scores"
    return "lists" if names.is_named(name, known.LABEL) else "unclear"


def label_columns(export: Export, taken: Collection[str], kind: TableKind | None) -> list[str]:
    """Choose the label column, or the group of them, among those that have no other role."""
    table = export.table
    if export.question:
        raise WhichLabelsError(f"{table.file.path}: {export.question}")
    free = [name for name in export.answers or table.frame if name not in taken]
    if export.only_answers and len(free) == 1:
        return free
    free = [name for name in free if not known.PREDICTED.fullmatch(name)]
    free = [name for name in free if name not in table.file.fields.values()]
    profiles = [Profile.of(table, name) for name in free if not is_bookkeeping(name, table.frame[name])]
    profiles = [p for p in profiles if len(p.cells) and (p.content != "prose" or p.name.lower() in known.LABEL)]
    rivals = [p for p in profiles if p.is_named(known.LABEL) or not names.is_named(p.name, known.CIRCUMSTANCES)]
    levels = _evidence(rivals)
    if kind in ("regression", "distribution"):
        levels = [[group for group in level if group[0].numeric] for level in levels] + levels
    if export.only_answers:
        levels.append([[p] for p in profiles])
    elif export.answers:  # an older label that came with the data must not beat the answer
        levels = [[group for level in levels for group in level]]
    strongest = next(filter(None, levels), [])
    if len(groups := {tuple(table.file.unambiguous(p.name, "--label") for p in group) for group in strongest}) == 1:
        return [*groups.pop(), *(p.name for p in rivals if kind == "mixed" and p.numeric and p.is_named(known.SCORE))]
    candidates = listing([p.name for p in profiles], 50)
    if any(p.cells.nunique() > 1 for p in rivals):
        raise WhichLabelsError(f"{table.file.path}: the labels may be under {candidates}. Choose with --label.")
    others = f" On request, they may be under {candidates}." if profiles else ""
    raise NoLabelsError(f"{table.file.path}: no column holds labels. If one does, name it with --label.{others}")


def _evidence(profiles: list[Profile]) -> list[list[list[Profile]]]:
    """Return the groups of columns whose names or values say "label", from the strongest evidence down."""
    numeric = [p for p in profiles if p.numeric]
    emotional = [p for p in profiles if p.holds(known.EMOTIONS)]
    named = [p for p in profiles if p.is_named(known.LABEL)]
    dimensions = [p for p in numeric if names.is_named(p.name, known.DIMENSION)]
    return [
        [[p] for p in emotional if p.is_named(known.LABEL)],
        [[p] for p in emotional + named] + _emotion_columns(numeric),
        [[p] for p in profiles if p.is_named(known.CLASS) or p.holds(known.POLARITIES)],
        [[p] for p in profiles if p.name.isdecimal() and p.cells.str.fullmatch(_CODE_LIST).any()],
        [dimensions] if any(p.name.lower() not in ("a", "d") for p in dimensions) else [],
        [[p] for p in profiles if len(profiles) == 1 and p.name[1:] and p.is_named(known.WEAK_LABEL | known.SCORE)],
    ]


def _emotion_columns(numeric: list[Profile]) -> list[list[Profile]]:
    """Group the columns that are named after emotions with their like between them. Their like elsewhere are rivals."""
    emotions = {p.name: found for p in numeric if (found := known.EMOTIONS.intersection(names.parts(p.name)))}
    if len(emotions) < 2:
        return []
    lengths = {len(names.parts(name)) for name in emotions}
    only_flags = all(p.content == "flags" for p in numeric if p.name in emotions)
    alike = [p for p in numeric if len(names.parts(p.name)) in lengths and (p.content == "flags" or not only_flags)]
    places = [i for i, p in enumerate(alike) if p.name in emotions]
    group = alike[places[0] : places[-1] + 1]
    repeated = len(set(emotions.values())) < len(emotions)  # as with a set of columns for each rater
    return [group, group[:1] if repeated else alike]


def label_kind(table: Table, columns: list[str]) -> tuple[TableKind, list[str]]:
    """Return the kind, and the columns in the order that it takes them."""
    profiles = [Profile.of(table, column) for column in columns]
    first = profiles[0]
    if len(profiles) == 1:
        if first.content == "unclear":
            example = next(cell for cell in first.cells if "," in cell)
            raise EmolibError(
                f'{table.file.path}: {example!r} under "{first.name}" may be a list of codes or have a decimal comma. '
                "Say which with --kind multi or --kind regression."
            )
        if first.content == "scores" or (first.content == "codes" and names.is_named(first.name, known.SCORE)):
            return "regression", columns
        return "multi" if first.content == "lists" else "single", columns
    words = [p.name for p in profiles if not p.numeric and len(p.cells)]
    if len(words) == 1 and any(p.numeric for p in profiles):
        return "mixed", words + [column for column in columns if column not in words]
    if words:
        return "multi", columns
    values = np.column_stack([numbers(table, column) for column in columns])
    values = np.nan_to_num(values[~np.isnan(values).all(1)])
    totals = values.sum(1)[values.any(1)]
    if np.isin(values, (0, 1)).all():
        return "single" if (values.sum(1) == 1).all() else "multi", columns
    if (values >= 0).all() and any(np.allclose(totals, whole, rtol=0.03) for whole in (1, 100)):
        return "distribution", columns
    dimensions = all(names.is_named(name, known.SCORE) and not names.is_named(name, known.EMOTIONS) for name in columns)
    return "multi" if (values >= 0).all() and (values == 0).mean() > 0.3 and not dimensions else "regression", columns


def check_classes(table: Table, roles: dict[str, str], columns: list[str], kind: TableKind) -> None:
    """Ask about a column that passes for one of classes, but may mean something else. `--kind` is the answer."""
    if kind != "single" or len(columns) > 1:
        return
    cells = table.frame[columns[0]].str.strip()
    classes = set(cells.unique()) - {""}
    where = f'{table.file.path}: under "{columns[0]}",'
    if {"-1", "2"} <= classes and "-2" not in classes:
        raise EmolibError(
            f"{where} -1 may mean no label, as in Hugging Face's data sets. "
            "If so, empty those cells. If it is a class, give --kind single."
        )
    by_text = cells.groupby(table.frame[roles["text"]])
    is_long = "rater" not in roles and len(classes) > 1 and by_text.ngroups > 1
    if is_long and by_text.agg(["size", "nunique"]).eq(len(classes)).all(axis=None):
        raise EmolibError(f"{where} every text has a row for each label. Give each label a column of its own.")
