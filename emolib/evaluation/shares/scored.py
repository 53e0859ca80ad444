"""Reading what `predict` wrote: only the columns that are needed, since there may be millions of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.labels import MAX_LABELS
from emolib.evaluation.labelled.matching import Columns
from emolib.tables import Table, TableFile
from emolib.tables.numbers import HAS_ARROW, numbers, plain_floats
from emolib.tables.records import as_text
from emolib.tables.table import listing

SAMPLE = 2000
_BLOCK = 20_000
_PREDICTION = re.compile(r"prediction(_\d+)?")
_SCORE = "score_"


def read_columns(source: pd.DataFrame | Path, file: TableFile, wanted: Sequence[str]) -> pd.DataFrame:
    """Return some columns, indexed by line. Those of a DataFrame or a Parquet file keep their types."""
    wanted = list(dict.fromkeys(wanted))
    if not file.fields.keys().isdisjoint(wanted):
        return file.read().frame[wanted]
    places = [file.columns.index(name) for name in wanted]
    if isinstance(source, pd.DataFrame):
        frame = source.iloc[:, places]
    elif file.records.schema and source.suffix == ".parquet":
        import pyarrow.parquet as pq

        frame = pq.read_table(source, columns=[file.header[i] for i in places]).to_pandas(ignore_metadata=True)
    else:
        return _read_text(file, places).set_axis(wanted, axis=1)
    return frame.set_axis(wanted, axis=1).set_axis(pd.RangeIndex(1, len(frame) + 1))


def _read_text(file: TableFile, places: list[int]) -> pd.DataFrame:
    """Arrow reads a CSV file as `predict` writes it many times faster than the reader that takes any file."""
    layout = file.layout
    is_plain = layout.header and file.start == 1 and layout.encoding in ("utf-8", "utf-8-sig")
    if not (is_plain and layout.delimiter and file.path.suffix in (".csv", ".tsv") and HAS_ARROW):
        return _read_rows(file, places)
    import pyarrow as pa
    from pyarrow import csv

    names = [str(i) for i in range(len(file.header))]
    picked = [names[i] for i in places]
    try:
        frame = csv.read_csv(
            file.path,
            csv.ReadOptions(column_names=names, use_threads=False),
            csv.ParseOptions(delimiter=layout.delimiter, newlines_in_values=True),
            csv.ConvertOptions(include_columns=picked, column_types=dict.fromkeys(picked, pa.string())),
        ).to_pandas()
    except pa.ArrowInvalid:
        return _read_rows(file, places)
    frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    first = frame.iloc[:, 0]
    return frame[first != first.iloc[0]]  # files that were joined end to end repeat their header


def _read_rows(file: TableFile, places: list[int]) -> pd.DataFrame:
    pick = itemgetter(*places, places[0])  # with one place alone it would give no tuple
    is_text = file.layout.delimiter is not None

    def picked() -> Iterator[tuple[Any, ...]]:
        for line, cells, surplus in file.rows():
            if surplus:
                raise EmolibError(f"{file.path}, line {line}: this row does not have {len(file.header)} cells.")
            if cells and cells != file.header:
                yield line, *(pick(cells) if is_text else map(as_text, pick(cells)))

    rows = picked()
    blocks = []
    while block := list(islice(rows, _BLOCK)):
        lines, *columns, _ = zip(*block, strict=True)
        blocks.append(pd.DataFrame({i: pd.array(cells, "str") for i, cells in enumerate(columns)}, np.array(lines)))
    return pd.concat(blocks)


def as_strings(cells: pd.Series) -> pd.Series:
    """Return a column of any type as it would stand in a CSV file, without spaces around its cells."""
    if not isinstance(cells.dtype, pd.StringDtype):
        codes, distinct = pd.factorize(cells.map(as_text) if cells.dtype == object else cells)
        texts = pd.array([*map(as_text, distinct), ""], "str")
        cells = pd.Series(texts[codes], cells.index, name=cells.name)
    cells = cells.fillna("").str.strip()
    guarded = cells.str.match(r"'\s*[-=+@]")  # as `predict` keeps a spreadsheet from running a cell
    return cells.mask(guarded, cells.str.removeprefix("'")) if guarded.any() else cells


@dataclass(frozen=True)
class ScoreColumns:
    """The columns that hold a model's labels."""

    prediction: str | None
    scores: dict[str, str]
    """Each label has its column here. A table of predictions alone has none."""

    @classmethod
    def find(cls, sample: Table) -> "ScoreColumns":
        """Take the last model's columns. Scores such as valence, which follow a single label's, are passed over.

        `predict` writes its scores after its prediction, so a column such as `score_hidden` before it is the user's.
        """
        columns = sample.file.columns
        prediction = next((name for name in reversed(columns) if _PREDICTION.fullmatch(name)), None)
        start = columns.index(prediction) if prediction else 0
        if prediction == "prediction" and not any(name.startswith(_SCORE) for name in columns[start:]):
            start = 0
        scores = {_label(name, columns[:start]): name for name in columns[start:] if name.startswith(_SCORE)}
        if not prediction and not scores:
            raise EmolibError(
                f'{sample.file.path}: there is no column "prediction" or "score_...", only {listing(columns, 50)}. '
                "Score the texts first: emolib predict MODEL FILE -o scored.csv."
            )
        if not scores:
            return cls(prediction, scores)
        values = cls(prediction, scores).values(sample.file, sample.frame)
        sums = values[~np.isnan(values).any(1)].cumsum(1)
        whole = np.flatnonzero((np.abs(sums - 1) < 1e-3).all(0))
        if len(sums) and len(whole) and (np.abs(sums[:, -1] - 1) > 1e-2).any():
            scores = dict(islice(scores.items(), whole[0] + 1))
        return cls(prediction, scores)

    @property
    def names(self) -> list[str]:
        return [*filter(None, [self.prediction]), *self.scores.values()]

    def values(self, file: TableFile, frame: pd.DataFrame) -> np.ndarray:
        return np.column_stack([_numbers(file, frame[name]) for name in self.scores.values()])

    def read(self, file: TableFile, frame: pd.DataFrame) -> tuple[Columns, Columns, np.ndarray]:
        """Return the scores, the predicted labels, and which rows were scored at all."""
        if not self.scores:
            cells = as_strings(frame[self.prediction])
            chosen = _chosen(file, cells, None)
            return Columns(chosen.names, chosen.values.astype(float)), chosen, (cells != "").to_numpy()
        names = tuple(self.scores)
        values = self.values(file, frame)
        is_scored = ~np.isnan(values).any(1)
        if ((values < 0) | (values > 1 + 1e-6)).any():
            raise _not_labels(file, listing(list(self.scores.values())))
        if self.prediction:
            chosen = _chosen(file, as_strings(frame[self.prediction]), names)
        elif np.allclose(values[is_scored].sum(1), 1, atol=0.02):
            chosen = Columns(names, values.argmax(1)[:, None] == np.arange(len(names)))
        else:
            chosen = Columns(names, values >= 0.5)
        return Columns(names, values), chosen, is_scored


def _label(column: str, earlier: list[str]) -> str:
    """A name that was taken by one of the `earlier` columns got a number."""
    plain = re.sub(r"_\d+$", "", column)
    return (plain if plain in earlier else column).removeprefix(_SCORE)


def _numbers(file: TableFile, cells: pd.Series) -> np.ndarray:
    if pd.api.types.is_numeric_dtype(cells):
        return cells.to_numpy(float, na_value=np.nan)
    cells = cells if isinstance(cells.dtype, pd.StringDtype) else as_strings(cells)
    try:
        return plain_floats(cells).to_numpy()
    except ValueError:  # a spreadsheet has saved them, with decimal commas perhaps
        return numbers(Table(file, cells.fillna("").to_frame()), str(cells.name))


def _chosen(file: TableFile, cells: pd.Series, names: tuple[str, ...] | None) -> Columns:
    """Read predictions such as `anger, fear`."""
    codes, distinct = pd.factorize(cells)
    if any(re.fullmatch(r"(?:.*=)?-?\d*\.\d+(?:e-?\d+)?", cell) and cell not in (names or ()) for cell in distinct):
        raise _not_labels(file, str(cells.name))
    if names is None:
        names = tuple(sorted({label for cell in distinct for label in cell.split(", ") if label}))
        if len(names) > MAX_LABELS:
            raise _not_labels(file, str(cells.name))
    marks = np.zeros((len(distinct), len(names)), bool)
    for row, cell in enumerate(distinct):
        marks[row] = [name == cell if cell in names else f", {name}, " in f", {cell}, " for name in names]
        if cell and not marks[row].any():
            raise EmolibError(
                f'{file.path}, line {cells.index[codes == row][0]}: {cell[:40]!r} under "{cells.name}" is none of the '
                f"labels that have a score: {listing(names)}."
            )
    return Columns(names, marks[codes])


def _not_labels(file: TableFile, columns: str) -> EmolibError:
    return EmolibError(f"{file.path}: only labels have shares, but these are scores: {columns}.")
