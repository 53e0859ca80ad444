"""Fine-tuning one checkpoint on EmoBank: emolib's `cpu` preset against the Trainer of transformers, set up alike."""

import argparse
import tempfile
import time
from collections import defaultdict
from dataclasses import replace

import numpy as np
import torch
import transformers
from transformers import Trainer, TrainingArguments  # now, so that importing them is not timed

from benchmarks.harness import forget, record, record_table
from benchmarks.ready_made import corpus_and_tokens
from emolib.base.progress import say
from emolib.methods.encoder.fine_tuning import train
from emolib.methods.encoder.params import Params
from emolib.nn.backbone import TransformerBackbone
from emolib.pretrained.device import half_precision, resolve
from emolib.pretrained.usual import usual_encoder
from emolib.reporting.formatting import counted
from emolib.studies.catalog import entries
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs, Job

NAME = "encoder_training"
REACHING = "Reaching the Trainer's best validation score"
ROWS = 1500
EPOCHS = 3
SEEDS = (0, 1, 2)
ALIKE = (
    "The Trainer has the same frozen layers, learning rates (the head's too), warm-up, weight decay, clipping, "
    "dropout, batch size, precision and standardised targets, with dynamic padding, length grouping and a fused "
    "optimiser. Neither saves its model."
)
Progress = list[tuple[float, float]]
"""After each epoch, the seconds so far and the validation score."""


def ours(job: Job) -> Progress:
    """The last pair is for the network stacked with n-grams, which follows the last epoch."""
    found: Progress = []

    class Timed(Job):
        def validate(self, values: np.ndarray) -> float:
            score = job.validate(values)
            found.append((time.perf_counter() - started, score))
            return score

    started = time.perf_counter()
    stacked = next(train(Timed(**vars(job)))).values[: len(job.fold.validation)]
    return [*found[: job.params.training.epochs], (time.perf_counter() - started, job.validate(stacked))]


def trainer(job: Job) -> Progress:
    found: Progress = []
    started = time.perf_counter()
    params = job.params
    training = params.training
    corpus = job.corpus
    tokenizer = params.encoder.load("AutoTokenizer")
    gold = corpus.targets[job.fold.train]
    labels = ((corpus.targets - gold.mean(0)) / gold.std(0)).astype(np.float32)

    def dataset(rows: np.ndarray) -> list[dict]:
        texts = corpus.rows["text"].iloc[rows].tolist()
        ids = tokenizer(texts, truncation=True, max_length=params.max_tokens)["input_ids"]
        return [{"input_ids": row, "labels": label.tolist()} for row, label in zip(ids, labels[rows], strict=True)]

    def measure(result: transformers.EvalPrediction) -> dict:
        pairs = zip(result.predictions.T, result.label_ids.T, strict=True)
        score = float(np.mean([np.corrcoef(*pair)[0, 1] for pair in pairs]))
        found.append((time.perf_counter() - started, score))
        return {}

    transformers.set_seed(job.seed)
    dropout = {} if params.dropout else {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    head = {"num_labels": gold.shape[1], "problem_type": "regression"}
    model = params.encoder.load("AutoModelForSequenceClassification", **head, **dropout)
    TransformerBackbone(model.base_model, params.layers, params.dropout)  # it freezes all but the top layers
    if pooler := getattr(model.base_model, "pooler", None):  # BERT's is a part of its head
        pooler.requires_grad_(True)
    device = resolve(training.device)
    half = half_precision(device, training.cpu_bfloat16)
    alike = defaultdict(list)
    for name, weight in model.to(device).named_parameters():
        if weight.requires_grad:
            rate = params.head_rate if name.startswith("classifier") else training.learning_rate
            alike[rate, training.weight_decay if weight.ndim > 1 else 0.0].append(weight)
    groups = [{"params": weights, "lr": rate, "weight_decay": decay} for (rate, decay), weights in alike.items()]
    optimizer = torch.optim.AdamW(groups, fused=True)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            seed=job.seed,
            num_train_epochs=training.epochs,
            max_grad_norm=training.clip,
            warmup_steps=int(training.warmup * training.epochs * len(gold) / training.batch_size),
            per_device_train_batch_size=training.batch_size,
            per_device_eval_batch_size=training.batch_size,
            train_sampling_strategy="group_by_length",
            bf16=half == torch.bfloat16,
            fp16=half == torch.float16,
            use_cpu=device.type == "cpu",
            eval_strategy="epoch",
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        collator = transformers.DataCollatorWithPadding(tokenizer)
        rows = (dataset(job.fold.train), dataset(job.fold.validation))
        Trainer(model, arguments, collator, *rows, compute_metrics=measure, optimizers=(optimizer, None)).train()
    return found


def publish(runs: dict[str, list[Progress]], about: str) -> None:
    """Record the means of the seeds so far."""
    seeds = len(runs["Trainer"])
    steps = [*(f"epoch {number + 1}" for number in range(EPOCHS)), "stacked with n-grams"]
    means = {name: np.mean(found, 0) for name, found in runs.items()}
    rows = [
        [f"{name}, {step}", *mean, spread]
        for name in runs
        for step, mean, spread in zip(steps, means[name], np.ptp(runs[name], 0)[:, 1], strict=False)
    ]
    method = f"{about} The figures are means over {counted(seeds, 'seed')}. {ALIKE}"
    record_table(NAME, "Fine-tuning", ["", "seconds", "validation score", "its range over the seeds"], rows, method)
    best = means["Trainer"][:, 1].max()
    reached = {name: [seconds for seconds, score in mean if score >= best] for name, mean in means.items()}
    if reached["emolib"]:
        seconds = {name: times[0] for name, times in reached.items()}
        record(
            NAME, REACHING, "seconds", seconds, "The summary has the first rows below with the Trainer's best score."
        )
    else:
        say("emolib has not reached the Trainer's best score.")
        forget(NAME, REACHING)


def main(rows: int, preset_encoder: bool) -> None:
    corpus, tokens = corpus_and_tokens("emobank")
    fold = next(corpus.folds())
    rng = np.random.default_rng(0)
    training = np.sort(rng.permutation(fold.train)[:rows])
    validation = np.sort(rng.permutation(fold.validation)[: rows // 3])
    fold = replace(fold, train=training, validation=validation, test=fold.test[:0])
    encoder = usual_encoder("cpu" if preset_encoder else "frozen", "en")
    top_half = encoder.load("AutoModel").config.num_hidden_layers // 2  # downloads and imports are not timed
    encoder.load("AutoTokenizer")
    chosen = {"encoder": encoder.model_dump(), "layers": top_half, "training": {"epochs": EPOCHS}}
    params = Params(**entries()["experiments"]["encoder-emobank"] | chosen)
    about = (
        f"The top {top_half} layers of {encoder.name} on {len(training):,} training rows of EmoBank. The score is the "
        f"mean Pearson r on {len(validation):,} validation rows."
    )
    runs: dict[str, list[Progress]] = {"emolib": [], "Trainer": []}
    for seed in SEEDS:
        for name, fit in {"emolib": ours, "Trainer": trainer}.items():
            say(f"{name}, seed {seed} ...")
            runs[name].append(fit(Job(params, Inputs(corpus, Tokenizer(), tokens), fold, seed, "pearson")))
        publish(runs, about)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS, help="training rows; a third as many validate")
    parser.add_argument("--preset-encoder", action="store_true", help="roberta-base, at 8 times the cost of MiniLM")
    main(**vars(parser.parse_args()))
