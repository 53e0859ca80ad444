"""How good `emolib.train` is with 50 and 200 labels, beside logistic regression on MiniLM and, if asked, SetFit.

    python -m benchmarks.few_labels [--samples 8] [--setfit isear tec]

It reads the sources isear, tec, emoint, meld, fairy_tales and emobank, from EMOLIB_DATA or else from data/raw/.
A hash of its text puts each row into one of two halves. Labelled samples come from the half on which the head's prior
was chosen, and every score is on the other.
"""

import argparse
import hashlib
import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize

import emolib
from benchmarks.harness import record_table
from emolib.base.lines import find
from emolib.corpora.ingest import usable
from emolib.corpora.params import CorpusParams
from emolib.methods.encoder.model import EncoderModel
from emolib.methods.encoder.stacking import HEAD
from emolib.prediction.model import Model
from emolib.pretrained.batching import pack
from emolib.pretrained.runtime import Encoded, OnnxNetwork
from emolib.pretrained.texts import FrozenEncoder
from emolib.pretrained.usual import usual_encoder
from emolib.text.tokens import Tokens
from emolib.workspace import paths

TRANSFER = {"isear": {}, "tec": {}, "emoint": {"intensity": False}, "meld": {}, "fairy_tales": {}}
GENRES = "EmoBank's genres"
SIZES = (50, 200)
POOL = 1000
TEST_ROWS = 1000
MINILM = usual_encoder("frozen", "en")

Predict = Callable[[pd.Series], np.ndarray]


def source(name: str) -> Path:
    return Path(os.environ.get("EMOLIB_DATA", paths.RAW)) / name


def labelled(name: str) -> pd.DataFrame:
    """Return a corpus's distinct clean texts with their labels."""
    reader = "emobank" if name == GENRES else name
    rows = usable(CorpusParams(reader=reader, path=str(source(reader)), options=TRANSFER.get(name, {})).read())
    if name == GENRES:
        genres = pd.read_csv(find(source(reader), "meta.tsv")[0], sep="\t").groupby("id")["category"].first()
        labels = genres.str.lower().reindex(rows.frame["id"]).to_numpy()  # as `predict` spells them
    else:
        labels = np.array(rows.tasks[0].targets)[rows.targets.argmax(1)]
    return pd.DataFrame({"text": rows.frame["text"], "label": labels}).dropna().drop_duplicates("text")


def halves(name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the guide half and the test half, each shuffled."""
    frame = labelled(name).sample(frac=1, random_state=0)
    guides = frame["text"].map(lambda text: hashlib.sha256(text.encode()).digest()[0] % 2 == 0)
    return frame[guides], frame[~guides]


def macro_f1(test: pd.DataFrame, predicted: np.ndarray | pd.Series) -> float:
    return f1_score(test["label"], predicted, average="macro")


def minilm(texts: pd.Series) -> np.ndarray:
    """Return all-MiniLM-L6-v2's vectors as sentence-transformers gives them: mean-pooled, and of unit length."""
    encoder = FrozenEncoder(MINILM)
    tokens = pack(encoder.tokenizer(texts.tolist(), truncation=True, max_length=256)["input_ids"])
    return normalize(encoder.cached(tokens, paths.CACHE))


class Remembering:
    """All models share one frozen network, so it need read a corpus's test rows only once."""

    def __init__(self) -> None:
        self.network: OnnxNetwork | None = None
        self.seen: dict[bytes, Encoded] = {}

    def predict(self, model: Model, texts: pd.Series) -> pd.Series:
        assert isinstance(model.scorer, EncoderModel) and HEAD in model.scorer.probes, "no ready model is installed"
        self.network = model.scorer.network
        return replace(model, scorer=replace(model.scorer, network=self)).predict(texts)["prediction"].fillna("")

    def with_vectors(self, tokens: Tokens) -> Encoded:
        assert self.network
        key = tokens.ids.tobytes()
        if key not in self.seen:
            self.seen[key] = self.network.with_vectors(tokens)
        return self.seen[key]


def logistic(vectors: np.ndarray, labels: pd.Series) -> LogisticRegression:
    """On vectors of unit length, balanced classes and C = 10 score well above scikit-learn's defaults."""
    return LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(vectors, labels)


def setfit(sample: pd.DataFrame) -> Predict:
    """Train SetFit at its defaults, with a class-balanced head. It needs `pip install setfit`."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained(MINILM.name, revision=MINILM.revision, head_params={"class_weight": "balanced"})
    arguments = TrainingArguments(save_strategy="no", report_to="none", show_progress_bar=False)
    Trainer(model=model, args=arguments, train_dataset=Dataset.from_pandas(sample, preserve_index=False)).train()
    return lambda texts: np.asarray(model.predict(texts.tolist()))


def trials(name: str, samples: int) -> pd.DataFrame:
    """Return a row for each size and sample."""
    pool, test = halves(name)
    pool = pool[:POOL].reset_index(drop=True)
    test = test[:TEST_ROWS]
    pool_vectors = minilm(pool["text"])
    test_vectors = minilm(test["text"])
    remembering = Remembering()
    found = []
    for size in SIZES:
        for seed in range(samples):
            sample = pool.sample(size, random_state=seed)
            timed = seed == samples - 1  # the others skip the learning curve, which changes no model
            started = time.process_time()
            model = emolib.train(sample, "text", "label", kind="single", **({} if timed else {"learning_curve": ()}))
            seconds = time.process_time() - started if timed else np.nan
            truth = macro_f1(test, remembering.predict(model, test["text"]))
            rival = logistic(pool_vectors[sample.index], sample["label"])
            printed = model.held_out.score
            found.append(
                {
                    "corpus": name,
                    "size": size,
                    "emolib": truth,
                    "logistic": macro_f1(test, rival.predict(test_vectors)),
                    "covered": printed.low <= truth <= printed.high,
                    "width": printed.high - printed.low,
                    "seconds": seconds,
                }
            )
    return pd.DataFrame(found)


def against_logistic(samples: int) -> None:
    table = pd.concat(trials(name, samples) for name in (*TRANSFER, GENRES))
    table = pd.concat([table, table[table["corpus"] != GENRES].assign(corpus="mean of the five")])
    means = table.groupby(["corpus", "size"], sort=False).mean().unstack("size")
    columns = [(who, size) for size in SIZES for who in ("emolib", "logistic")]
    method = f"The mean of {samples} random samples, each scored on up to {TEST_ROWS:,} rows of the corpus's test half."
    record_table(
        "few_labels",
        "Macro F1 with few labels",
        ["corpus", *(f"{who}, {size} labels" for who, size in columns)],
        [[name, *means.loc[name, columns]] for name in (*TRANSFER, "mean of the five", GENRES)],
        f"{method} `logistic` is logistic regression on all-MiniLM-L6-v2, with balanced classes and C = 10.",
    )
    by_size = table[table["corpus"].isin(TRANSFER)].groupby("size")[["covered", "width", "seconds"]].mean()
    record_table(
        "few_labels",
        "The printed interval, and the time of emolib.train",
        ["labels", "share of 95% intervals that hold the test score", "mean width", "CPU seconds"],
        [[str(size), *figures] for size, *figures in by_size.itertuples()],
        f"{samples} samples of each emotion corpus. Seconds are CPU time once imported, on one sample of each.",
    )


def against_setfit(names: list[str]) -> None:
    rows = []
    for name in names:
        pool, test = halves(name)
        sample = pool[:POOL].reset_index(drop=True).sample(SIZES[0], random_state=0)
        test = test[:TEST_ROWS]
        emolib.train(sample, text="text", label="label", kind="single")  # so that neither pays for its imports
        started = time.process_time()
        model = emolib.train(sample, text="text", label="label", kind="single")
        between = time.process_time()
        predict = setfit(sample)
        seconds = [between - started, time.process_time() - between]
        ours = model.predict(test["text"])["prediction"].fillna("")
        rows.append([name, macro_f1(test, ours), macro_f1(test, predict(test["text"])), *seconds])
    record_table(
        "few_labels",
        f"Against SetFit, with {SIZES[0]} labels",
        ["corpus", "emolib, macro F1", "SetFit, macro F1", "emolib, CPU seconds", "SetFit, CPU seconds"],
        rows,
        "One sample a corpus. SetFit tunes all-MiniLM-L6-v2 at its defaults, and its head has balanced classes.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=8)
    parser.add_argument("--setfit", nargs="+", choices=TRANSFER, help="Race SetFit on these corpora instead.")
    arguments = parser.parse_args()
    if arguments.setfit:
        against_setfit(arguments.setfit)
    else:
        against_logistic(arguments.samples)


if __name__ == "__main__":
    main()
