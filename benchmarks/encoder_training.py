"""Fine-tuning one checkpoint on EmoBank: emolib's `cpu` preset against the Trainer of transformers."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import transformers

from benchmarks.harness import record, record_table
from benchmarks.ready_made import corpus_and_tokens
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.train import train
from emolib.pretrained.device import half_precision, resolve
from emolib.studies.catalog import entries
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs, Job

ROWS = 3000
EPOCHS = 3
BATCH = 32
Progress = list[tuple[str, float, float]]
"""What was done, the seconds so far, and the validation score."""


def ours(job: Job) -> Progress:
    found: Progress = []

    class Timed(Job):
        def validate(self, values: np.ndarray) -> float:
            found.append((f"epoch {len(found) + 1}", time.perf_counter() - started, score := job.validate(values)))
            return score

    started = time.perf_counter()
    mixed = next(train(Timed(**vars(job)))).values[: len(job.fold.validation)]
    return [*found, ("mixed with n-grams", time.perf_counter() - started, job.validate(mixed))]


def trainer(job: Job) -> Progress:
    found: Progress = []
    started = time.perf_counter()
    source = job.params.encoder
    corpus = job.corpus
    tokenizer = source.load("AutoTokenizer")
    gold = corpus.targets[job.fold.train]
    answers = ((corpus.targets - gold.mean(0)) / gold.std(0)).astype(np.float32)

    def dataset(rows: np.ndarray) -> list[dict]:
        ids = tokenizer(corpus.rows["text"].iloc[rows].tolist(), truncation=True, max_length=256)["input_ids"]
        return [{"input_ids": row, "labels": answer.tolist()} for row, answer in zip(ids, answers[rows], strict=True)]

    def measure(result: transformers.EvalPrediction) -> dict:
        pairs = zip(result.predictions.T, result.label_ids.T, strict=True)
        score = float(np.mean([np.corrcoef(*pair)[0, 1] for pair in pairs]))
        found.append((f"epoch {len(found) + 1}", time.perf_counter() - started, score))
        return {}

    device = resolve("auto")
    transformers.set_seed(job.seed)
    arguments = transformers.TrainingArguments(
        str(job.state),
        num_train_epochs=EPOCHS,
        per_device_train_batch_size=BATCH,
        per_device_eval_batch_size=BATCH,
        train_sampling_strategy="group_by_length",
        warmup_steps=int(0.06 * EPOCHS * ROWS / BATCH),
        bf16=half_precision(device, on_cpu=True) == torch.bfloat16,
        use_cpu=device.type == "cpu",
        eval_strategy="epoch",
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    transformers.Trainer(
        source.load("AutoModelForSequenceClassification", num_labels=gold.shape[1], problem_type="regression"),
        arguments,
        transformers.DataCollatorWithPadding(tokenizer),
        dataset(job.fold.train),
        dataset(job.fold.validation),
        compute_metrics=measure,
    ).train()
    return found


def main() -> None:
    corpus, tokens = corpus_and_tokens("emobank")
    fold = next(corpus.folds())
    fold = replace(fold, train=np.sort(np.random.default_rng(0).permutation(fold.train)[:ROWS]), test=fold.test[:0])
    experiments = entries()["experiments"]
    half = {"encoder": experiments["encoder-tec"]["encoder"], "layers": 3, "training": {"epochs": EPOCHS}}
    params = Params(**experiments["encoder-emobank"] | half)
    params.encoder.load("AutoTokenizer"), params.encoder.load("AutoModel")  # downloads and imports are not timed
    with tempfile.TemporaryDirectory() as scratch:
        job = Job(params, Inputs(corpus, Tokenizer(), tokens), fold, 0, "pearson", state=Path(scratch))
        progress = {"emolib": ours(job), "Trainer": trainer(job)}

    method = (
        f"{params.encoder.name} on {ROWS:,} training rows of EmoBank, {EPOCHS} epochs of batches of {BATCH}, one seed. "
        "The score is the mean Pearson r on the 1,000 validation rows. The Trainer has dynamic padding, length "
        "grouping, its fused optimiser, standardised targets, and bfloat16 where the device has it; it trains every "
        "layer at its default rate. emolib trains the top half, as its preset does. Neither saves its model."
    )
    rows = [[f"{name}, {step}", seconds, score] for name in progress for step, seconds, score in progress[name]]
    record_table("encoder_training", "Fine-tuning", ["", "seconds", "validation score"], rows, method)
    best = max(score for _, _, score in progress["Trainer"])
    reached = {name: [seconds for _, seconds, score in steps if score >= best] for name, steps in progress.items()}
    seconds = {name: times[0] for name, times in reached.items() if times}
    note = "From the table above." if reached["emolib"] else "emolib did not reach it."
    record("encoder_training", "Reaching the Trainer's best validation score", "seconds", seconds, note)


if __name__ == "__main__":
    main()
