"""Two small files to try the commands on, made from the starter's model-written, model-labelled sentences."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.corpora.readers import starter
from emolib.sources.card import BUNDLED
from emolib.tables.writers import Heading, write_table

LABELLED = "reviews.xlsx"
UNLABELLED = "new.csv"
_HELD_BACK = 20


def write(folder: Path) -> None:
    if taken := [name for name in (LABELLED, UNLABELLED) if (folder / name).exists()]:
        raise EmolibError(f"{folder} already has {taken[0]}, so no example was written.")
    rows = starter.read(BUNDLED / "starter", starter.Options())
    labels = [starter.EMOTIONS[row.argmax()] if row.any() else "neutral" for row in rows.targets]
    columns = [[f"{number:04}" for number in range(1, len(labels) + 1)], rows.frame["text"].tolist(), labels]
    heading = Heading(["id", "review", "feeling"], widths=(6, 90, 10))
    write_table(folder / LABELLED, heading, [[column[:-_HELD_BACK] for column in columns]])
    write_table(folder / UNLABELLED, Heading(heading.names[:2]), [[column[-_HELD_BACK:] for column in columns[:2]]])
