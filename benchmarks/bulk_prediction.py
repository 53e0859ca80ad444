"""Scoring large files with `linear`: memory as the file grows, and speed against the plain scikit-learn pipeline.

The model is trained on GoEmotions, whose comments are also the rows. Downloads it unless EMOLIB_DATA has it.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import race, record, timed
from benchmarks.textbook_linear import TextbookLinear
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.methods.linear.train import fit
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.prediction.model import Model
from emolib.sources.card import source
from emolib.sources.fetch import fetch
from emolib.training.card import ModelCard
from emolib.training.decision import Decision

RACED = 20_000
SIZES = (100_000, 1_000_000)


def train(folder: Path) -> tuple[pd.Series, TextbookLinear]:
    """Save our model in `folder`. Returns the corpus's texts, and the rival."""
    fetch(source("goemotions"), folder / "raw")
    params = CorpusParams(reader="goemotions", path=str(folder / "raw"), options={"taxonomy": "ekman"})
    corpus, _ = ingest(params)
    texts = corpus.rows["text"]
    fold = next(corpus.folds())
    fit(corpus, params.tokenizer(texts.tolist()), fold).write(folder)
    names = {"experiment": "benchmark", "method": "linear", "variant": "linear", "language": "en"}
    ModelCard(**names, tasks=corpus.meta.tasks, tokenizer=params.tokenizer, decision=Decision()).write(folder)
    return texts, TextbookLinear(texts.iloc[fold.train], corpus.targets[fold.train], corpus.tasks.targets)


def write_rows(texts: pd.Series, rows: int, path: Path) -> Path:
    pd.DataFrame({"id": np.arange(rows), "text": np.resize(texts.to_numpy(object), rows)}).to_csv(path, index=False)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        texts, rival = train(folder)
        model = Model.load(folder)
        file = write_rows(texts, RACED, folder / "in.csv")
        output = folder / "out.csv"
        rates = race(
            {
                "emolib": (lambda: score_file(model, InputTable.open(file), output), RACED),
                "pandas and scikit-learn": (lambda: rival.score_file(file, folder / "rival.csv"), RACED),
            }
        )
        method = (
            f"{RACED:,} comments from CSV to CSV with 7 labels, the model already loaded; the median of three. "
            "The rival has the same word 1-2-grams and character 2-5-grams, in float32, with a one-pattern tokenizer, "
            "and neither mends text nor works out the file's layout."
        )
        record("bulk_prediction", "Scoring a file with linear", "rows a second", rates, method)
        peaks = {
            f"{rows:,} rows": timed("emolib", "predict", folder, write_rows(texts, rows, file), "-o", output)[1]
            for rows in reversed(SIZES)
        }
    method = "The resident memory of `emolib predict` from CSV to CSV, sampled every 50 ms. The comments repeat."
    record("bulk_prediction", "Peak memory of scoring a file with linear", "MB", peaks, method)


if __name__ == "__main__":
    main()
