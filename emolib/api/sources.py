"""The tables and options that Python callers hand over."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError

Label = str | int | Sequence[str | int]


def as_source(table: pd.DataFrame | str | Path) -> pd.DataFrame | Path:
    """Return a DataFrame as it is, and a file's name as a path that exists."""
    if isinstance(table, pd.DataFrame):
        return table
    if not isinstance(table, str | Path):
        raise EmolibError(f"A pandas DataFrame or a file's name is needed here, not a {type(table).__name__}.")
    path = Path(table).expanduser()
    if not path.exists():
        raise EmolibError(f"{path} does not exist.")
    return path


def name_of(source: pd.DataFrame | Path) -> str:
    return str(source) if isinstance(source, Path) else "the DataFrame"


def reader_options(label: Label | None = None, **options: Any) -> dict[str, Any]:
    """Return the options of the reader `table` that the caller has set."""
    found = {key: value for key, value in options.items() if value is not None}
    labels = [label] if isinstance(label, str | int) else list(() if label is None else label)
    return found | {"labels": labels} if labels else found
