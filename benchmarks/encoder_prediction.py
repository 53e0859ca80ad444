"""The encoder and its student against the same checkpoint in ONNX Runtime's own int8, and in `transformers.pipeline`.

Run it in a workspace that has built `encoder-goemotions` and `encoder-tec`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import transformers

import emolib
from benchmarks.harness import race, record_table
from benchmarks.ready_prediction import export_int8, rivals
from emolib.corpus import Corpus
from emolib.pretrained.hub import HubModel
from emolib.workspace import paths

FEW = 320
MANY = 10_000
TRIAL = 64
BATCHES = (1, 8, 32)


def fastest(trials: Mapping[object, Callable[[], object]]) -> object:
    rates = race({name: (work, 1) for name, work in trials.items()}, rounds=1)
    return max(rates, key=rates.get)


def measure(name: str) -> None:
    teacher, student = (emolib.load(paths.MODELS / f"encoder-{name}", variant) for variant in ("encoder", "student"))
    texts = Corpus.read(paths.CORPORA / name).rows["text"].sample(MANY, random_state=0).tolist()
    few = texts[:FEW]
    config = teacher.scorer.config
    source = HubModel(name=config.encoder, revision=config.revision)

    with TemporaryDirectory() as folder:
        network = export_int8(source, Path(folder))
        setting = fastest(rivals(source, network, few[:TRIAL]))
        int8 = rivals(source, network, few)[setting]
    model = source.load("AutoModelForSequenceClassification", num_labels=len(teacher.tasks.targets))
    made = transformers.pipeline("text-classification", model, tokenizer=source.load("AutoTokenizer"), device="cpu")

    def pipeline(rows: list[str], size: int) -> None:
        made(sorted(rows, key=len), batch_size=size, top_k=None, truncation=True)

    size = fastest({size: partial(pipeline, few[:TRIAL], size) for size in BATCHES})
    strongest = f"ONNX Runtime's int8, {setting}"
    rates = race(
        {
            f"encoder, in {'8-bit integers' if config.int8 else 'float32'}": (partial(teacher.predict, few), FEW),
            "student": (partial(student.predict, texts), MANY),
            strongest: (int8, FEW),
            f"pipeline, batches of {size}": (partial(pipeline, few, size), FEW),
        },
        rounds=2,
    )
    method = (
        f"{source.name}, from raw texts to scores with the models loaded; {FEW} random rows, and {MANY:,} for the "
        "student; the mean of two rounds. Both rivals get the rows sorted by length, and the fastest of their settings "
        "that were tried. emolib's figures include its n-grams. The ratio to `pipeline` depends on the processor: "
        "8-bit integers gain far less without VNNI."
    )
    rows = [[rival, rate, rate / rates[strongest]] for rival, rate in rates.items()]
    columns = ["", "rows a second", "times ONNX Runtime's int8"]
    record_table("encoder_prediction", f"Scoring {name}", columns, rows, method)


if __name__ == "__main__":
    for corpus in ("goemotions", "tec"):
        measure(corpus)
