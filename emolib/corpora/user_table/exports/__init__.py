"""The files that labelling tools write. Each tool is one module, and one line in `TOOLS`."""

from emolib.corpora.user_table.exports import (
    appen,
    argilla,
    doccano,
    fasttext,
    hugging_face,
    label_studio,
    mechanical_turk,
    prodigy,
    qualtrics,
    spacy_cats,
    survey_monkey,
    toloka,
)
from emolib.corpora.user_table.exports.tool import Export, Tool
from emolib.tables import TableFile

TOOLS = (
    label_studio.JSON,
    label_studio.FLAT,
    prodigy.TOOL,
    doccano.TOOL,
    argilla.TOOL,
    argilla.EARLY,
    spacy_cats.TOOL,
    mechanical_turk.TOOL,
    appen.TOOL,
    toloka.TOOL,
    qualtrics.TOOL,
    survey_monkey.TOOL,
    hugging_face.TOOL,
    fasttext.COLUMN,
    fasttext.LINES,
)

__all__ = ["TOOLS", "Export", "Tool", "recognise"]


def recognise(file: TableFile) -> Tool | None:
    """Return the tool that wrote a file, going by the fields of its first rows."""
    head = file.read(200)
    return next((tool for tool in TOOLS if tool.recognises(head)), None)
