"""One CNN for each enhancer, all from the same initial weights and batches, so that only the labels differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch.nn import functional as F

from emolib.base.errors import EmolibError
from emolib.features.bundle import required
from emolib.features.word_vectors import WordVectors
from emolib.methods.edl.model import EdlModel, EmotionCnn, embed, multi_task_targets, read_words
from emolib.methods.edl.params import TUNED, UNMIXED, Params
from emolib.methods.edl.tuning import TunedCnn
from emolib.methods.edl.unmixing import unmixing
from emolib.nn.checkpoint import History
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.text.tokens import Tokens
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    targets = job.targets
    if unknown := [name for name in (*params.unmix, *params.tune_vectors) if name not in targets.variants]:
        raise EmolibError(f"`unmix` or `tune_vectors` names {unknown[0]}, which is no enhancer of {params.targets}.")
    vectors = required(job.features.words, "words")
    tokens = read_words(job.tokens, params.network)
    table = embed(vectors, tokens, params.network).to(resolve(params.training.device))
    fitter = _Fitter(job, vectors, tokens, table)
    rows = job.fold.train
    onehot = np.eye(job.corpus.targets.shape[1])[job.corpus.targets[rows].argmax(1)]
    for enhancer in targets.variants:
        labels = multi_task_targets(targets.get(enhancer, job.fold.number)[rows], onehot, params.kl_weight)
        model, history = fitter.fit(enhancer, labels, tune=False)
        yield fitter.outcome(enhancer, model, history)
        if enhancer in params.unmix:
            yield fitter.outcome(enhancer + UNMIXED, replace(model, unmixing=unmixing(onehot, labels)))
        if enhancer in params.tune_vectors:
            yield fitter.outcome(enhancer + TUNED, *fitter.fit(enhancer + TUNED, labels, tune=True))


@dataclass(frozen=True)
class _Fitter:
    job: Job[Params]
    vectors: WordVectors
    tokens: Tokens
    table: torch.Tensor

    def fit(self, variant: str, labels: np.ndarray, tune: bool) -> tuple[EdlModel, History]:
        job = self.job
        table = self.table
        wanted = torch.from_numpy(labels).to(table.device)
        tokens = self.tokens.take(job.fold.train)
        validation = self.tokens.take(job.fold.validation)
        torch.manual_seed(job.seed)
        network = EmotionCnn(table.shape[1], labels.shape[1], job.params.network).to(table.device)
        trained = TunedCnn(network, table, tokens) if tune else network
        history = fit(
            trained,
            lambda batch: F.cross_entropy(trained(table, tokens, batch), wanted[batch]),
            lambda: job.validate(trained.probabilities(table, validation)),
            tokens.lengths,
            job.params.training,
            seed=job.seed,
            state=job.checkpoint(variant),
            epochs=job.tuned(variant),
        )
        offsets = trained.learned() if isinstance(trained, TunedCnn) else None
        return EdlModel(network, self.vectors, offsets), history

    def outcome(self, variant: str, model: EdlModel, history: History | None = None) -> Outcome:
        job = self.job
        if folder := job.model_folder(variant):
            model.save(folder)
        scores = model.probabilities(self.table, self.tokens.take(job.fold.held_out))
        curves = vars(history) if history else {}
        return Outcome(variant, scores, curves=curves, exhibits=job.targets.exhibits if folder else ())
