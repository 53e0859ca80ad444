"""Reading the line-based files that published corpora and lexicons come in."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from emolib.base.errors import EmolibError


def find(path: Path, *patterns: str) -> list[Path]:
    """Return `path` itself if it is a file, else its files that match the first pattern that has any."""
    if path.is_file():
        return [path]
    for pattern in patterns:
        if found := sorted(file for file in path.rglob(pattern) if "__MACOSX" not in file.parts):
            return found
    raise EmolibError(f"{path}: no file here is named like {' or '.join(patterns)}. Check `path` in params.yaml.")


def read_text(path: Path, encoding: str = "utf-8-sig") -> str:
    data = path.read_bytes()
    try:
        return (gzip.decompress(data) if path.suffix == ".gz" else data).decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise EmolibError(f"{path}, line {line}: this is not {error.encoding} text. Use the original file.") from None


def lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that are not blank. Only a line feed ends a line: texts hold U+0085 and the like."""
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if line.strip():
            yield number, line.removesuffix("\r")


def matches(path: Path, pattern: str, shape: str, skip: str | None = None) -> list[tuple[str, ...]]:
    """Return the groups of `pattern` in every line, but for lines like `skip`. Any other line is an error."""
    wanted = re.compile(pattern, re.DOTALL)
    found = []
    for number, line in lines(path):
        if match := wanted.fullmatch(line):
            found.append(match.groups())
        elif skip is None or not re.fullmatch(skip, line):
            raise EmolibError(f"{path}, line {number}: expected {shape}, but found {line[:80]!r}.")
    return found
