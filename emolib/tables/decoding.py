"""From a file's bytes to its lines."""

import codecs
import io
import re
from collections.abc import Iterator

import chardet

from emolib.base.errors import EmolibError
from emolib.tables.archives import Stream

_EXAMINED = 2**25
"""The bytes from which the encoding is told."""


def detect_encoding(stream: Stream) -> str:
    found = chardet.detect(stream.head(_EXAMINED + 1), max_bytes=_EXAMINED, exclude_encodings=["utf-7", "hz"])
    if found["encoding"] is None:
        raise EmolibError(f"{stream.path}: this is not a table. emolib reads CSV, TSV, JSON, Parquet and xlsx.")
    return codecs.lookup(found["encoding"]).name.replace("ascii", "utf-8")


def read_lines(stream: Stream, encoding: str) -> Iterator[str]:
    """Yield each line with its line end."""
    number = 1
    try:
        with io.TextIOWrapper(stream.open(), encoding, newline="") as file:
            for line in file:
                yield line.removeprefix("\ufeff")
                number += 1
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            number += error.object.count(b"\n", 0, error.start)
        raise EmolibError(
            f"{stream.path}, line {number}: this is not {encoding} text. Name the file's encoding with --encoding."
        ) from None


def describe_guess(stream: Stream, encoding: str) -> str:
    """Show a guess with a sample by which to judge it."""
    found = (re.search(r".{0,30}[^\0-\x7f].{0,30}", line[:10_000]) for line in read_lines(stream, encoding))
    sample = next(filter(None, found), None)
    shown = f", which reads {sample[0].strip()!r}" if sample else ""
    return f"The encoding was guessed to be {encoding}{shown}. If that is wrong, use --encoding."
