"""Encoding NLPCC2018 posts with bert-base-chinese against transformers, and what 8-bit integers cost in micro F1."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import Ridge
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.preprocessing import scale
from torch.utils.mkldnn import MkldnnLinear

from benchmarks.harness import race, record
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.features.encoder import SentenceEncoder
from emolib.features.sentence_vectors import Encoding
from emolib.sources.card import source
from emolib.sources.fetch import fetch
from emolib.studies.catalog import entries

BATCH = 32
SCORED = 800


def speed(ours: SentenceEncoder, plain: SentenceEncoder, texts: list[str]) -> None:
    """Two batches as sorting the whole corpus would make them, at its first and third quartiles of length."""
    ranked = sorted(texts, key=lambda text: len(plain.encoder.tokenizer(text)["input_ids"]))
    sample = [text for start in (len(texts) // 4, 3 * len(texts) // 4) for text in ranked[start : start + BATCH]]

    @torch.inference_mode()
    def transformers(texts: list[str]) -> None:
        for start in range(0, len(texts), BATCH):
            plain.encoder.model(
                **plain.encoder.tokenizer(texts[start : start + BATCH], padding=True, return_tensors="pt")
            )

    rivals = {
        "emolib": lambda: ours(sample),
        "transformers, batches of 32 sorted by length": lambda: transformers(sample),
    }
    rates = race({name: (work, len(sample)) for name, work in rivals.items()}, rounds=1)
    method = (
        "64 NLPCC2018 posts, from the first and third quartiles of length. transformers runs in float32. The ratio "
        "depends on the processor: without VNNI, so does emolib."
    )
    record("sentence_encoding", "Encoding with bert-base-chinese", "posts a second", rates, method)


def micro_f1(vectors: np.ndarray, labels: np.ndarray) -> float:
    """Of ridge regression's top label, over ten rounds of 5-fold cross-validation."""
    features = scale(vectors.astype(float))
    found = []
    for seed in range(10):
        scores = cross_val_predict(Ridge(len(features.T)), features, labels, cv=KFold(shuffle=True, random_state=seed))
        found.append(f1_score(labels, scores == scores.max(1, keepdims=True), average="micro"))
    return 100 * float(np.mean(found))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fetch(source("nlpcc2018"), Path(scratch, "nlpcc2018"))
        corpus, _ = ingest(CorpusParams(reader="nlpcc2018", path=f"{scratch}/nlpcc2018"))
    training = corpus.rows[corpus.rows["split"] == "train"]
    settings = Encoding.model_validate(entries()["features"]["bert-nlpcc2018"]["build"]["sentences"])
    ours = SentenceEncoder(settings)
    plain = SentenceEncoder(settings.model_copy(update={"int8": False}))
    speed(ours, plain, training["text"].tolist())

    for name, layer in list(plain.encoder.model.named_modules()):  # still float32, and sooner done
        if isinstance(layer, torch.nn.Linear) and torch.backends.mkldnn.is_available():
            plain.encoder.model.set_submodule(name, MkldnnLinear(layer, torch.float32))
    texts = training["text"].iloc[training["text"].str.len().argsort(kind="stable")[:SCORED]]
    encoders = {"emolib": ours, "float32": plain}
    scores = {name: micro_f1(each(texts.tolist()), corpus.targets[texts.index]) for name, each in encoders.items()}
    method = f"Ridge regression, trained and scored on each encoder's vectors of the {SCORED} shortest training posts."
    record("sentence_encoding", "What 8-bit encoding costs", "micro F1, in points", scores, method)


if __name__ == "__main__":
    main()
