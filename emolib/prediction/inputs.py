"""What is to be scored: a table, a folder of saved posts, or lines of text."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.user_table import exports
from emolib.corpora.user_table.class_folders import holds_posts, read_class_folders
from emolib.corpora.user_table.columns import Roles, image_column
from emolib.corpora.user_table.labels import canonical
from emolib.corpora.user_table.text_column import holds_labels, text_column
from emolib.corpus import Columns, Tasks
from emolib.prediction.model import image_name
from emolib.tables import Layout, Table, TableFile, open_table
from emolib.tables.delimited import whole_lines
from emolib.tables.nested import flatten, parse_cell
from emolib.tables.records import Record, Records, as_text
from emolib.tables.table import Row
from emolib.tables.writers import ArrowType
from emolib.training.card import ModelCard

STANDARD_INPUT = Path("-")

_SAMPLE = 2000
_TYPES: dict[frozenset[object], str] = {
    frozenset([int, "long"]): "int64",
    frozenset([bool]): "bool",
    frozenset([int]): "int64",
    frozenset([float]): "float64",
    frozenset([int, float]): "float64",
    frozenset([datetime.date]): "date32",
    frozenset([datetime.datetime]): "timestamp[us]",
}


@dataclass(frozen=True)
class InputTable:
    file: TableFile
    text: str
    document: str | None = None
    image: str | None = None
    image_folder: Path = Path()
    """What the names of images are relative to."""
    interactive: bool = False
    """Whether a person waits for each row's answer."""

    @classmethod
    def open(
        cls, path: Path, card: ModelCard | None = None, named: Roles | None = None, layout: Layout | None = None
    ) -> InputTable:
        """A role goes to the column that the user `named`, else to the one that the model's `card` was trained on."""
        if path.is_dir() and holds_posts(path):
            return cls._posts(path)
        named = named or Roles()
        file = replace(open_table(read_class_folders(path) if path.is_dir() else path, layout), path=path)
        if tool := exports.recognise(file):
            file = tool.reopen(file)
        sample = file.read(_SAMPLE)
        file = sample.file  # which has the dotted columns too
        for note in file.records.notes:
            say(note)
        trained = card.columns if card else Columns()

        def choose(role: str) -> str | None:
            if (wanted := getattr(named, role)) is not None:
                return file.column(wanted, f"--{role}")
            name = getattr(trained, role)
            if name is None or file.layout.header is False:
                return None
            return file.column(name, f"--{role}") if name.casefold() in map(str.casefold, file.columns) else None

        text = choose("text")
        if text is None or named.text is None:
            text = _text_column(sample, text, card, tool)
        document = choose("document") or next((c for c in file.columns if c.lower() == "document" and c != text), None)
        image = choose("image") or image_column(sample)
        return cls(file, text, document, image, path.parent)

    @classmethod
    def lines(cls, lines: TextIO) -> InputTable:
        """Read one text a line, once."""
        records = whole_lines(lines)
        return cls(_in_memory(STANDARD_INPUT, ["text"], lambda: records), "text", interactive=lines.isatty())

    @classmethod
    def _posts(cls, folder: Path) -> InputTable:
        from emolib.posts import read_posts

        posts = read_posts(folder)
        records = [Record(number, list(row)) for number, row in enumerate(posts.to_numpy(), 1)]
        return cls(_in_memory(folder, list(posts.columns), lambda: iter(records)), "text", image="image")

    def rows(self) -> Iterator[Row]:
        """A blank line is no row, while a row of empty cells is one."""
        return (row for row in self.file.rows() if row.cells)

    def getter(self, column: str) -> Callable[[Row], Any]:
        """Return what takes a column's cell from a row. A dotted column's is a field of the object in another."""
        parent = self.file.fields.get(column, column)
        index = self.file.columns.index(parent)
        if parent == column:
            return lambda row: row.cells[index]
        return lambda row: dict(flatten(parse_cell(as_text(row.cells[index])), parent)).get(column)

    def image_path(self, cell: object) -> Path | str:
        """Return the file that a cell of the image column names, or "" for none."""
        return self.image_folder / name if (name := image_name(cell)) else ""

    def types(self) -> list[ArrowType]:
        """Return Parquet's own, else the one type that holds all of a column's values, else text."""
        if schema := self.file.records.schema:
            return schema.types
        seen: list[set[object]] = [set() for _ in self.file.header]
        for row in self.rows() if self.file.layout.delimiter is None else ():
            for kinds, cell in zip(seen, row.cells, strict=True):
                kinds.add(type(cell))
                if type(cell) is int and abs(cell) > 2**53:  # a float would round it
                    kinds.add("long" if abs(cell) < 2**63 else str)
        return [_TYPES.get(frozenset(kinds - {type(None)}), "string") for kinds in seen]


def _text_column(table: Table, found: str | None, card: ModelCard | None, tool: exports.Tool | None) -> str:
    """Take the column that the model was trained on if it was `found`, and else the only one that can be meant."""
    trained = card.columns if card else Columns()
    labels = {canonical(target) for target in Tasks(card.tasks).targets} if card else set()
    if found is None:
        among = [name for name in tool.read(table).texts if name in table.frame] if tool else []
        label_columns = {name.casefold() for name in trained.labels}
        among = [name for name in among or table.frame if name.casefold() not in label_columns]
        return text_column(table, among=among, labels=labels, missing=trained.text)
    if holds_labels(table.frame[found], labels):
        raise EmolibError(f'{table.file.path}: "{found}" holds labels, not texts. Name the texts with --text.')
    return found


def _in_memory(path: Path, columns: list[str], records: Callable[[], Iterator[Record]]) -> TableFile:
    layout = Layout(delimiter="")
    return TableFile(path, Records(records, layout), columns, layout)
