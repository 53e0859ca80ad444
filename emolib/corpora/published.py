"""Reading a published CSV whose layout is known."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import read_text


def read_csv(file: Path, texts: Sequence[str], scores: Sequence[str], scale: tuple[float, float]) -> pd.DataFrame:
    """Read those columns, by line number. Texts stay as written, `None` and `nan` too; scores lie on the scale."""
    reader = csv.reader(io.StringIO(read_text(file), newline=""))
    try:
        header = next(reader, [])
        records = [(reader.line_num, cells) for cells in reader if any(cells)]
    except csv.Error as error:
        raise EmolibError(f"{file}, line {reader.line_num}: {error}. Use the original file.") from None
    if missing := [name for name in (*texts, *scores) if name not in header]:
        raise EmolibError(f"{file}: no column is named {missing[0]!r}. Use the original file.")
    if odd := [line for line, cells in records if len(cells) != len(header)]:
        raise EmolibError(f"{file}, line {odd[0]}: expected {len(header)} cells. Use the original file.")
    table = pd.DataFrame([cells for _, cells in records], [line for line, _ in records], header, "str")
    for name in scores:
        table[name] = pd.to_numeric(table[name], errors="coerce").astype(float)
        if odd := table.index[~table[name].between(*scale)].tolist():
            raise EmolibError(f"{file}, line {odd[0]}: expected {name} to be a number from {scale[0]} to {scale[1]}.")
    return table[[*texts, *scores]]
