"""The encoder and its student against `transformers.pipeline` with the same checkpoint.

Run it in a workspace that has built `encoder-goemotions` and `encoder-tec`.
"""

from functools import partial

import torch
import transformers

import emolib
from benchmarks.harness import race, record_table
from emolib.corpus import Corpus
from emolib.pretrained.hub import HubModel
from emolib.workspace import paths

FEW = 320
MANY = 10_000
TRIAL = 64
BATCHES = (1, 4, 8, 16, 32)


def measure(name: str) -> None:
    teacher, student = (emolib.load(paths.MODELS / f"encoder-{name}", variant) for variant in ("encoder", "student"))
    texts = Corpus.read(paths.CORPORA / name).rows["text"].sample(MANY, random_state=0).tolist()
    few = texts[:FEW]
    config = teacher.scorer.config
    source = HubModel(name=config.encoder, revision=config.revision)

    def pipeline(dtype: torch.dtype) -> partial:
        labels = len(teacher.tasks.targets)
        model = source.load("AutoModelForSequenceClassification", num_labels=labels, dtype=dtype)
        made = transformers.pipeline("text-classification", model, tokenizer=source.load("AutoTokenizer"), device="cpu")
        return partial(made, top_k=None, truncation=True)

    plain = pipeline(torch.float32)
    half = pipeline(torch.bfloat16)
    trials = {size: (partial(plain, few[:TRIAL], batch_size=size), TRIAL) for size in BATCHES}
    rates = race(trials, rounds=1)
    size = max(rates, key=rates.get)
    rates = race(
        {
            "student": (partial(student.predict, texts), MANY),
            f"encoder, in {'8-bit integers' if config.int8 else 'float32'}": (partial(teacher.predict, few), FEW),
            f"pipeline, at its best batch size of {size}": (partial(plain, few, batch_size=size), FEW),
            "pipeline, rows sorted by length, bfloat16": (partial(half, sorted(few, key=len), batch_size=16), FEW),
        },
        rounds=2,
    )
    method = (
        f"{source.name}, from raw texts to scores with the models loaded; {FEW} random rows, and {MANY:,} for the "
        f"student; the mean of two rounds. The batch sizes tried were {', '.join(map(str, BATCHES))}. "
        "emolib's figures include its n-grams."
    )
    usual = list(rates.values())[2]
    rows = [[rival, rate, rate / usual] for rival, rate in rates.items()]
    record_table("encoder_prediction", f"Scoring {name}", ["", "rows a second", "times pipeline"], rows, method)


if __name__ == "__main__":
    for corpus in ("goemotions", "tec"):
        measure(corpus)
