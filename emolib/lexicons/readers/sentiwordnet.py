"""SentiWordNet's synsets. A word's scores are the means over its senses, each weighted by 1 / its rank."""

from pathlib import Path

import pandas as pd

from emolib.base.lines import find, matches
from emolib.base.settings import Settings
from emolib.lexicons.polarity import NUMBER
from emolib.lexicons.table import Lexicon

SENSE = r"\S+#[1-9]\d*"
LINE = rf"\w\t\d+\t({NUMBER})\t({NUMBER})\t({SENSE}(?: {SENSE})*)\t.*"


def read(path: Path, options: Settings) -> Lexicon:
    synsets = matches(find(path, "SentiWordNet*")[0], LINE, "a synset with two scores and its terms", skip=r"\s*#.*")
    senses = pd.DataFrame(
        [
            (term, 1 / int(rank), float(positive), float(negative))
            for positive, negative, terms in synsets
            for term, rank in (sense.rsplit("#", 1) for sense in terms.split())
        ],
        columns=["term", "weight", "positive", "negative"],
    ).set_index("term")
    weights = senses.pop("weight")
    means = senses.mul(weights.to_numpy(), axis=0).groupby("term").sum().div(weights.groupby("term").sum(), axis=0)
    entries = means.reset_index().melt("term", var_name="category")
    return Lexicon.parsed(path, entries[entries["value"] > 0], f"{len(synsets):,} synsets")
