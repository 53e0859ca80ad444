"""Facebook posts, scored from 1 to 9 for valence and arousal. A target is the mean of the two annotators."""

from pathlib import Path

from emolib.base.lines import find
from emolib.base.settings import Settings
from emolib.corpora.published import read_csv
from emolib.corpora.rows import Rows
from emolib.corpus import Task

SCALE = (1, 9)
TEXT = "Anonymized Message"
COLUMNS = ["Valence1", "Valence2", "Arousal1", "Arousal2"]
TASK = Task(kind="regression", targets=("valence", "arousal"), ranges=(SCALE,) * 2)


def read(path: Path, options: Settings) -> Rows:
    table = read_csv(find(path, "*valence-arousal*.csv")[0], [TEXT], COLUMNS, SCALE).reset_index(drop=True)
    return Rows(table[TEXT].to_frame("text"), table[COLUMNS].to_numpy(float).reshape(-1, 2, 2).mean(2), (TASK,))
