"""A user's labelled table, with any validation and test files, as a corpus's rows."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.images import hash_images
from emolib.corpora.rows import Rows
from emolib.corpora.user_table import columns, guess, labels
from emolib.corpora.user_table.options import TableOptions
from emolib.corpus import Columns
from emolib.tables.table import Column, Table, listing, read_table

MAX_TEXT = 1_000_000
"""Characters."""

_ROLES = ("text", "id", "document", "image", "split")
_SUMMARY = r"(?i)(?:grand )?totals?:?|sum|average|mean|合计"


@dataclass(frozen=True)
class Dataset:
    tables: dict[str, Table]
    """By split: `train` is the main file."""
    options: TableOptions
    """With text, labels, kind and language filled in."""

    @classmethod
    def read(cls, files: dict[str, Path], options: TableOptions, propose: bool = False) -> Dataset:
        """With `propose`, also look for what a user may decline: ids, a split, and mistyped labels."""
        tables = {split: _without_total(read_table(file, options)) for split, file in files.items()}
        table = tables["train"]
        if table.frame.empty:
            raise EmolibError("\n".join([f"{table.file.path} has no rows.", *table.notes]))
        found = {
            role: table.file.column(c, f"--{role}") for role in _ROLES if (c := getattr(options, role)) is not None
        }
        chosen = [name for label in options.labels for name in _label_columns(table, label)]
        found["text"] = columns.text_column(table, options.text, besides={*found.values(), *chosen})
        if propose:
            offers = {
                "id": columns.id_column(tables.values()),
                "split": len(tables) == 1 and columns.split_column(table),
            }
            found = {role: name for role, name in offers.items() if name and name not in chosen} | found
        if found["text"] in chosen:
            raise EmolibError(f'{table.file.path}: "{found["text"]}" cannot be both the text and a label.')
        chosen, kind = list(dict.fromkeys(chosen)), options.kind
        chosen = chosen or guess.label_columns(table, set(found.values()), kind)
        if kind is None:
            kind, chosen = guess.label_kind(table, chosen)

        def reference(name: str) -> Column:
            return int(name) if table.file.layout.header is False else name

        settled: dict[str, Any] = {role: reference(name) for role, name in found.items()}
        settled |= {"labels": tuple(map(reference, chosen)), "kind": kind}
        settled["language"] = options.language or columns.language(table.frame[found["text"]])
        if propose and kind != "regression" and not options.rename:
            cells = pd.concat([each[chosen[0]] for each in tables.values()])
            settled["rename"] = labels.typos(labels.count_names(cells))
        return cls(tables, options.model_copy(update=settled))

    def rows(self, stored: bool = False) -> Rows:
        """`stored` says that the files are a workspace's copies, with their images laid out by `stored_image`."""
        frame = pd.concat([self._inputs(split, stored) for split in self.tables], ignore_index=True)
        if "id" in frame and frame["id"][frame["id"] != ""].duplicated().any():  # each file numbers its own rows
            frame["id"] = (frame["split"] + "-" + frame["id"]).where(frame["id"] != "", "")
        targets, tasks = labels.read_targets(list(self.tables.values()), self.options)
        dropped = sum((table.skipped for table in self.tables.values()), Counter[str]())
        notes = [note for table in self.tables.values() for note in table.notes]
        notes += [f"The label {old!r} is read as {new!r}." for old, new in self.options.rename.items() if new]
        rows = Rows(frame, targets, tasks, dropped, self.options.language or "en", notes=tuple(notes))
        rows = replace(rows, columns=self._column_names())
        if tasks[0].kind == "single":
            rows = rows.drop(rows.targets[:, : len(tasks[0].targets)].sum(1) > 1, "several labels")
        return hash_images(labels.without_empty_classes(rows.drop(rows.frame["text"] == "", "no text")))

    def _column_names(self) -> Columns:
        file = self.tables["train"].file
        if file.layout.header is False:
            return Columns()
        roles = {role: getattr(self.options, role) for role in columns.Roles.model_fields}
        names = {role: file.column(column) for role, column in roles.items() if column is not None}
        return Columns(**names, labels=tuple(map(file.column, self.options.labels)))

    def _inputs(self, split: str, stored: bool) -> pd.DataFrame:
        table, wanted = self.tables[split], {role: getattr(self.options, role) for role in _ROLES}
        frame = pd.DataFrame({role: table[c].str.strip() for role, c in wanted.items() if c is not None})
        path = table.file.path
        if len(long := frame.index[frame["text"].str.len() > MAX_TEXT]):
            raise EmolibError(f"{path}, line {long[0]}: this text is past the limit of {MAX_TEXT:,} characters.")
        if "id" in frame and len(twice := frame["id"][frame["id"].duplicated(keep=False) & (frame["id"] != "")]):
            raise EmolibError(
                f"{path}: ids must be unique, but {twice.iloc[0]!r} is on lines "
                f"{listing(twice.index[twice == twice.iloc[0]].tolist(), 5)}. Mend them, or do without the id column."
            )
        if "split" in frame and split == "train":
            frame["split"] = _splits(path, frame["split"])
        elif len(self.tables) > 1:
            frame["split"] = split
        if "document" in frame and split != "train":  # each file may number its documents from the start
            frame["document"] = (f"{split}-" + frame["document"]).where(frame["document"] != "", "")
        if "image" in frame:
            frame["image"] = image_paths(frame["image"], path.parent, stored)
        return frame


def _label_columns(table: Table, wanted: Column) -> list[str]:
    """`V,A,D` is three columns, unless one has that name."""
    several = isinstance(wanted, str) and "," in wanted and wanted not in table.file.columns
    return [table.file.column(part, "--label") for part in (str(wanted).split(",") if several else [wanted])]


def image_paths(cells: pd.Series, folder: Path, stored: bool) -> list[str]:
    """The files that a table in `folder` names; empty where it names none."""
    names = (cell.strip().replace("\\", "/") for cell in cells)
    return [name and (folder / (stored_image(name) if stored else name)).as_posix() for name in names]


def stored_image(cell: str) -> str:
    """Where a workspace keeps an image, relative to its table: as the cell says, if that is inside the folder."""
    name = PurePosixPath(cell)
    if name.is_absolute() or ".." in name.parts or ":" in cell:
        return f"images/{hashlib.blake2b(cell.encode(), digest_size=8).hexdigest()}{name.suffix}"
    return str(name)


def _splits(path: Path, cells: pd.Series) -> pd.Series:
    splits = cells.str.lower().map(columns.SPLITS | {"": "train"})
    if len(unknown := cells[splits.isna()]):
        raise EmolibError(f"{path}, line {unknown.index[0]}: {unknown.iloc[0]!r} is not train, dev or test.")
    return splits


def _without_total(table: Table) -> Table:
    """A last row that sums up the others is no text."""
    last = [cell.strip() for row in table.frame.tail(1).to_numpy() for cell in row if cell.strip()]
    if last and re.fullmatch(_SUMMARY, last[0]) and not re.search("[a-zA-Z]", "".join(last[1:])):
        return replace(table, frame=table.frame.iloc[:-1], skipped=table.skipped + Counter(total=1))
    return table
