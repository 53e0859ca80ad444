"""`emotions-en` beside the usual ways to get emotions without labels, on a sample of the transfer test rows.

pip install nrclex
EMOLIB_DATA=... python -m benchmarks.zero_shot [ROWS_A_CORPUS]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

import emolib
from benchmarks.harness import record_table
from emolib.corpora.ingest import read_usable
from emolib.corpora.params import CorpusReading
from emolib.evaluation.transfer import transfer_rows
from emolib.sources.card import source
from emolib.sources.fetch import fetch

CORPORA = ("isear", "tec", "emoint", "meld", "fairy_tales")
EKMAN = ("anger", "disgust", "fear", "joy", "sadness", "surprise")

Scorer = Callable[[list[str], list[str]], np.ndarray]
"""It takes texts and emotions, and returns a score for each pair."""


def ours() -> Scorer:
    model = emolib.load("emotions-en")
    return lambda texts, emotions: model.predict(texts)[[f"score_{name}" for name in emotions]].to_numpy()


def bart() -> Scorer:
    from transformers import pipeline

    classify = pipeline("zero-shot-classification", "facebook/bart-large-mnli", device="cpu")

    def score(texts: list[str], emotions: list[str]) -> np.ndarray:
        found = classify(texts, emotions, hypothesis_template="This text expresses {}.", batch_size=len(emotions))
        return np.array([[each["scores"][each["labels"].index(name)] for name in emotions] for each in found])

    return score


def nrclex() -> Scorer:
    from nrclex import NRCLex

    from emolib.text.tokenizer import split

    lexicon = NRCLex()
    rng = np.random.default_rng(0)

    def score(texts: list[str], emotions: list[str]) -> np.ndarray:
        counts = []
        for text in texts:
            lexicon.load_token_list(split(text.lower()))
            counts.append([lexicon.raw_emotion_scores.get(name, 0) for name in emotions])
        return counts + rng.random((len(texts), len(emotions))) / 2

    return score


def sample(name: str, rows: int) -> tuple[list[str], np.ndarray, list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        fetch(source(name), folder)
        texts, gold, emotions = transfer_rows(read_usable(CorpusReading(reader=name, path=str(folder))), EKMAN, "test")
    drawn = np.random.default_rng(0).permutation(len(texts))[:rows]
    return [texts[row] for row in drawn], gold[drawn].argmax(1), emotions


def main(rows: int = 200) -> None:
    samples = [sample(name, rows) for name in CORPORA]
    total = sum(len(texts) for texts, _, _ in samples)
    table = []
    for name, load in {"emotions-en": ours, "facebook/bart-large-mnli": bart, "NRCLex": nrclex}.items():
        score = load()
        started = time.perf_counter()
        answers = [score(texts, emotions).argmax(1) for texts, _, emotions in samples]
        rate = total / (time.perf_counter() - started)
        f1 = [f1_score(gold, found, average="macro") for (_, gold, _), found in zip(samples, answers, strict=True)]
        table.append([name, float(np.mean(f1)), *map(float, f1), rate])
    method = (
        f"Macro F1 on up to {rows} random rows of each test half, the same for all. The answer is the top score among "
        'the corpus\'s emotions. BART is asked "This text expresses joy." NRCLex counts the words that our tokenizer '
        "finds, without lemmas, and its ties are broken at random."
    )
    record_table("zero_shot", "Emotions without labels", ["", "mean", *CORPORA, "rows a second"], table, method)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
