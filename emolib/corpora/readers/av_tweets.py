"""Tweets from an Analytics Vidhya contest, labelled by hashtag. The contest's own label marks hate speech."""

from collections import Counter
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.lines import find
from emolib.corpora.labelled_posts.labelling import Labelling, label
from emolib.corpora.rows import Rows

Options = Labelling


def read(path: Path, options: Labelling) -> Rows:
    posts = pd.concat(map(_table, find(path, "*.csv")), ignore_index=True).rename(columns={"tweet": "text"})
    distinct = posts.sort_values("id").drop_duplicates("text")  # some were posted hundreds of times
    return label(distinct, options, Counter({"repeats another post": len(posts) - len(distinct)}))


def _table(file: Path) -> pd.DataFrame:
    try:
        return pd.read_csv(file, usecols=["id", "tweet"], dtype="str", keep_default_na=False)
    except ValueError as error:
        raise EmolibError(f"{file}: expected the contest's CSV, with `id` and `tweet` ({error}).") from None
