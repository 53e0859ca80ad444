"""Working out which columns hold the labels, and of what kind they are."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.columns import is_bookkeeping, sample
from emolib.corpora.user_table.labels import are_numbers, canonical, listed
from emolib.corpora.user_table.options import TableKind
from emolib.tables import names
from emolib.tables.numbers import number, numbers
from emolib.tables.table import Table, listing

MOST_CODES = 50
"""Whole numbers with more values than this are scores."""


class NoLabelsError(EmolibError):
    """A table has no column that is clearly one of labels."""


@dataclass(frozen=True)
class Profile:
    """What a column holds."""

    name: str
    content: Literal["nothing", "flags", "codes", "scores", "names", "lists", "unclear", "prose"]
    """`unclear` is 3,5 where that may be a score or two codes."""
    emotions: float = 0.0
    """The share of cells that name an emotion."""

    @property
    def numeric(self) -> bool:
        return self.content in ("flags", "codes", "scores", "unclear")

    def is_named(self, words: frozenset[str]) -> bool:
        return names.is_named(self.name, words)

    @classmethod
    def of(cls, table: Table, name: str) -> Profile:
        cells = sample(table.frame[name])
        if cells.empty:
            return cls(name, "nothing")
        if are_numbers(cells):
            return cls(name, _numeric_content(name, cells))
        lists = {cell: listed(cell) for cell in cells.unique()}
        uses = Counter(label for labels in {tuple(labels) for labels in lists.values()} for label in labels)
        is_list = any(uses[label] > 1 for labels in lists.values() if len(labels) > 1 for label in labels)
        distinct = len(uses) if is_list else cells.map(canonical).nunique()
        emotions = cells.map(lambda cell: not names.EMOTIONS.isdisjoint(lists[cell])).mean()
        if distinct > max(2, len(cells) / 2) and emotions < 0.3:
            return cls(name, "prose")
        return cls(name, "lists" if is_list else "names", emotions)


def _numeric_content(name: str, cells: pd.Series) -> Literal["flags", "codes", "scores", "lists", "unclear"]:
    commas = cells[cells.str.contains(",")]
    if cells.str.fullmatch(r"\d+(?:, ?\d+){2,}|\d+(?:(?:, |[;|])\d+)+").any():
        return "lists"
    values = {value for value in map(number, cells.unique()) if value is not None and value == value}
    if values <= {0, 1}:
        return "flags"
    if all(value.is_integer() for value in values):
        return "codes" if len(values) <= MOST_CODES or names.is_named(name, names.LABEL) else "scores"
    alone = set(cells) - set(commas)
    if len(commas) and commas.map(lambda cell: alone.issuperset(cell.split(","))).mean() > 0.8:
        if names.is_named(name, names.LABEL):
            return "lists"
        return "scores" if names.is_named(name, names.SCORE) else "unclear"
    return "scores"


def label_columns(table: Table, taken: set[str], kind: TableKind | None) -> list[str]:
    """The likeliest label column, or group of them, among those that have no other role."""
    free = [name for name in table.file.columns if name not in taken and not is_bookkeeping(name, table.frame[name])]
    profiles = [profile for name in free if (profile := Profile.of(table, name)).content != "nothing"]
    for profile in _named(profiles, names.LABEL, whole=True):
        table.file.unambiguous(profile.name, "--label")
    if chosen := next(filter(None, _guesses(profiles, kind)), None):
        return [table.file.unambiguous(p.name, "--label") for p in chosen]
    if candidates := [p.name for p in profiles if p.content != "prose"]:
        raise NoLabelsError(f"{table.file.path}: the labels may be under {listing(candidates)}. Choose with --label.")
    raise NoLabelsError(f"{table.file.path}: no column holds labels. If one does, name it with --label.")


def _guesses(profiles: list[Profile], kind: TableKind | None) -> list[list[Profile]]:
    """Groups of columns, the surest first. Most are empty."""
    eligible = [p for p in profiles if not p.is_named(names.CIRCUMSTANCES)]
    numeric, classes = [p for p in eligible if p.numeric], [p for p in eligible if p.content in ("names", "lists")]
    emotional, scores = [p for p in classes if p.emotions > 0.6], _named(numeric, names.SCORE)
    by_content = _one(_named(emotional, names.LABEL)) or _one(emotional)
    by_name = _one(_named(profiles, names.LABEL, whole=True)) or _one(_named(profiles, names.LABEL))
    if kind in ("regression", "distribution"):
        return [_emotion_columns(numeric), scores, [p for p in by_name if p.numeric], numeric]
    if kind == "mixed":
        label = by_content or by_name or _one(classes)
        return [label and label + [p for p in scores or numeric if p not in label]]
    if emotional and not (by_content or by_name):
        return []
    flags = [p for p in numeric if p.content == "flags"]
    sure = [by_content, by_name, _emotion_columns(numeric), _one(_named(profiles, names.WEAK_LABEL)), scores]
    return [*sure, flags if len(flags) > 2 else [], _one(classes) if classes else numeric]


def _emotion_columns(numeric: list[Profile]) -> list[Profile]:
    """Those named after emotions, with the columns of their sort whose names are less common."""
    known = _named(numeric, names.EMOTIONS)
    if len(known) < 2:
        return []
    if all(p.content == "flags" for p in known):
        return [p for p in numeric if p.content == "flags"]
    return numeric[numeric.index(known[0]) : numeric.index(known[-1]) + 1]


def _named(profiles: list[Profile], words: frozenset[str], whole: bool = False) -> list[Profile]:
    return [p for p in profiles if names.is_named(p.name, words, whole) and (whole or p.content != "prose")]


def _one(profiles: list[Profile]) -> list[Profile]:
    return profiles if len(profiles) == 1 else []


def label_kind(table: Table, columns: list[str]) -> tuple[TableKind, list[str]]:
    """The kind, and the columns in the order that it takes them."""
    profiles = [Profile.of(table, column) for column in columns]
    first, words = profiles[0], [p.name for p in profiles if not p.numeric and p.content != "nothing"]
    if len(profiles) == 1:
        if first.content == "unclear":
            example = next(cell for cell in table.frame[first.name] if "," in cell)
            raise EmolibError(
                f'{table.file.path}: {example!r} under "{first.name}" may be a list of codes or have a decimal comma. '
                "Say which with --kind multi or --kind regression."
            )
        rated = first.content == "scores" or (first.content == "codes" and first.is_named(names.SCORE))
        return "regression" if rated else "multi" if first.content == "lists" else "single", columns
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
    dimensions = all(p.is_named(names.SCORE) and not p.is_named(names.EMOTIONS) for p in profiles)
    return "multi" if (values >= 0).all() and (values == 0).mean() > 0.3 and not dimensions else "regression", columns
