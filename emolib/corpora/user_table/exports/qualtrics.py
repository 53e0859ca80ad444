"""Qualtrics: below the header come the questions' wording and, except in a workbook, a row of import ids."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from emolib.corpora.user_table.exports.tool import Export, Tool, without
from emolib.tables import Table, TableFile
from emolib.tables.names import words
from emolib.tables.records import as_text

_OWN = words(
    "StartDate EndDate Status IPAddress Progress Finished RecordedDate ResponseId ResponseID ResponseSet "
    "RecipientLastName RecipientFirstName RecipientEmail ExternalReference ExternalDataReference LocationLatitude "
    "LocationLongitude LocationAccuracy DistributionChannel UserLanguage"
) | {"Duration (in seconds)"}
_WORDING = {"Start Date", "End Date", "Response Type", "Response ID", "ResponseID", "Recorded Date"}
_UNFIT = {
    "preview": ("Survey Preview", "Survey Test", "Offline Survey Preview", "1", "2", "17"),
    "spam": ("Spam", "Survey Preview Spam", "Imported Spam", "8", "9", "12"),
}
"""These are the values of `Status`, in an export of choice text and in one of numbers."""


def _header(file: TableFile) -> tuple[int, list[list[str]]]:
    """Return where the header starts, and its rows. Another tool's file has none."""
    rows = [list(map(as_text, record.cells)) for record in islice(file.records.read(), 10)]
    for i, row in enumerate(rows):
        if i and sum(cell[2:10] == "ImportId" for cell in row) > len(row) / 2:
            return max(0, i - 2), rows[max(0, i - 2) : i + 1]
    for i, row in enumerate(rows[1:]):
        if _WORDING.intersection(row) and ({"V1", "V2"} <= set(rows[i]) or len(_OWN.intersection(rows[i])) > 1):
            return i, rows[i : i + 2]
    return 0, []


def _recognises(table: Table) -> bool:
    return not table.file.records.names and bool(_header(table.file)[1])


def _reopen(file: TableFile) -> TableFile:
    start, rows = _header(file)
    layout = file.layout.model_copy(update={"header": True})
    above = Counter({"title": start, "further header": len(rows) - 1})
    return replace(file, header=rows[0], layout=layout, start=start + len(rows), above=above)


def _read(table: Table) -> Export:
    for reason, statuses in _UNFIT.items() if "Status" in table.frame else ():
        table = without(table, table.frame["Status"].isin(statuses), reason)
    questions = [name for name in table.frame if name not in _OWN]
    return Export(table, questions, questions)


TOOL = Tool("Qualtrics", _recognises, _read, _reopen)
