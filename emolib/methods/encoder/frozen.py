"""Train only a head, on a frozen encoder. With a ready model's encoder this imports no torch."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np

from emolib.methods.encoder.head import NGRAM_WEIGHT, Guess, HeadFitter
from emolib.methods.encoder.outcomes import Exported, outcomes, training_labels
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import Probe
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.ready.encoder import ReadyEncoder
from emolib.training.class_weights import row_weights
from emolib.training.job import Job, Outcome
from emolib.training.link import Link
from emolib.training.posterior import loss_and_gradient
from emolib.training.tuning import ENOUGH_TO_CHOOSE

WIDENINGS = (1.0, 2.5, 6.0)
ENOUGH_TO_WIDEN = 180
"""Widenings are compared on as many inner folds as hold this many rows. The other folds fit the best one alone."""


class Encoded(Protocol):
    """A frozen encoder that has read a corpus's texts."""

    @property
    def outputs(self) -> np.ndarray:
        """Each row has the ready model's logits, if there is one, and then its vector."""

    @property
    def width(self) -> int: ...

    def emotions(self) -> list[tuple[str, np.ndarray, float]]:
        """Return each label that the encoder knows, with the weights and bias that give its logit from `outputs`."""

    def export(self, stacking: Stacking, head: Probe, logits: np.ndarray, folder: Path | None) -> Exported:
        """Save the encoder into the folder, if there is one. `logits` are the head's for the held-out rows."""


@dataclass(frozen=True)
class ReadyEncoded:
    encoder: ReadyEncoder
    outputs: np.ndarray
    width: int

    @classmethod
    def of(cls, job: Job[Params], folder: Path) -> ReadyEncoded:
        encoder = ReadyEncoder.load(folder)
        encoded = encoder(job.corpus.rows["text"].tolist(), job.cache)
        return cls(encoder, np.hstack(encoded), encoded.vectors.shape[1])

    def emotions(self) -> list[tuple[str, np.ndarray, float]]:
        size = self.outputs.shape[1]
        found: list[tuple[str, np.ndarray, float]] = []
        for tasks, readout in self.encoder.readouts():
            bias = readout(np.zeros((1, size)))[0]
            found += zip(tasks.targets, (readout(np.eye(size)) - bias).T, bias, strict=True)
        return found

    def export(self, stacking: Stacking, head: Probe, logits: np.ndarray, folder: Path | None) -> Exported:
        """The head was fitted on what this very network gives, so its 8-bit integers cost nothing."""
        if folder:
            self.encoder.copy_to(folder)
        return Exported(logits, self.encoder.tokenizer, self.encoder.card.experiment, int8=True, head=head)


def train(job: Job[Params]) -> Iterator[Outcome]:
    fold = job.fold
    tasks = job.corpus.tasks
    encoded = job.once("encoded", lambda: _encode(job))
    guess = job.once("guess", lambda: Guess.of(tasks, encoded.emotions(), encoded.outputs.shape[1]))
    link = Link.fit(tasks, job.corpus.targets[fold.train])
    labels = training_labels(job, link)
    metric = job.metric if job.params.weigh_classes else None

    fitter = HeadFitter(tasks, encoded.outputs[fold.train], encoded.width, guess, metric)
    head, logits = _best_head(job, fitter, encoded.outputs, link, labels)
    stacking = Stacking(job, link, guess.between(NGRAM_WEIGHT))
    exported = encoded.export(stacking, head, logits, job.model_folder("encoder"))
    yield from outcomes(stacking, "encoder", exported)


def _best_head(
    job: Job[Params], fitter: HeadFitter, outputs: np.ndarray, link: Link, labels: np.ndarray
) -> tuple[Probe, np.ndarray]:
    """Return a head and its held-out logits. Its prior is widened for as long as enough validation rows gain by it."""
    fold = job.fold
    answers = link.labels(fitter.tasks, job.corpus.targets[fold.validation])
    weights = row_weights(fitter.tasks, answers, fitter.metric)
    inner = list(job.inner_folds()) if fold.nested else []

    @cache
    def head(widening: float) -> Probe:
        return fitter.fit(labels, widening=widening)

    @cache
    def unseen(widening: float, number: int) -> np.ndarray:
        fitted, scored = inner[number]
        return fitter.fit(labels, fitted, widening)(outputs[fold.train[scored]])

    def loss(widening: float) -> float:
        if inner:
            enough = int(np.searchsorted(np.cumsum([len(scored) for _, scored in inner]), ENOUGH_TO_WIDEN)) + 1
            places = np.concatenate([scored for _, scored in inner[:enough]])
            logits = np.vstack([unseen(widening, number) for number in range(min(enough, len(inner)))])
        else:
            places = np.arange(len(answers))
            logits = head(widening)(outputs[fold.validation])
        return loss_and_gradient(fitter.tasks, logits, answers[places], None if weights is None else weights[places])[0]

    best = WIDENINGS[0]
    for wider in WIDENINGS[1:] if len(answers) >= ENOUGH_TO_CHOOSE else ():
        if loss(wider) >= loss(best):
            break
        best = wider
    logits = head(best)(outputs[fold.held_out])
    for number, (_, scored) in enumerate(inner):
        logits[scored] = unseen(best, number)
    return head(best), logits


def _encode(job: Job[Params]) -> Encoded:
    if folder := job.params.ready(job.corpus.meta.language):
        return ReadyEncoded.of(job, folder)
    from emolib.methods.encoder.frozen_hub import HubEncoded

    return HubEncoded.of(job)
