"""One CNN for each enhancer, all from the same initial weights and batches, so that only the labels differ."""

from collections.abc import Iterator

import numpy as np
import torch
from torch.nn import functional as F

from emolib.features.bundle import required
from emolib.methods.edl.model import FORMAT, EmotionCnn, embed, multi_task_targets
from emolib.methods.edl.params import Params
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    vectors = required(job.features.words, "words")
    targets = job.targets
    table = embed(vectors, job.tokens, job.params.network).to(resolve(job.params.training.device))
    for variant in targets.variants:
        network, curves = _fit(job, table, targets.get(variant, job.fold.number), variant)
        if folder := job.model_folder(variant):
            FORMAT.save(folder, network.config, network)
            vectors.write(folder)
        scores = network.probabilities(table, job.tokens.take(job.fold.held_out))
        yield Outcome(variant, scores, curves=curves, exhibits=targets.exhibits if folder else ())


def _fit(job: Job[Params], table: torch.Tensor, distributions: np.ndarray, variant: str) -> tuple[EmotionCnn, dict]:
    params = job.params
    rows = job.fold.train
    classes = distributions.shape[1]
    onehot = np.eye(classes)[job.corpus.targets[rows].argmax(1)]
    labels = torch.from_numpy(multi_task_targets(distributions[rows], onehot, params.kl_weight)).to(table.device)
    tokens = job.tokens.take(rows)
    validation = job.tokens.take(job.fold.validation)
    torch.manual_seed(job.seed)
    network = EmotionCnn(table.shape[1], classes, params.network).to(table.device)
    history = fit(
        network,
        lambda batch: F.cross_entropy(network(table, tokens, batch), labels[batch]),
        lambda: job.validate(network.probabilities(table, validation)),
        tokens.lengths,
        params.training,
        seed=job.seed,
        state=job.checkpoint(variant),
        epochs=job.tuned(variant),
    )
    return network, vars(history)
