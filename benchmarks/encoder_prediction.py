"""A fine-tuned encoder against the same checkpoint in ONNX Runtime's own int8, and in `transformers.pipeline`.

Speed does not depend on what the weights have learned, so the model is trained for a few steps only.
"""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import transformers

import emolib
from benchmarks.harness import race, record
from benchmarks.ready_made import corpus_and_tokens
from benchmarks.ready_prediction import export_int8, rivals
from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.methods.encoder.fine_tuning import train
from emolib.methods.encoder.params import Params
from emolib.studies.catalog import entries
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs
from emolib.training.runner import Runner

ROWS = 320
TRIAL = 96
TRAINED = 200
BATCHES = (8, 32)
ROUNDS = 3


def fastest(trials: Mapping[object, Callable[[], object]]) -> object:
    rates = race({name: (work, 1) for name, work in trials.items()}, rounds=1)
    return max(rates, key=rates.get)


def settings() -> Params:
    brief = {"layers": 1, "training": {"epochs": 1}, "int8_cost": 1.0, "student": None}
    return Params(**entries()["experiments"]["encoder-tec"] | brief)


def prepare(folder: Path) -> None:
    """Export both sides' networks, unless the folder has them."""
    params = settings()
    if not (folder / "ours").exists():
        say("Training and exporting ours.")
        corpus = corpus_and_tokens("goemotions_ekman")[0]
        first = corpus.rows.groupby("split").head(TRAINED).index.to_numpy()
        few = replace(corpus, rows=corpus.rows.iloc[first].reset_index(drop=True), targets=corpus.targets[first])
        inputs = Inputs.of(few, Tokenizer())
        with atomic_folder(folder / "ours") as model:
            Runner("encoder", params, train, inputs).run(model)
    if not (folder / "rival").exists():
        say("Exporting the rival.")
        with atomic_folder(folder / "rival") as rival:
            export_int8(params.encoder, rival)


def measure(folder: Path) -> None:
    source = settings().encoder
    ours = emolib.load(folder / "ours")
    assert ours.scorer.config.int8
    texts = corpus_and_tokens("goemotions_ekman")[0].rows["text"].sample(ROWS, random_state=0).tolist()
    network = folder / "rival/int8.onnx"
    say("Finding the rivals' fastest settings.")
    setting = fastest(rivals(source, network, texts[:TRIAL]))
    model = source.load("AutoModelForSequenceClassification", num_labels=len(ours.tasks.targets))
    made = transformers.pipeline("text-classification", model, tokenizer=source.load("AutoTokenizer"), device="cpu")

    def pipeline(rows: list[str], size: int) -> None:
        made(sorted(rows, key=len), batch_size=size, top_k=None, truncation=True)

    size = fastest({size: partial(pipeline, texts[:TRIAL], size) for size in BATCHES})
    work = {
        "emolib": partial(ours.predict, texts),
        "the same encoder in ONNX Runtime's int8": rivals(source, network, texts)[setting],
        "pipeline": partial(pipeline, texts, size),
    }
    rates = race({name: (score, ROWS) for name, score in work.items()}, ROUNDS)
    method = (
        f"{source.name} on {ROWS} random rows of GoEmotions, from raw texts to scores with the models loaded; the "
        f"median of {ROUNDS} rounds. emolib's figure includes its n-grams. The rivals get the rows sorted by length, "
        f"and their fastest settings: {setting} for ONNX Runtime, and batches of {size} for transformers' `pipeline`. "
        f"emolib is {rates['emolib'] / rates['pipeline']:.1f} times as fast as `pipeline` in float32, a ratio that "
        "depends on the processor: 8-bit integers gain far more with VNNI."
    )
    record("encoder_prediction", "Scoring with a fine-tuned encoder", "rows a second", rates, method)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the exported networks here, for the next run")
    with TemporaryDirectory() as scratch:
        exports = parser.parse_args().keep or Path(scratch)
        prepare(exports)
        measure(exports)
