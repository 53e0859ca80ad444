"""A file's bytes, unpacked as they are read if the file is a .gz or a .zip."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from emolib.base.errors import EmolibError

MAX_BYTES = 2 * 10**9
"""A file that is read whole, and whatever is unpacked, may have this size."""
MAX_RATIO = 200
"""Past 100 MB, an archive may unpack to this many times its size."""

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_CLUTTER = re.compile(r"(?i)(?:^|/)(?:\.|__MACOSX/|readme|licen[cs]e)|/$")


@dataclass(frozen=True)
class Stream:
    path: Path
    suffix: str
    """The suffix of the unpacked file, in lower case."""
    open: Callable[[], Any]

    def head(self, size: int) -> bytes:
        with self.open() as file:
            return file.read(size)


def check_size(path: Path, size: int, limit: int | None = None) -> None:
    if size > (limit := min(MAX_BYTES, limit or MAX_BYTES)):
        raise EmolibError(f"{path} holds too much: the limit is {limit / 1e9:.2g} GB, unpacked. Use a part of it.")


def unpack(path: Path) -> Stream:
    """Open a file or the one file in an archive, which is checked whole before any of it is held."""
    if path.is_dir():
        raise EmolibError(f"{path} is a folder. Name a CSV, TSV, JSON, Parquet or xlsx file.")
    stream = Stream(path, path.suffix.lower(), partial(path.open, "rb"))
    limit = max(10**8, MAX_RATIO * path.stat().st_size)
    try:
        if stream.head(2) == b"\x1f\x8b":
            stream = _checked(Stream(path, PurePath(path.stem).suffix.lower(), partial(gzip.open, path)), limit)
        if stream.head(4) == b"PK\x03\x04":
            stream = _zip_member(stream, limit)
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
        raise EmolibError(f"{path}: this archive or workbook cannot be read ({error}). Save it again.") from None
    if stream.head(262)[257:] == b"ustar" and b"\0" in stream.head(100):
        raise EmolibError(f"{path} is a tar archive. Unpack it, and name the table or the folder in it.")
    return stream


def unpacked_suffix(path: Path) -> str:
    """Return the suffix of a file, or of the one file that it packs, going by names alone."""
    if path.suffix.lower() == ".gz":
        return PurePath(path.stem).suffix.lower()
    if path.suffix.lower() == ".zip":
        with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not _CLUTTER.search(name)]
            return PurePath(names[0]).suffix.lower() if len(names) == 1 else ""
    return path.suffix.lower()


def _checked(stream: Stream, limit: int) -> Stream:
    with stream.open() as file:
        while file.read(2**23):
            check_size(stream.path, file.tell(), limit)
    return stream


def _zip_member(stream: Stream, limit: int) -> Stream:
    with stream.open() as file, zipfile.ZipFile(file) as archive:
        check_size(stream.path, sum(member.file_size for member in archive.infolist()), limit)
        names = [name for name in archive.namelist() if not _CLUTTER.search(name)]
    if _WORKBOOK_PARTS.intersection(names):
        return stream
    if len(names) != 1:
        shown = f"{len(names):,} files, such as {names[:3]}"
        raise EmolibError(f"{stream.path} holds {shown}. Unpack it, and name one table or the folder.")
    member = Stream(
        stream.path, PurePath(names[0]).suffix.lower(), lambda: zipfile.Path(stream.open(), names[0]).open("rb")
    )
    if _checked(member, limit).head(4) == b"PK\x03\x04":
        raise EmolibError(f"{stream.path} holds a workbook or another archive. Unpack it first.")
    return member
