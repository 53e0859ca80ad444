"""spaCy's `cats`: an object that gives each label a number from 0 to 1."""

from emolib.corpora.user_table.exports.tool import Export, Tool, has, under
from emolib.tables import Table


def _read(table: Table) -> Export:
    return Export(table, ["text"], ["cats"], only_answers=True)


TOOL = Tool("spaCy", lambda table: has(table, "text") and bool(under(table, "cats.")), _read)
