"""MSED: stock photographs, each with a title and a caption, and one of six emotions."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import read_json
from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.images import hash_images
from emolib.corpora.rows import Rows

SPLITS = ("train", "dev", "test")
SUBSET = Path(__file__).with_name("msed_subset.json")


class Options(Settings):
    subset: bool = False
    """Keep only the class-balanced rows that the published results used, whose numbers msed_subset.json lists."""


def read(path: Path, options: Options) -> Rows:
    table = pd.concat([_split(find(path, f"{split}.csv")[0], split) for split in SPLITS], ignore_index=True)
    rows = Rows.single(table[["id", "text", "split", "image"]], table["Emotion"].str.strip().tolist())
    if options.subset:
        listed = {f"{split}-{number}" for split, numbers in read_json(SUBSET).items() for number in numbers}
        rows = rows.drop(~rows.frame["id"].isin(listed), "outside the published subset")
    rows = hash_images(rows)
    rows = rows.drop(rows.frame.get("image_hash", pd.Series("", rows.frame.index)) == "", "no image")
    used, whole = (" / ".join(f"{(part['split'] == s).sum():,}" for s in SPLITS) for part in (rows.frame, table))
    which = f"that {SUBSET.name} lists and " if options.subset else ""
    notice = (
        f"MSED is for research only. Used: the {used} of its {whole} train / dev / test rows {which}that have an image."
    )
    return replace(rows, notice=notice)


def _split(file: Path, split: str) -> pd.DataFrame:
    """Data row n, counted from 1, shows images/n.jpg."""
    try:
        table = pd.read_csv(file, usecols=["Title", "Caption", "Emotion"], dtype="str", keep_default_na=False)
    except ValueError as error:
        raise EmolibError(f"{file}: expected MSED's CSV, with Title, Caption and Emotion ({error}).") from None
    numbers = range(1, len(table) + 1)
    return table.assign(
        id=[f"{split}-{number}" for number in numbers],
        text=table["Title"].str.rstrip(". ") + ". " + table["Caption"],
        split=split,
        image=[(file.parent / f"images/{number}.jpg").as_posix() for number in numbers],
    )
