"""TEC: tweets labelled by their author's emotion hashtag."""

from pathlib import Path

import pandas as pd

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.corpora.rows import Rows


def read(path: Path, options: Settings) -> Rows:
    file = find(path, "*tweets-clean.txt")[0]
    found = matches(file, r"(\d+):\t(.*)\t:: *(\w+)\s*", "<id>:<TAB><text><TAB>:: <label>")
    frame = pd.DataFrame(found, columns=["id", "text", "label"])
    return Rows.single(frame[["id", "text"]], frame["label"].tolist())
