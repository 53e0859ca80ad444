"""Parquet from Hugging Face's `datasets`. A `ClassLabel` column holds codes, and the file's metadata their names."""

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.exports.tool import Export, Tool, with_frame
from emolib.corpora.user_table.vocabulary import CIRCUMSTANCES, EMOTIONS, LABEL
from emolib.tables import Table
from emolib.tables.names import is_named
from emolib.tables.nested import flatten, parse_cell
from emolib.tables.records import as_text


def _class_names(table: Table) -> dict[str, list[str]]:
    """Return the names of each column that is a `ClassLabel` or a list of them."""
    schema = table.file.records.schema
    metadata = (schema.metadata or {}).get(b"huggingface", b"") if schema else b""
    fields = dict(flatten(parse_cell(as_text(metadata)), ""))
    found = {}
    for column in table.frame:
        feature = f".info.features.{column}"
        match fields.get(f"{feature}.names") or fields.get(f"{feature}.feature.names") or fields.get(feature):
            case [{"names": list(names)}] | list(names) if all(isinstance(name, str) for name in names):
                found[column] = names
    return found


def _read(table: Table) -> Export:
    def spelled(cell: str, names: list[str]) -> str:
        if isinstance(codes := parse_cell(cell), list):
            return as_text([spelled(as_text(code), names) for code in codes])
        if cell in ("", "-1"):  # the library's mark for a row without a label
            return ""
        if not cell.isdecimal() or int(cell) >= len(names):
            raise EmolibError(f"{table.file.path}: the code {cell[:40]!r} has no name in the file's metadata.")
        return names[int(cell)]

    frame = table.frame.copy()
    classes = _class_names(table)
    for column, names in classes.items():
        frame[column] = frame[column].map({cell: spelled(cell, names) for cell in frame[column].unique()})
    rivals = [name for name in frame if name not in classes and is_named(name, LABEL | EMOTIONS)]
    answers = [] if rivals else [name for name in classes if not is_named(name, CIRCUMSTANCES, whole=True)]
    return Export(with_frame(table, frame), answers=answers, only_answers=bool(answers))


TOOL = Tool("Hugging Face", lambda table: bool(_class_names(table)), _read)
