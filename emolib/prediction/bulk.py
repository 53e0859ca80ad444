"""Scoring any number of rows in bounded memory: one row out for each row in."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.base.progress import say
from emolib.prediction.chunks import chunked, document_ends
from emolib.prediction.inputs import InputTable
from emolib.prediction.language import language_notice
from emolib.prediction.model import Model, prepare
from emolib.prediction.overwriting import Output
from emolib.tables.records import as_text
from emolib.tables.table import Row, listing, unique
from emolib.tables.writers import Chunk, Heading, check_format, write_table

_PROGRESS_SECONDS = 5


@dataclass
class ScoringStats:
    rows: int = 0
    empty: int = 0
    """Rows that got no scores."""
    cut: int = 0
    guarded: int = 0
    """Cells of a CSV or TSV output that got an apostrophe."""
    ragged: list[int] = field(default_factory=list)
    """The lines of rows with too many or too few cells."""
    language: str | None = None
    """What is to be said about texts in another language than the model's."""


def score_file(
    model: Model,
    source: InputTable,
    output: Path | None,
    explain: bool = False,
    force: bool = False,
    receipts: Path | None = None,
) -> ScoringStats:
    """Write the source's rows and columns with the model's beside them, and say what happened.

    Without `force`, the only file that may be replaced is an earlier output that nobody has edited. The receipt that
    tells lies beside it, or in the folder `receipts`.
    """
    claim = None
    if output:
        check_format(output)
        target = Output(output, "scores", (source.file.path,), force, receipts)
        target.check()
        claim = target.claim
    header, stats = source.file.header, ScoringStats()
    added = model.score(prepare([]), explain).table
    names = unique([*source.file.columns, *added.columns])[len(source.file.columns) :]
    if names != list(added.columns):
        say(f"The input has such columns already, so the new ones are {listing(names)}.")
    kinds = ["float64" if pd.api.types.is_float_dtype(kind) else "string" for kind in added.dtypes]
    from_excel = source.file.layout.encoding not in (None, "utf-8")
    heading = Heading([*header, *names], lambda: source.types() + kinds, bom=from_excel)
    stats.guarded = write_table(output, heading, _scored(model, source, explain, stats), claim)

    scored = f"Scored {stats.rows:,} {'row' if stats.rows == 1 else 'rows'}"
    if output:
        scored += f" into {output}"
    if stats.empty:
        scored += f"; {stats.empty:,} had nothing to score"
    say(f"{scored}.")
    if stats.language:
        say(stats.language)
    if stats.cut:
        say(model.cut_notice(stats.cut))
    if stats.guarded:
        say(
            f"{stats.guarded:,} {'cell' if stats.guarded == 1 else 'cells'} got an apostrophe in front, so that no "
            "spreadsheet runs a leading =, +, - or @ as a formula. Parquet and JSON Lines are exact: "
            "use -o with .parquet or .jsonl."
        )
    if stats.ragged:
        say(
            f"Not {len(header)} cells: line {listing(stats.ragged)}. Missing cells were left empty. "
            "A row with too many has them in its last column, and no scores, since its text cannot be told."
        )
    return stats


def _scored(model: Model, source: InputTable, explain: bool, stats: ScoringStats) -> Iterator[Chunk]:
    text = source.getter(source.text)
    reported = time.monotonic()
    may_end = None
    if source.document:
        document = source.getter(source.document)
        may_end = document_ends(as_text(document(row)) for row in source.rows())
    chunks = chunked(source.rows(), lambda row: len(str(text(row))), may_end)
    if source.interactive:
        chunks = ([row] for row in source.rows())
    for chunk in chunks:
        cells = [[row.cells[i] for row in chunk] for i in range(len(source.file.header))]
        inputs = _inputs(source, chunk)
        table, cut = model.score(inputs, explain)
        stats.language = stats.language or language_notice(model.card, inputs["text"].tolist())
        stats.rows += len(chunk)
        stats.empty += int(table.iloc[:, 1].isna().sum())
        stats.cut += cut
        stats.ragged += [row.line for row in chunk if row.surplus]
        yield [*cells, *(_cells(column) for _, column in table.items())]
        if time.monotonic() - reported > _PROGRESS_SECONDS and not source.interactive:
            reported = time.monotonic()
            say(f"{stats.rows:,} rows so far")


def _inputs(source: InputTable, chunk: list[Row]) -> pd.DataFrame:
    def trusted(column: str) -> list[Any]:
        cell = source.getter(column)
        return ["" if row.surplus > 0 else cell(row) for row in chunk]

    images = map(source.image_path, trusted(source.image)) if source.image else None
    documents = list(map(source.getter(source.document), chunk)) if source.document else None
    return prepare(trusted(source.text), documents, images)


def _cells(column: pd.Series) -> list[Any]:
    if not pd.api.types.is_float_dtype(column):
        return column.tolist()
    return [value if value == value else None for value in column.astype(float).round(7).tolist()]
