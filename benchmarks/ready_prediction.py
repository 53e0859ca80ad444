"""The ready models against roberta-base in ONNX Runtime's own int8, and their cold start.

Run it in a workspace that has ingested GoEmotions. The rival's head is untrained, which does not change its speed.
"""

import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

import emolib
from benchmarks.harness import race, record_table
from emolib.base.parallel import cores
from emolib.corpus import Corpus
from emolib.pretrained.hub import HubModel
from emolib.pretrained.usual import usual_encoder
from emolib.ready import catalog
from emolib.workspace import paths

ROWS = 1000
TRIAL = 128
BATCHES = (8, 16, 32)
STARTS = 5


class _Logits(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).logits


def export_int8(source: HubModel, folder: Path) -> Path:
    """Follow ONNX Runtime's recipe for transformers: export, fuse, and quantise dynamically."""
    model = source.load("AutoModelForSequenceClassification", num_labels=28, attn_implementation="eager")
    sample = source.load("AutoTokenizer")(["What a day it has been", "ok"], padding=True, return_tensors="pt")
    names = ["input_ids", "attention_mask"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Logits(model).eval(),
            tuple(sample[name] for name in names),
            folder / "float.onnx",
            input_names=names,
            dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
            opset_version=17,
            dynamo=False,
        )
    sizes = {"num_heads": model.config.num_attention_heads, "hidden_size": model.config.hidden_size}
    optimize_model(str(folder / "float.onnx"), opt_level=0, **sizes).save_model_to_file(str(folder / "fused.onnx"))
    options = {"DefaultTensorType": 1}  # float, for the fused operators' outputs, whose types cannot be inferred
    quantize_dynamic(folder / "fused.onnx", folder / "int8.onnx", weight_type=QuantType.QInt8, extra_options=options)
    return folder / "int8.onnx"


def rivals(source: HubModel, network: Path, texts: list[str]) -> dict[str, Callable[[], object]]:
    """Return a call that scores the texts for each way to batch them and to share the cores."""
    tokenizer = source.load("AutoTokenizer")

    def score(session: onnxruntime.InferenceSession, workers: int, size: int) -> list:
        ids = sorted(tokenizer(texts, truncation=True, max_length=256)["input_ids"], key=len)

        def run(start: int) -> np.ndarray:
            return session.run(None, dict(tokenizer.pad({"input_ids": ids[start : start + size]}, return_tensors="np")))

        with ThreadPoolExecutor(workers) as pool:
            return list(pool.map(run, range(0, len(ids), size)))

    found = {}
    for workers in {1, cores()}:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores() // workers
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        for size in BATCHES:
            found[f"batches of {size}, {workers} at a time"] = partial(score, session, workers, size)
    return found


def cold_start(model: str) -> float:
    """Return the median seconds of `emolib predict` for one line, outside any workspace."""
    seconds = []
    with TemporaryDirectory() as folder:
        for _ in range(STARTS):
            started = time.perf_counter()
            command = [sys.executable, "-m", "emolib", "predict", model]
            subprocess.run(command, input=b"I don't love this\n", cwd=folder, capture_output=True, check=True)
            seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def measure(source: HubModel, texts: list[str], models: list[str]) -> None:
    with TemporaryDirectory() as folder:
        network = export_int8(source, Path(folder))
        trials = rivals(source, network, texts[:TRIAL])
        rates = race({name: (score, TRIAL) for name, score in trials.items()}, rounds=1)
        best = max(rates, key=rates.get)
        theirs = rivals(source, network, texts)[best]
    rival = f"{source.name} in ONNX Runtime's int8"
    work = {name: partial(emolib.load(name).predict, texts) for name in models} | {rival: theirs}
    rates = race({name: (score, len(texts)) for name, score in work.items()}, rounds=3)
    method = (
        f"{len(texts):,} random rows of GoEmotions, from raw texts to scores with the models loaded; the median of "
        f"three rounds. The rival is fused by ONNX Runtime's optimizer, quantised by `quantize_dynamic`, and run on "
        f"rows sorted by length, in the fastest of {len(trials)} settings: {best}."
    )
    rows = [[name, rate, rate / rates[rival]] for name, rate in rates.items()]
    record_table("ready_prediction", "Scoring with a ready model", ["", "rows a second", "times"], rows, method)
    method = f"`emolib predict` on one line of standard input, in a new process; the median of {STARTS}."
    rows = [[name, cold_start(name)] for name in models]
    record_table("ready_prediction", "One text from a cold start", ["", "seconds"], rows, method)


if __name__ == "__main__":
    sampled = Corpus.read(paths.CORPORA / "goemotions").rows["text"].sample(ROWS, random_state=0).tolist()
    measure(usual_encoder("cpu", "en"), sampled, list(catalog.models()))
