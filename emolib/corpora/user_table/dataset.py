"""A user's labelled table, with any validation and test tables, as a corpus's rows."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.images import hash_images
from emolib.corpora.rows import Rows
from emolib.corpora.user_table import class_folders, columns, exports, guess, labels, raters
from emolib.corpora.user_table.exports import Export
from emolib.corpora.user_table.options import TableOptions
from emolib.corpora.user_table.text_column import text_column
from emolib.corpus import Columns
from emolib.tables.archives import check_size
from emolib.tables.table import Column, Table, listing, open_table

Source: TypeAlias = Path | pd.DataFrame
"""A file, a folder of classes, or a table in memory."""

MAX_TEXT = 1_000_000
"""Characters."""

_ROLES = ("text", "id", "document", "image", "split", "rater")
_SUMMARY = r"(?i)(?:grand )?totals?:?|sum|average|mean|合计"


@dataclass(frozen=True)
class Dataset:
    tables: dict[str, Table]
    """By split: `train` is the main table."""
    options: TableOptions
    """With text, labels, kind and language filled in."""

    @classmethod
    def read(cls, sources: Mapping[str, Source], options: TableOptions, propose: bool = False) -> Dataset:
        """With `propose`, also look for what params.yaml may decline: a tool's export, ids, a split and raters."""
        opened = {split: _open(source, options, propose) for split, source in sources.items()}
        tables = {split: _without_total(export.table) for split, (_, export) in opened.items()}
        tool, export = opened["train"]
        table = tables["train"]
        if table.frame.empty:
            skipped = [f"Left out as {reason}: {rows:,}." for reason, rows in table.skipped.items()]
            raise EmolibError("\n".join([f"{table.file.path} has no rows.", *skipped, *table.notes]))
        if len(table.frame.columns) == 1:
            class_folders.check_not_labelled_apart(table.file.path, options.labels)
        found, chosen = _roles(tables, export, options, propose)
        if not chosen:
            chosen = guess.label_columns(replace(export, table=table), found.values(), options.kind)
            chosen = [name for label in chosen for name in _label_columns(table, label, fields=True)]
        if propose or options.kind is None:
            labels.check_plain(table, chosen, options.kind)
        kind = options.kind
        if kind is None:
            kind, chosen = guess.label_kind(table, chosen)
            guess.check_classes(table, found, chosen, kind)

        def reference(name: str) -> Column:
            return int(name) if table.file.layout.header is False and name.isdecimal() else name

        settled: dict[str, Any] = {role: reference(name) for role, name in found.items()}
        settled |= {"labels": tuple(map(reference, chosen)), "kind": kind, "export": tool or options.export}
        settled["language"] = options.language or columns.language(table.frame[found["text"]])
        return cls(tables, options.model_copy(update=settled))

    def rows(self, stored: bool = False, lines: bool = False, written: bool = False) -> Rows:
        """`stored` says that the files are a workspace's copies, with their images laid out by `stored_image`.

        With `lines`, the column `line` has each row's line in its file, or its place in its DataFrame from 1.
        With `written`, the column of that name has each text as the table has it, and is never cleaned.
        """
        frame = pd.concat([self._inputs(split, stored) for split in self.tables])
        frame = frame.reset_index(names="line", drop=not lines)
        tables = list(self.tables.values())
        if written:
            frame["written"] = pd.concat([table[self.options.text or ""] for table in tables]).array
        targets, tasks = labels.read_targets(tables, self.options)
        dropped = sum((table.skipped for table in tables), Counter[str]())
        notes = [note for table in tables for note in table.notes]
        notes += [f"The label {old!r} is read as {new!r}." for old, new in self.options.rename.items() if new]
        rows = Rows(frame, targets, tasks, dropped, self.options.language or "en", notes=tuple(notes))
        rows = replace(rows, columns=self._column_names())
        if tasks[0].kind == "single":
            rows = rows.drop(rows.targets[:, : len(tasks[0].targets)].sum(1) > 1, "several labels")
        rows = rows.drop(rows.frame["text"] == "", "no text")
        if "rater" in frame:
            rows = raters.merge_ratings(rows.drop(rows.unlabelled, "no label"))
        elif self.options.kind in ("single", "distribution"):
            rows = replace(rows, agreement=raters.agreement_of_columns(tables, self.options))
        ids = rows.frame.get("id")
        if ids is not None and len(tables) > 1 and ids[ids != ""].duplicated().any():  # each file numbers its own rows
            rows = replace(rows, frame=rows.frame.assign(id=(rows.frame["split"] + "-" + ids).where(ids != "", "")))
        return hash_images(labels.without_empty_classes(rows))

    def _column_names(self) -> Columns:
        file = self.tables["train"].file
        if file.layout.header is False:
            return Columns()
        roles = {role: getattr(self.options, role) for role in columns.Roles.model_fields}
        names = {role: file.column(column) for role, column in roles.items() if column is not None}
        return Columns(**names, labels=tuple(map(file.column, self.options.labels)))

    def _inputs(self, split: str, stored: bool) -> pd.DataFrame:
        table = self.tables[split]
        path = table.file.path
        wanted = {role: column for role in _ROLES if (column := getattr(self.options, role)) is not None}
        rater = wanted.pop("rater", None)
        frame = pd.DataFrame({role: table[column].str.strip() for role, column in wanted.items()})
        if len(long := frame.index[frame["text"].str.len() > MAX_TEXT]):
            raise EmolibError(f"{path}, line {long[0]}: this text is past the limit of {MAX_TEXT:,} characters.")
        if rater is not None:  # a test file may have one label a text
            frame["rater"] = table[rater] if split == "train" or rater in table.frame else ""
        elif "id" in frame and len(twice := frame["id"][frame["id"].duplicated(keep=False) & (frame["id"] != "")]):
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


def _open(source: Source, options: TableOptions, propose: bool) -> tuple[str | None, Export]:
    """Return the tool that wrote a table, and the table. Stored columns without `export` are those of a plain one."""
    if isinstance(source, Path) and source.is_dir():
        file = replace(open_table(class_folders.read_class_folders(source)), path=source)
    else:
        if isinstance(source, Path):
            check_size(source, source.stat().st_size)
        file = open_table(source, options, several_columns=bool(options.labels))
    if (tool := exports.recognise(file)) is None:
        return None, Export(file.read())
    if propose or options.export or not options.labels:
        return tool.name, tool.read(tool.reopen(file).read())
    note = f"{file.path.name} comes from {tool.name}, but is read as a plain table. To change that, add it anew."
    return None, Export(replace(file, records=replace(file.records, notes=(*file.records.notes, note))).read())


def _roles(
    tables: dict[str, Table], export: Export, options: TableOptions, propose: bool
) -> tuple[dict[str, str], list[str]]:
    """Return the column of each role, and the label columns that the user has chosen."""
    table = tables["train"]
    wanted = {role: column for role in _ROLES if (column := getattr(options, role)) is not None}
    found = {role: table.file.column(column, f"--{role}") for role, column in wanted.items()}
    chosen = list(dict.fromkeys(name for label in options.labels for name in _label_columns(table, label, propose)))
    texts = [name for name in export.texts or table.frame if name not in (*found.values(), *chosen)]
    found["text"] = text_column(table, options.text, texts or None)
    if found["text"] in chosen:
        raise EmolibError(f'{table.file.path}: "{found["text"]}" cannot be both the text and a label.')
    offers = {}
    if propose or not chosen:
        offers["rater"] = export.rater or raters.rater_column(table, found["text"])
    if propose:
        offers["id"] = columns.id_column(tables.values())
        offers["split"] = columns.split_column(table) if len(tables) == 1 else None
    return {role: name for role, name in offers.items() if name and name not in chosen} | found, chosen


def _label_columns(table: Table, wanted: Column, fields: bool) -> list[str]:
    """`V,A,D` is three columns, unless one has that name. With `fields`, an object of numbers stands for its fields."""
    several = isinstance(wanted, str) and "," in wanted and wanted not in table.file.columns
    found = [table.file.column(part, "--label") for part in (str(wanted).split(",") if several else [wanted])]
    inner = [name for name, parent in table.file.fields.items() if [parent] == found]
    return inner if fields and inner and all(labels.are_numbers(table.frame[name]) for name in inner) else found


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
