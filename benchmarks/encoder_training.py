"""Fine-tuning one checkpoint on EmoBank: emolib's `cpu` preset against the Trainer of transformers, set up alike."""

import tempfile
import time
from dataclasses import replace

import numpy as np
import torch
import transformers
from transformers import Trainer, TrainingArguments  # now, so that importing them is not timed

from benchmarks.harness import record, record_table
from benchmarks.ready_made import corpus_and_tokens
from emolib.methods.encoder.fine_tuning import train
from emolib.methods.encoder.params import Params
from emolib.nn.backbone import TransformerBackbone
from emolib.pretrained.device import half_precision, resolve
from emolib.studies.catalog import entries
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs, Job

ROWS = 3000
EPOCHS = 3
SEEDS = (0, 1, 2)
ALIKE = (
    "The Trainer has the same frozen layers, rate, warm-up, weight decay, clipping, dropout, batch size, precision and "
    "standardised targets, with dynamic padding, length grouping and its fused optimiser. Neither saves its model."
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
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            seed=job.seed,
            num_train_epochs=training.epochs,
            learning_rate=training.learning_rate,
            weight_decay=training.weight_decay,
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
        Trainer(model, arguments, collator, *rows, compute_metrics=measure).train()
    return found


def main() -> None:
    corpus, tokens = corpus_and_tokens("emobank")
    fold = next(corpus.folds())
    fold = replace(fold, train=np.sort(np.random.default_rng(0).permutation(fold.train)[:ROWS]), test=fold.test[:0])
    experiments = entries()["experiments"]
    half = {"encoder": experiments["encoder-tec"]["encoder"], "layers": 3, "training": {"epochs": EPOCHS}}
    params = Params(**experiments["encoder-emobank"] | half)
    params.encoder.load("AutoTokenizer")  # downloads and imports are not timed
    params.encoder.load("AutoModel")
    runs: dict[str, list[Progress]] = {"emolib": [], "Trainer": []}
    for seed in SEEDS:
        for name, fit in {"emolib": ours, "Trainer": trainer}.items():
            runs[name].append(fit(Job(params, Inputs(corpus, Tokenizer(), tokens), fold, seed, "pearson")))

    steps = [*(f"epoch {number + 1}" for number in range(EPOCHS)), "stacked with n-grams"]
    means = {name: np.mean(seeds, 0) for name, seeds in runs.items()}
    rows = [
        [f"{name}, {step}", *mean, spread]
        for name in runs
        for step, mean, spread in zip(steps, means[name], np.std(runs[name], 0, ddof=1)[:, 1], strict=False)
    ]
    method = (
        f"The top {params.layers} layers of {params.encoder.name} on {ROWS:,} training rows of EmoBank; the means of "
        f"{len(SEEDS)} seeds. The score is the mean Pearson r on the {len(fold.validation):,} validation rows. {ALIKE}"
    )
    columns = ["", "seconds", "validation score", "its standard deviation"]
    record_table("encoder_training", "Fine-tuning", columns, rows, method)
    best = means["Trainer"][:, 1].max()
    reached = {name: [seconds for seconds, score in mean if score >= best] for name, mean in means.items()}
    seconds = {name: times[0] for name, times in reached.items() if times}
    note = "From the table above." if reached["emolib"] else "emolib did not reach it."
    record("encoder_training", "Reaching the Trainer's best validation score", "seconds", seconds, note)


if __name__ == "__main__":
    main()
