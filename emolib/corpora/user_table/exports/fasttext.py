"""fastText: a text a line, with words such as `__label__joy` before or after it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from emolib.corpora.user_table.exports.tool import Export, Tool, with_frame
from emolib.tables import Table, TableFile
from emolib.tables.archives import unpack
from emolib.tables.decoding import read_lines
from emolib.tables.records import Record, as_text

_LABEL = re.compile(r'(?<![^\s,;"])__label__([^\s,;"]+)(?:\s*,|;)?')
_ONLY_LABELS = r"(?:__label__\S+(?: +__label__\S+)*)?"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def _lines(file: TableFile) -> Iterator[str]:
    return read_lines(unpack(file.path), file.layout.encoding or "utf-8")


def _labels(line: str) -> str:
    labels = _LABEL.findall(line)
    return as_text(labels) if labels else ""


def _label_columns(table: Table) -> list[str]:
    """Return the columns of nothing but labels, in a table that has a header or more columns than the text."""
    file = table.file
    is_table = file.layout.header is not False or (file.layout.delimiter == "\t" and len(file.header) > 2)
    if not is_table or table.ragged or "__label__" in "".join(file.header):
        return []
    marked = [name for name in table.frame if table.frame[name].str.startswith("__label__").any()]
    return [name for name in marked if table.frame[name].str.fullmatch(_ONLY_LABELS).all()]


def _read_table(table: Table) -> Export:
    answers = _label_columns(table)
    frame = table.frame.assign(**{name: table.frame[name].map(_labels) for name in answers})
    return Export(with_frame(table, frame), answers=answers, only_answers=bool(answers))


def _is_lines(table: Table) -> bool:
    if table.file.layout.delimiter is None or not table.file.path.is_file():
        return False
    lines = [line for line in islice(_lines(table.file), 200) if line.strip()]
    has_header = table.file.layout.header and len(table.file.header) > 1 and not _labels(lines[0])
    return not has_header and sum(map(bool, map(_labels, lines))) > len(lines) / 3


def _text(line: str) -> str:
    """Take the labels off a line, and the comma and quotation marks of a program that wrote it as CSV."""
    text = _LABEL.sub("", line).strip()
    if not re.match(r'"__label__|__label__\S+[,;]"|.*[,;]__label__', line):
        return text
    text = text.rstrip(",;")
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"').strip() if quoted else text


def _reopen(file: TableFile) -> TableFile:
    def read() -> Iterator[Record]:
        for number, line in enumerate(_lines(file), 1):
            yield Record(number, [_text(line), _labels(line)])

    layout = file.layout.model_copy(update={"delimiter": None, "header": None})
    return TableFile(file.path, replace(file.records, read=read), ["text", "label"], layout)


COLUMN = Tool("fastText", lambda table: bool(_label_columns(table)), _read_table)
LINES = Tool("fastText", _is_lines, lambda table: Export(table, ["text"], ["label"], only_answers=True), _reopen)
