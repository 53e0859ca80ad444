"""fastText: a text a line, with words such as `__label__joy` before or after it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from emolib.corpora.user_table.exports.tool import Export, Tool
from emolib.tables import Table, TableFile
from emolib.tables.archives import unpack
from emolib.tables.decoding import read_lines
from emolib.tables.records import Record, as_text

_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)\s*,?")


def _lines(file: TableFile) -> Iterator[str]:
    return read_lines(unpack(file.path), file.layout.encoding or "utf-8")


def _recognises(table: Table) -> bool:
    """A table that has such words in a column below a header is no fastText file."""
    file = table.file
    if file.layout.delimiter is None or not table.frame.head(50).map(lambda cell: "__label__" in cell).any(axis=None):
        return False
    lines = [line.split() for line in islice(_lines(file), 200) if line.strip()]
    marked = [words[0].startswith("__label__") or words[-1].startswith("__label__") for words in lines]
    has_header = file.layout.header and len(file.header) > 1 and not marked[0]
    return sum(marked) > len(lines) / 3 and not has_header


def _reopen(file: TableFile) -> TableFile:
    def read() -> Iterator[Record]:
        for number, line in enumerate(_lines(file), 1):
            labels = _LABEL.findall(line)
            yield Record(number, [_LABEL.sub("", line).strip(), as_text(labels) if labels else ""])

    layout = file.layout.model_copy(update={"delimiter": None, "header": None})
    return TableFile(file.path, replace(file.records, read=read), ["text", "label"], layout)


TOOL = Tool("fastText", _recognises, lambda table: Export(table, ["text"], ["label"], only_answers=True), _reopen)
