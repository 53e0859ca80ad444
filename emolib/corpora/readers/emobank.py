"""EmoBank: sentences from several genres, scored from 1 to 5 for valence, arousal and dominance."""

from pathlib import Path
from typing import Literal

from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.published import read_csv
from emolib.corpora.rows import Rows
from emolib.corpus import Task

SCALE = (1, 5)
COLUMNS = ["V", "A", "D"]
TASK = Task(kind="regression", targets=("valence", "arousal", "dominance"), ranges=(SCALE,) * 3)


class Options(Settings):
    perspective: Literal["combined", "reader", "writer"] = "combined"
    """Whose emotion was rated. `combined` is the makers' weighted mean of the two."""


def read(path: Path, options: Options) -> Rows:
    file = find(path, "emobank.csv")[0]
    table = read_csv(file, ["id", "split", "text"], COLUMNS, SCALE).reset_index(drop=True)
    scores = table[COLUMNS]
    if options.perspective != "combined":
        ratings = read_csv(find(file.parent, f"{options.perspective}.csv")[0], ["id"], COLUMNS, SCALE)
        scores = ratings.groupby("id").mean().reindex(table["id"])
    return Rows(table[["id", "split", "text"]], scores.to_numpy(float), (TASK,))
