"""Delimited text. A stray quotation mark is text, and never joins rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from emolib.base.errors import EmolibError
from emolib.tables.archives import Stream
from emolib.tables.decoding import read_lines
from emolib.tables.names import HEADINGS, TEXT, is_named, shape
from emolib.tables.records import Layout, Record, Records

DELIMITERS = ",;\t|"
MAX_CELL = 100_000_000
_SAMPLE_LINES = 400
_SAMPLE_SIZE = 60_000


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    """A line feed stands for none: the file has one column."""
    width: int
    """The usual number of cells."""
    spaced: bool
    """Whether a space follows each delimiter."""
    bare: bool
    """Whether the file's writer left quotation marks as they were, so that a pair round a cell is part of it."""
    familiar: frozenset[tuple[int, str]]
    """The shapes that cells have in each column."""

    def split(self, line: str) -> list[str]:
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells

    def parse(self, lines: Iterable[str], **options: Any) -> list[str] | None:
        """The first record, if it is well quoted."""
        delimiter = self.delimiter.replace("\n", "\0")
        try:
            return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=self.spaced, strict=True, **options))
        except csv.Error:
            return None

    def split_loosely(self, line: str) -> list[str]:
        """For quoted cells whose inner quotation marks were not doubled."""
        mark = re.escape(self.delimiter)
        cell = rf'(?:^|{mark})(?:"((?:[^"]|"[^"]*?"|")*?)" *(?={mark}|$)|([^{mark}]*))'
        return [quoted.replace('""', '"') or plain for quoted, plain in re.findall(cell, line.rstrip("\r\n"))]

    def is_row(self, line: str) -> bool:
        """Whether a line that stands between two quotation marks looks like a whole row of the table."""
        cells = self.parse([line]) or self.split(line)
        return len(cells) == self.width and any((i, shape(cell)) in self.familiar for i, cell in enumerate(cells))


def open_delimited(stream: Stream, layout: Layout, may_be_lines: bool) -> Records:
    """With `may_be_lines`, a file without a consistent delimiter has a text a line, quotation marks and all."""
    csv.field_size_limit(MAX_CELL)
    lines = partial(read_lines, stream, layout.encoding or "utf-8")
    sample = [line for line in islice(lines(), _SAMPLE_LINES) if line.strip()]
    if "".join(sample).count("\0") > len(sample):
        raise EmolibError(f"{stream.path}: this is not a table. emolib reads CSV, TSV, JSON, Parquet and xlsx.")
    delimiter = _delimiter(sample, may_be_lines) if layout.delimiter is None else layout.delimiter
    layout = layout.model_copy(update={"delimiter": delimiter})
    if may_be_lines and sample and not delimiter:
        if layout.header is None:
            layout = layout.model_copy(update={"header": sample[0].strip().lower() in TEXT})
        return Records(lambda: whole_lines(lines()), layout)
    dialect = _dialect(sample, delimiter or "\n")
    return Records(lambda: _records(lines(), dialect), layout)


def whole_lines(lines: Iterable[str]) -> Iterator[Record]:
    return (Record(number, [line.rstrip("\r\n")]) for number, line in enumerate(lines, 1))


def _widths(sample: list[str], delimiter: str) -> list[int]:
    """Cells a row, as far as a first look can tell."""
    dialect = Dialect(delimiter, 0, f'{delimiter} "' in "".join(sample), False, frozenset())
    return [len(record.cells) for record in _records(iter(sample), dialect)]


def _delimiter(sample: list[str], may_be_lines: bool) -> str:
    """Take CleverCSV's delimiter, unless it is only the punctuation of a single column of prose."""
    # Punctuation has a space after it, so a mark that most lines have without one is the likelier delimiter.
    tight = [d for d in DELIMITERS if sum(d in line.replace(d + " ", "") for line in sample) > len(sample) / 2]
    if "\t" in tight and all("\t" in line.strip() for line in sample[:20]):  # whatever commas its cells hold
        return "\t"
    if len(tight) == 1 and tight[0] in sample[0] and HEADINGS.intersection(sample[0].lower().rstrip().split(tight[0])):
        return tight[0]
    if not any(d in line for d in DELIMITERS for line in sample):
        return ""
    import clevercsv  # only here, since it is slow to import

    text = "".join(re.sub(r"[^,;\t|\"\n]{20,}|\0", "x", line.rstrip("\r\n") + "\n") for line in sample)
    found = clevercsv.Detector().detect(text[:_SAMPLE_SIZE], delimiters=tight or DELIMITERS)
    if found is None or not (delimiter := found.delimiter):
        return ""
    like_prose = "".join(sample).count(f"{delimiter} ") > 0.8 * "".join(sample).count(delimiter)
    reach = 1 if like_prose and may_be_lines else 5
    headings = (line.split(delimiter) for line in sample[:reach] if delimiter in line)
    if any(is_named(cell, HEADINGS, whole=True) and cell[0] != " " for cells in headings for cell in cells):
        return delimiter
    if like_prose and (may_be_lines or is_named(sample[0], TEXT, whole=True)):
        return ""
    widths = _widths(sample, delimiter)
    usual, rows = Counter(widths).most_common(1)[0]
    needed = 0.9 if like_prose or (may_be_lines and delimiter != "\t") else 0.5
    return delimiter if usual > 1 and rows >= needed * len(widths) else ""


def _dialect(sample: list[str], delimiter: str) -> Dialect:
    width = Counter(_widths(sample, delimiter) or [1]).most_common(1)[0][0]
    text = "".join(sample)
    rows = [line.rstrip("\r\n").split(delimiter) for line in sample]
    marked = [cell.strip() for row in rows for cell in row if '"' in cell]
    inside = sum('"' in cell.replace('""', "").strip('"') for cell in marked)
    plain = (row for row, line in zip(rows, sample, strict=True) if len(row) == width > 1 and '"' not in line)
    return Dialect(
        delimiter,
        width,
        spaced=0 < text.count(delimiter) == text.count(delimiter + " ") + text.count(delimiter + "\n") and width > 1,
        bare=inside > len(marked) / 3 and not any(re.fullmatch(r'"\w+"', cell) for cell in rows[0]),
        familiar=frozenset((i, shape(cell)) for row in plain for i, cell in enumerate(row) if cell.strip()),
    )


def _records(lines: Iterator[str], dialect: Dialect) -> Iterator[Record]:
    ahead: deque[str] = deque()  # lines that were looked at for a closing quotation mark
    number = 1
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        cells, more = _quoted(line, ahead, lines, dialect) if '"' in line else (dialect.split(line), 0)
        yield Record(number, cells)
        number += 1 + more
        for _ in range(more):
            ahead.popleft()


def _quoted(line: str, ahead: deque[str], lines: Iterator[str], dialect: Dialect) -> tuple[list[str], int]:
    """The cells of the record that starts at `line`, and how many further lines it takes."""
    used = 0

    def onwards() -> Iterator[str]:
        nonlocal used
        used = 0
        yield line
        while used < len(ahead) or (following := next(lines, None)) is not None:
            if used == len(ahead):
                ahead.append(following or "")
            used += 1
            yield ahead[used - 1]

    def joins_rows() -> bool:
        return used > 0 and all(dialect.is_row(each) for each in (line, *islice(ahead, used)) if each.strip())

    plain = dialect.split(line)
    cells = dialect.parse(onwards())
    if cells is not None and not joins_rows():
        return (plain, 0) if dialect.bare and not used and len(plain) == len(cells) else (cells, used)
    if '\\"' in line + "".join(islice(ahead, used)):
        cells = dialect.parse(onwards(), escapechar="\\")
        if cells is not None and len(cells) == dialect.width and not joins_rows():
            return cells, used
    loose = dialect.split_loosely(line) if len(line) < 2000 and line.count('"') < 20 else plain
    return (plain if len(plain) == dialect.width and (dialect.bare or len(loose) != len(plain)) else loose), 0
