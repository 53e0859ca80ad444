"""Putting a head on a backbone, and training both through the one loop."""

from dataclasses import dataclass, field

import numpy as np
import torch

from emolib.methods.encoder.exportable import refuse_unexportable
from emolib.methods.encoder.params import Params
from emolib.nn import loop
from emolib.nn.backbone import TransformerBackbone, keep_frozen_states
from emolib.nn.batching import infer
from emolib.nn.checkpoint import History
from emolib.nn.encoder import Collator, EncoderNetwork, Forward, LinearHead
from emolib.nn.heads import loss
from emolib.nn.params import Training
from emolib.pretrained.device import mixed_precision, resolve
from emolib.pretrained.hub import HubModel
from emolib.pretrained.texts import FrozenEncoder
from emolib.text.tokens import Tokens
from emolib.training.job import Job
from emolib.training.link import Link, prior

SAMPLE = 256
"""The vectors of this many training rows set the head's scaling."""


@dataclass
class Learner:
    """It holds a network and the texts that it reads: the corpus's rows, then any unlabelled ones."""

    variant: str
    network: EncoderNetwork
    vectors: Forward
    collator: Collator
    training: Training
    focal: bool = False
    head_rate: float | None = None
    """The head's learning rate, where it differs from the backbone's."""
    precomputed: bool = False
    """Whether `vectors` only looks rows up, so that a batch need not hold rows of like length."""
    history: History = field(default_factory=History)

    def logits(self, rows: np.ndarray) -> np.ndarray:
        return self.infer(lambda batch: self.network.head(self.vectors(batch)), rows, self.collator)

    def infer(self, forward: Forward, rows: np.ndarray, collator: Collator) -> np.ndarray:
        """Run `forward` on those rows of `collator`, in the precision of training."""
        lengths = collator.lengths[rows]
        with mixed_precision(collator.device, self.training.cpu_bfloat16):
            return infer(self.network, lambda batch: forward(rows[batch]), lengths, collator.inference_tokens)

    def fit(self, job: Job[Params], link: Link, rows: np.ndarray, labels: np.ndarray) -> None:
        """`labels` has one row for each of `rows`."""
        device = self.collator.device
        tasks = job.corpus.tasks
        biases = prior(tasks, link.labels(tasks, job.corpus.targets[job.fold.train]))
        sample = np.random.default_rng(job.seed).permutation(rows)[:SAMPLE]
        head = LinearHead(self.infer(self.vectors, sample, self.collator), biases).to(device)
        self.network.head = head
        gold = torch.from_numpy(labels).to(device)
        self.history = loop.fit(
            self.network,
            lambda batch: loss(tasks, head(self.vectors(rows[batch])), gold[batch], self.focal),
            lambda: job.validate(link(tasks, self.logits(job.fold.validation))),
            np.ones(len(rows), np.int64) if self.precomputed else self.collator.lengths[rows],
            self.training,
            seed=job.seed,
            state=job.checkpoint(self.variant),
            epochs=job.tuned(self.variant),
            rates={head: self.head_rate} if self.head_rate else None,
        )


def new_encoder(job: Job[Params], tokens: Tokens, separator: int | None = None) -> Learner:
    """Return the pretrained encoder, ready to be fitted. What is frozen in it has read the texts already."""
    params = job.params
    device = resolve(params.training.device)
    pretrained = _for_training(job, params.pretrained(job.corpus.meta.language), device)
    torch.manual_seed(job.seed)
    backbone = TransformerBackbone(pretrained.model, params.layers, params.dropout, separator)
    collator = Collator(tokens, device)
    with mixed_precision(device, params.training.cpu_bfloat16):
        if backbone.trained:
            vectors = keep_frozen_states(backbone, collator, np.concatenate([job.fold.validation, job.fold.train]))
        else:
            vectors = torch.from_numpy(pretrained.cached(tokens, job.cache)).to(device).__getitem__
    return Learner(
        "encoder",
        EncoderNetwork(backbone),
        vectors,
        collator,
        params.training,
        focal=params.loss == "focal",
        head_rate=params.head_rate if backbone.trained else None,
        precomputed=not backbone.trained,
    )


def new_transformer_student(job: Job[Params], source: HubModel, tokens: Tokens, training: Training) -> Learner:
    """Return a small pretrained transformer, all of whose layers are to be fitted."""
    device = resolve(training.device)
    torch.manual_seed(job.seed)
    backbone = TransformerBackbone(_for_training(job, source, device).model, None, job.params.dropout)
    collator = Collator(tokens, device)
    network = EncoderNetwork(backbone)
    return Learner("student", network, collator.feeding(backbone), collator, training, head_rate=job.params.head_rate)


def _for_training(job: Job[Params], source: HubModel, device: torch.device) -> FrozenEncoder:
    """On a processor, the fused attention kernel's gradients take ten times as long on short texts."""
    pretrained = FrozenEncoder(source, device, attention="eager" if device.type == "cpu" else None)
    refuse_unexportable(job, pretrained)
    return pretrained
