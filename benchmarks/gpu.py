"""All that runs on a GPU: each method against its results on the CPU, and races with the Trainer and `pipeline`.

It needs no network, DVC, Prefect or gensim. The encoders are made from configs, so their weights are random.
"""

import argparse
import string
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch
import transformers

import emolib
from benchmarks import encoder_training
from benchmarks.harness import race, record_table
from emolib.base.device import using
from emolib.base.errors import exit_on_error
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.corpus import Corpus, Fold
from emolib.enhancement.enhance import enhance
from emolib.enhancement.params import TargetParams
from emolib.featurize.featurize import featurize
from emolib.featurize.params import FeatureParams
from emolib.lexicons.mining import mine
from emolib.lexicons.params import MinedParams
from emolib.methods import METHODS
from emolib.methods.encoder.params import Params
from emolib.methods.linear.train import teach
from emolib.pretrained.device import describe, resolve
from emolib.sources.card import BUNDLED
from emolib.studies import recipes
from emolib.text.tokenizer import Tokenizer, split
from emolib.training.job import Inputs, Job
from emolib.training.runner import Runner

STARTER = BUNDLED / "starter"
SAME_MODEL = 0.01
"""One saved model's scores may differ by this much between two devices."""
SAME_TRAINING = 0.05
"""Two trainings' scores may differ by this much on average, since dropout and half precision differ too."""

CASES: dict[str, tuple[str, str, dict]] = {
    "edl": ("edl", "single", {}),
    "meda": ("meda", "multi", {}),
    "baselines, bp_mll": ("baselines", "multi", {"variants": ["bp_mll", "sgm"], "headline": "bp_mll"}),
    "baselines, dpcnn": ("baselines", "multi", {"variants": ["dpcnn"], "headline": "dpcnn"}),
    "baselines, han": ("baselines", "multi", {"variants": ["han"], "headline": "han"}),
    "ensemble": ("ensemble", "mixed", {}),
    "multimodal": ("multimodal", "single", {"variants": ["multimodal"]}),
    "encoder, frozen": ("encoder", "single", {"preset": "frozen"}),
    "encoder, with a student": ("encoder", "multi", {"preset": "gpu", "student": {"training": {"epochs": 1}}}),
    "backbone": ("backbone", "multi", {}),
}
"""Each has a method, the starter's kind of target, and what it changes in the method's recipe."""


@dataclass(frozen=True)
class Size:
    layers: int
    width: int
    rows: int


TINY = Size(layers=2, width=16, rows=128)
BASE = Size(layers=12, width=768, rows=16_000)


def make_encoder(folder: Path, size: Size) -> str:
    """Save a random BERT whose vocabulary is the starter's words."""
    letters = string.ascii_lowercase + string.digits
    words = sorted(set(split((STARTER / "sentences.tsv").read_text("utf-8"))))
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokens = dict.fromkeys([*special, *letters, *(f"##{letter}" for letter in letters), *string.punctuation, *words])
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=size.width,
        num_hidden_layers=size.layers,
        num_attention_heads=max(2, size.width // 64),
        intermediate_size=4 * size.width,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    return str(folder)


def starter(kind: str) -> Corpus:
    return ingest(CorpusParams(reader="starter", path=str(STARTER), options={"kind": kind}))[0]


def train(case: str, encoder: str, device: str, model: Path | None) -> tuple[pd.DataFrame, np.ndarray]:
    """Build a case's features and train it for an epoch. Returns the test rows and their scores."""
    method, kind, changes = CASES[case]
    corpus = starter(kind)
    made = {section: listed[f"{method}-c"] for section, listed in recipes.entries(method, "c", corpus).items()}
    params_class = METHODS.load(method, "params").Params
    once = {"epochs": 1, "device": device}
    common = {"training": once, "mlp_training": once, "encoder": {"name": encoder}, "int8_cost": None}
    entry = made["experiments"] | {key: common[key] for key in common if key in params_class.model_fields}
    params = params_class(**entry | changes)

    inputs = Inputs.of(corpus, Tokenizer())
    if features := made.get("features"):
        for options in features["build"].values():
            if "encoder" in options:
                options["encoder"] = {"name": encoder}
        inputs = replace(inputs, features=featurize(corpus, inputs.tokens, FeatureParams(**features, device=device)))
    if mined := made.get("mined_lexicons"):
        inputs = replace(inputs, lexicons=mine(corpus, inputs.tokens, MinedParams(**mined)))
    if targets := made.get("targets"):
        inputs = replace(inputs, targets=enhance(corpus, inputs.tokens, None, TargetParams(**targets), teach))
    predictions = Runner(case, params, METHODS.load(method, "train").train, inputs).run(model)[0]
    headline = predictions.variant(params.headline)
    return corpus.rows.iloc[headline.rows_in(corpus.rows["id"])], headline.scores.values


def compare(case: str, encoder: str, device: str, model: Path) -> list[float]:
    """Return how far the device's scores lie from the CPU's: of one saved model, and of two trainings."""
    rows, trained_there = train(case, encoder, device, model)
    trained_here = trained_there if device == "cpu" else train(case, encoder, "cpu", None)[1]
    scores = []
    for name in (device, "cpu"):
        with using(name):
            scores.append(emolib.load(model).predict(rows["text"], rows["document"]).filter(regex="^score_"))
    same_model = float(np.abs(scores[0] - scores[1]).to_numpy().max())
    same_training = float(np.abs(trained_there - trained_here).mean())
    if not (same_model <= SAME_MODEL and same_training <= SAME_TRAINING):
        raise AssertionError(f"One model's scores differ by {same_model:.4f}, two trainings' by {same_training:.4f}.")
    return [same_model, same_training]


def fine_tuning_job(encoder: str, preset: str, rows: int, device: str) -> Job:
    """Each text is one to four of the starter's sentences, and has the scores of its first."""
    corpus = starter("regression")
    rng = np.random.default_rng(0)
    sentences = corpus.rows["text"].to_numpy(object)
    drawn = [rng.integers(len(corpus), size=count) for count in rng.integers(1, 5, rows + rows // 8)]
    texts = [" ".join(sentences[some]) for some in drawn]
    frame = pd.DataFrame({"id": list(map(str, range(len(texts)))), "text": texts, "split": "train", "fold": 0})
    joined = Corpus(frame, corpus.targets[[some[0] for some in drawn]], corpus.meta)
    fold = Fold(0, np.arange(rows), np.arange(rows, len(texts)), np.arange(0))
    slots = {"method": "encoder", "corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}
    training = {"epochs": 2, "device": device}
    params = Params(**slots, preset=preset, encoder={"name": encoder}, training=training, int8_cost=None)
    return Job(params, Inputs.of(joined, Tokenizer()), fold, 0, "pearson")


def race_trainer(job: Job) -> list[float]:
    """Return both sides' seconds until the last epoch is validated, and their ratio."""
    last = job.params.training.epochs - 1
    ours = encoder_training.ours(job)[last][0]
    theirs = encoder_training.trainer(job)[last][0]
    return [ours, theirs, theirs / ours]


def race_pipeline(job: Job, device: str, folder: Path) -> list[float]:
    """Return both sides' rows a second, and their ratio."""
    corpus = job.corpus
    Runner("saved", job.params, encoder_training.train, Inputs.of(starter("regression"), Tokenizer())).run(folder)
    source = job.params.encoder
    dtype = torch.float32 if device == "cpu" else torch.float16
    network = source.load("AutoModelForSequenceClassification", num_labels=len(corpus.tasks.targets), dtype=dtype)
    made = transformers.pipeline("text-classification", network, tokenizer=source.load("AutoTokenizer"), device=device)
    texts = corpus.rows["text"].iloc[job.fold.validation].tolist()
    with using(device):
        model = emolib.load(folder)
        print("ONNX Runtime uses", model.scorer.network.session.get_providers()[0])
        rivals = {
            "emolib": partial(model.predict, texts),
            "pipeline": partial(made, sorted(texts, key=len), batch_size=128, top_k=None, truncation=True),
        }
        ours, theirs = race({name: (work, len(texts)) for name, work in rivals.items()}, rounds=1).values()
    return [ours, theirs, ours / theirs]


def attempt(trials: dict[str, Callable[[], list[float]]], failed: list[str]) -> list[list]:
    """Return a row for each trial that works. One that fails stops no other, so that one run shows all to mend."""
    rows = []
    for name, trial in trials.items():
        started = time.perf_counter()
        try:
            rows.append([name, *trial()])
            print(*rows[-1], f"({time.perf_counter() - started:.0f} s)", flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
    return rows


def main(device: str, tiny: bool, cases: list[str], scratch: Path) -> None:
    name = describe(resolve(device))
    size = TINY if tiny else BASE
    small = make_encoder(scratch / "small", TINY)
    large = make_encoder(scratch / "large", size)
    failed: list[str] = []

    def wanted(trials: dict) -> dict:
        return {title: trial for title, trial in trials.items() if not cases or title.startswith(tuple(cases))}

    def job(preset: str) -> Job:
        return fine_tuning_job(large, preset, size.rows, device)

    methods = {case: partial(compare, case, small, device, scratch / str(n)) for n, case in enumerate(CASES)}
    trainers = {f"Trainer, preset {preset}": lambda one=preset: race_trainer(job(one)) for preset in ("gpu", "cpu")}
    pipelines = {"pipeline": lambda: race_pipeline(job("gpu"), device, scratch / "saved")}
    model = f"On {name}, with a random BERT of {size.layers} layers, {size.width} wide; one run each."
    tables = {
        "Each method against the CPU": (
            ["", "greatest difference, one saved model", "mean difference, two trainings"],
            attempt(wanted(methods), failed),
            f"Scores of the starter's test rows after one epoch on {name}, with a tiny random encoder.",
        ),
        "Fine-tuning": (
            ["", "emolib, seconds", "Trainer, seconds", "speed-up"],
            attempt(wanted(trainers), failed),
            f"{model} Two epochs of {size.rows:,} rows, with loading and validation. {encoder_training.ALIKE}",
        ),
        "Scoring": (
            ["", "emolib, rows a second", "pipeline, rows a second", "speed-up"],
            attempt(wanted(pipelines), failed),
            f"{model} `pipeline` runs in float16, on batches of 128 sorted by length.",
        ),
    }
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}.")
    if not (tiny or cases):
        for title, (columns, rows, method) in tables.items():
            record_table("gpu", title, columns, rows, method)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="only those that begin so, such as edl, Trainer or pipeline")
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--tiny", action="store_true", help="race tiny models, to check this command")
    arguments = parser.parse_args()
    with exit_on_error(), tempfile.TemporaryDirectory() as folder:
        main(arguments.device, arguments.tiny, arguments.cases, Path(folder))
