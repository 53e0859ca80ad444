"""Putting a head on a body, and training both through the one loop."""

from dataclasses import dataclass, field

import numpy as np
import torch
from torch import nn

from emolib.methods.encoder import bodies
from emolib.methods.encoder.bodies import Forward
from emolib.methods.encoder.network import Batches, Head, Network, Transformer
from emolib.methods.encoder.objective import Objective
from emolib.methods.encoder.params import Params
from emolib.nn import loop
from emolib.nn.batching import infer
from emolib.nn.checkpoint import History
from emolib.nn.params import Training
from emolib.pretrained.device import mixed_precision, resolve
from emolib.text.tokens import Tokens
from emolib.training.job import Job

SAMPLE = 256
"""Training rows whose vectors set the head's scaling."""


@dataclass
class Learner:
    """A network with the texts that it reads: the corpus's rows, then any unlabelled ones."""

    network: Network
    vectors: Forward
    batches: Batches
    training: Training
    history: History = field(default_factory=History)

    def margins(self, rows: np.ndarray) -> np.ndarray:
        return self.infer(lambda batch: self.network.head(self.vectors(batch)), rows)

    def infer(self, forward: Forward, rows: np.ndarray, lengths: np.ndarray | None = None) -> np.ndarray:
        """In the precision of training."""
        device, lengths = self.batches.device, self.batches.lengths if lengths is None else lengths
        with mixed_precision(device, self.training.cpu_bfloat16):
            return infer(self.network, lambda batch: forward(rows[batch]), lengths[rows], bodies.budget(device))

    def fit(self, job: Job[Params], name: str, objective: Objective, rows: np.ndarray, answers: np.ndarray) -> None:
        """`answers` has one row for each of `rows`."""
        device, teacher = self.batches.device, name == "encoder"
        sample = np.random.default_rng(job.seed).permutation(rows)[:SAMPLE]
        head = self.network.head = Head(self.infer(self.vectors, sample), objective.prior).to(device)
        gold, focal = torch.from_numpy(answers).to(device), teacher and job.params.loss == "focal"
        self.history = loop.fit(
            self.network,
            lambda batch: objective.loss(head(self.vectors(rows[batch])), gold[batch], focal),
            lambda: job.validate(objective.values(self.margins(job.fold.validation))),
            self.batches.lengths[rows] if job.params.layers != 0 or not teacher else np.ones(len(rows), np.int64),
            self.training,
            seed=job.seed,
            state=job.checkpoint(name),
            rates={head: job.params.head_rate} if teacher and job.params.layers != 0 else None,
        )


def teacher(job: Job[Params], tokens: Tokens) -> Learner:
    """The encoder, ready to be fitted."""
    params, device = job.params, resolve(job.params.training.device)
    source = params.source(job.corpus.meta.language)
    torch.manual_seed(job.seed)
    body, batches = Transformer(source, params.layers, params.dropout).to(device), Batches(tokens, device)
    if device.type == "cpu":  # there, the fused kernel's gradients take ten times as long on short texts
        body.model.set_attn_implementation("eager")
    with mixed_precision(device, params.training.cpu_bfloat16):
        if body.trained:
            vectors = bodies.over_kept_states(body, batches, np.concatenate([job.fold.validation, job.fold.train]))
        else:
            vectors = bodies.cached(body, batches, tokens, source, job.cache)
    return Learner(Network(body, nn.Identity()), vectors, batches, params.training)
