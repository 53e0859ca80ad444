"""doccano: JSON, JSON Lines and CSV. An example that nobody labelled has an empty list."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, joined, objects, with_frame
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
    plain = list(frame) == ["id", "text", "label"] and frame["id"].str.isdecimal().all()
    plain = plain and frame["label"].str.fullmatch(r'\[(?:".*")?\]').all() and (frame["label"] == "[]").any()
    return commented or early or plain or has(table, "annotation_approver") or has(table, "entities", "relations")


def _read(table: Table) -> Export:
    if has(table, "text", "annotations"):
        table = _row_an_annotation(table)
    if has(table, "text", "label", "user", "annotation_approver"):
        return Export(joined(table, "user"), ["text"], ["label"], only_answers=True, rater="user")
    answer = next(name for name in _ANSWERS if name in table.frame)
    cells = table.frame[answer].replace("[]", "")
    if cells.str.fullmatch(r"[^[#]+(?:#[^#]+)+").any():  # as the CSV has several labels
        cells = cells.map(lambda cell: cell and as_text(cell.split("#")))
    table = with_frame(table, table.frame.assign(**{answer: cells}))
    return Export(table, ["text" if "text" in table.frame else "data"], [answer], only_answers=True)


def _row_an_annotation(table: Table) -> Table:
    """Lay early versions' JSON out as their CSV: a row for each label that a user gave. Spans stay as they are."""
    found = table.frame["annotations"].map(lambda cell: objects(cell) or [{}]).explode()
    if any("start_offset" in annotation or "text" in annotation for annotation in found):
        return table
    fields = {name: [as_text(annotation.get(name)) for annotation in found] for name in ("label", "user")}
    return with_frame(table, table.frame.loc[found.index].drop(columns="annotations").assign(**fields))


TOOL = Tool("doccano", _recognises, _read)
