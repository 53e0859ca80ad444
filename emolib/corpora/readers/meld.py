"""MELD: the lines of dialogues from the series Friends, each with one of seven emotions. Only the text is read."""

from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.published import read_csv
from emolib.corpora.rows import Rows


class Options(Settings):
    speakers: bool = False
    """Begin each line with who says it, as in `Ann: Oh no.`"""


def read(path: Path, options: Options) -> Rows:
    if path.is_file():
        raise EmolibError(f"{path}: MELD is three files. Let `path` name their folder.")
    table = pd.concat([_split(path, split, options) for split in ("train", "dev", "test")], ignore_index=True)
    return Rows.single(table.drop(columns="label"), table["label"].tolist())


def _split(path: Path, split: str, options: Options) -> pd.DataFrame:
    file = find(path, f"{split}_sent_emo.csv")[0]
    table = read_csv(file, ["Utterance", "Speaker", "Emotion"], ["Dialogue_ID", "Utterance_ID"], (0, 10**6))
    text = table["Utterance"]
    if options.speakers:
        text = table["Speaker"].str.strip() + ": " + text
    document = f"{split}-" + table["Dialogue_ID"].astype(int).astype("str")  # each split counts its dialogues from 0
    position = table["Utterance_ID"].astype(int)
    return pd.DataFrame(
        {
            "id": document + "-" + position.astype("str"),
            "text": text,
            "split": split,
            "document": document,
            "position": position,
            "label": table["Emotion"].str.strip(),
        }
    )
