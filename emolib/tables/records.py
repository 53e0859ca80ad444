"""What every file format gives: numbered rows of cells."""

import codecs
import datetime
import decimal
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field, field_validator

from emolib.base.settings import Settings

if TYPE_CHECKING:
    import pyarrow as pa


class Layout(Settings):
    """How a file is laid out. What is not given is worked out from the file."""

    sheet: str | int | None = None
    """A name, or a number from 1."""
    encoding: str | None = None
    delimiter: str | None = Field(None, max_length=1)
    """Empty for a file of one column."""
    header: bool | None = None

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError(f"{name!r} is no encoding. Common ones are utf-8, utf-16, cp1252 and gb18030.") from None
        return name and codecs.lookup(name).name

    @field_validator("delimiter", mode="before")
    @classmethod
    def _spelled_tab(cls, value: Any) -> Any:
        return "\t" if value in ("tab", r"\t") else value


class Record(NamedTuple):
    line: int
    """Where it starts in a text file; otherwise its row's number."""
    cells: list[Any]


@dataclass(frozen=True)
class Records:
    """A file that can be read any number of times, a row at a time."""

    read: Callable[[], Iterator[Record]]
    layout: Layout
    """As it was found to be."""
    names: list[str] | None = None
    """From a format that names its columns. In the others, the header is among the rows."""
    schema: "pa.Schema | None" = None
    notes: tuple[str, ...] = ()


_as_json = json.JSONEncoder(ensure_ascii=False, skipkeys=True, default=lambda value: as_text(value)).encode


def as_text(value: Any) -> str:
    """A cell as a person would have typed it. A missing value of any type is empty."""
    match value:
        case str():
            return value if value.isascii() else value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case _ if value is None or value is pd.NA or value is pd.NaT or value is np.ma.masked:
            return ""
        case np.floating() if not isinstance(value, float):
            return as_text(float(str(value)))  # a float32 keeps its short form
        case np.datetime64() | np.timedelta64() | complex() | np.complexfloating() if np.isnan(value):
            return ""
        case decimal.Decimal() if value.is_nan():
            return ""
        case float():
            return "" if value != value else repr(float(value)).removesuffix(".0")
        case np.ndarray():
            return as_text(value.tolist())
        case bool() | list() | tuple() | dict():
            return as_text(_as_json(value))
        case bytes():
            return value.decode(errors="backslashreplace")
        case datetime.datetime():
            return value.isoformat(" ")
        case _ if hasattr(value, "as_py"):  # an Arrow scalar
            return as_text(value.as_py())
    return str(value)
