"""Distributions beside their texts, for people and for other tools."""

from pathlib import Path

from emolib.corpus import Corpus
from emolib.enhancement.enhance import top_labels
from emolib.enhancement.targets import Targets
from emolib.tables.writers import Heading, write_table


def write_tables(targets: Targets, corpus: Corpus, folder: Path) -> None:
    """Write `<variant>.csv` and `<variant>.parquet`, with `id`, `text`, `label`, and a `share_<label>` for each label.

    Only the Parquet file has the texts exactly, since a CSV file guards those that a spreadsheet would run.
    """
    corpus, _ = top_labels(corpus)
    labels = corpus.tasks.targets
    names = ["id", "text", "label", *(f"share_{label}" for label in labels)]
    heading = Heading(names, lambda: ["float64" if name.startswith("share_") else "string" for name in names])
    rows = [corpus.rows["id"].tolist(), corpus.rows["text"].tolist(), [labels[i] for i in corpus.targets.argmax(1)]]
    for variant in targets.variants:
        shares = targets.for_reading(variant, corpus).astype(float).round(7)
        for suffix in (".csv", ".parquet"):
            write_table(folder / f"{variant}{suffix}", heading, [[*rows, *shares.T.tolist()]])
