"""doccano: JSON, JSON Lines and CSV. An example that nobody labelled has an empty list."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, with_frame
from emolib.tables import Table
from emolib.tables.records import as_text

_ANSWERS = ("cats", "label", "labels", "entities", "annotations")


def _recognises(table: Table) -> bool:
    frame = table.frame
    answers = [name for name in _ANSWERS if name in frame]
    if not answers or not (has(table, "id", "text") or has(table, "id", "data")):
        return False
    commented = "Comments" in frame and frame["Comments"].str.fullmatch(r"(?s)(?:\[.*\])?").all()
    early = list(frame)[:2] == ["id", "data"] and answers == ["label"] and not table.file.fields
    return commented or early or has(table, "annotation_approver") or has(table, "entities", "relations")


def _read(table: Table) -> Export:
    answer = next(name for name in _ANSWERS if name in table.frame)
    cells = table.frame[answer].replace("[]", "")
    joined = cells.str.fullmatch(r"[^[#]+(?:#[^#]+)+")  # as the CSV has several labels
    if joined.any():
        cells = cells.map(lambda cell: cell and as_text(cell.split("#")))
    table = with_frame(table, table.frame.assign(**{answer: cells}))
    return Export(table, ["text" if "text" in table.frame else "data"], [answer], only_answers=True)


TOOL = Tool("doccano", _recognises, _read)
