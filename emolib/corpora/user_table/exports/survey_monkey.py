"""SurveyMonkey: below the questions comes a row that names each one's choices, or says "Response"."""

from itertools import zip_longest

from emolib.corpora.user_table.exports.tool import Export, Tool, first_rows, with_header
from emolib.tables import Table, TableFile
from emolib.tables.names import parts

_WHOLE_ANSWER = ("", "Response", "Open-Ended Response")


def _recognises(table: Table) -> bool:
    rows = first_rows(table.file)
    ids = [parts(cell) for cell in rows[0][:2]] if len(rows) > 1 else []
    return ids == [["respondent", "id"], ["collector", "id"]] and not any(rows[1][:2])


def _reopen(file: TableFile) -> TableFile:
    pairs = zip_longest(*first_rows(file)[:2], fillvalue="")
    return with_header(file, [question if choice in _WHOLE_ANSWER else choice for question, choice in pairs], 0, 2)


TOOL = Tool("SurveyMonkey", _recognises, Export, _reopen)
