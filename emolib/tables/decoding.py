"""From a file's bytes to its lines."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from emolib.base.errors import EmolibError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "gb18030"]
_BLOCK = 2**20
_UNDECODED = re.compile("[\udc80-\udcff]")


def guess_encoding(path: Path) -> str:
    """Valid UTF-8 is UTF-8 however odd it reads, as text that was encoded twice does."""
    matches = charset_normalizer.from_bytes(_evidence(path), cp_isolation=ENCODINGS, threshold=100)
    match = next((each for each in matches if each.encoding == "utf_8" and b"\0" not in each.raw[:99]), matches.best())
    if match is None:
        raise EmolibError(f"{path}: this is not text in a common encoding. Name its encoding with --encoding.")
    return "utf-8-sig" if match.encoding == "utf_8" and match.bom else codecs.lookup(match.encoding).name


def _evidence(path: Path) -> bytes:
    """The first block that is not plain ASCII, which says nothing about the rest."""
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            if not block.isascii() or b"\0" in block:
                while not block[-2:].isascii() and (more := file.read(2)):  # up to the end of a character
                    block += more
                return block
    return b""


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Each line with its line end."""
    number = 1
    try:
        with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
            for line in file:
                if not line.isascii() and _UNDECODED.search(line):
                    raise UnicodeError
                yield line.removeprefix("\ufeff")
                number += 1
    except UnicodeError:
        raise EmolibError(
            f"{path}, line {number}: this is not {encoding} text. Name the file's encoding with --encoding, "
            "or save it as UTF-8."
        ) from None


def describe_guess(path: Path, encoding: str) -> tuple[str, ...]:
    """A guess with a sample by which to judge it. UTF-8 is no guess: other text is hardly ever valid in it."""
    if encoding.startswith("utf-8"):
        return ()
    found = (re.search(r".{0,30}[^\0-\x7f].{0,30}", line[:10_000]) for line in read_lines(path, encoding))
    sample = next(filter(None, found), None)
    shown = f", which reads {sample[0].strip()!r}" if sample else ""
    return (f"The encoding was guessed to be {encoding}{shown}. If that is wrong, use --encoding.",)
