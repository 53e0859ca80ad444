"""ISEAR: people's reports of situations in which they felt one of seven emotions.

Three layouts circulate: the databank with pipes, the databank with commas, and `label,text` without a header.
"""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find, lines, read_text
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows

LABELS = {name: name for name in ("anger", "disgust", "fear", "guilt", "joy", "sadness", "shame")} | {"guit": "guilt"}
LABEL, KEY, TEXT = 36, 39, 40  # the databank's Field1, MYKEY and SIT


def read(path: Path, options: Settings) -> Rows:
    file = find(path, "isear.csv", "isear_databank.csv", "ISEAR.csv")[0]
    content = read_text(file)
    if content.startswith("ID|"):
        records = [(number, line.split("|")) for number, line in lines(file)]
    else:
        reader = csv.reader(io.StringIO(content, newline=""))
        records = [(reader.line_num, cells) for cells in reader if any(cells)]
    databank = content.startswith(("ID|", "ID,"))
    found = []
    for number, cells in records[1:] if databank else records:
        if databank and len(cells) > TEXT + 1:
            # A text may spill over further cells; STATE follows it, and then a trailing pipe.
            end = len(cells) - len(records[0][1]) + TEXT + 1
            key = cells[KEY]
            label = cells[LABEL]
            text = " ".join(cells[TEXT:end])
        else:
            key = ""
            label = cells[0]
            text = ",".join(filter(None, cells[1:]))
        if label.strip().lower() not in LABELS:
            raise EmolibError(
                f"{file}, line {number}: expected one of ISEAR's seven emotions, but found {label[:40]!r}."
            )
        found.append((key, _mend(text), LABELS[label.strip().lower()]))
    frame = pd.DataFrame(found, columns=["id", "text", "label"])
    return Rows.single(frame[["id", "text"]], frame["label"].tolist())


def _mend(text: str) -> str:
    """`á` marks an old line wrap. A text with escaped quotation marks also ends in a stray one."""
    text = re.sub(r"(?<!\w)á(?!\w)", " ", text)
    return re.sub(r'\\"?', '"', re.sub(r'(?<!\\)"\s*$', "", text)) if "\\" in text else text
