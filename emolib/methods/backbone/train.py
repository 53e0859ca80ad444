"""Fine-tune an encoder's top layers with one head for all parts of a corpus, and a bias for each part."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from scipy.special import expit
from torch import nn

from emolib.base.errors import EmolibError
from emolib.corpus import parts_of
from emolib.features.bundle import Features
from emolib.methods.backbone.head import PartsHead
from emolib.methods.backbone.params import Params
from emolib.nn import loop
from emolib.nn.backbone import TransformerBackbone, keep_frozen_states
from emolib.nn.batching import infer
from emolib.nn.encoder import Collator
from emolib.nn.heads import loss
from emolib.pretrained.backbone import ENCODER, Head
from emolib.pretrained.device import mixed_precision, resolve
from emolib.pretrained.hub import HubModel
from emolib.pretrained.texts import FrozenEncoder
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.job import Job, Outcome
from emolib.training.link import prior

SAMPLE = 256
"""The vectors of this many training rows set the head's scaling."""


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    corpus = job.corpus
    outer_names = parts_of(corpus.rows, outer=True)
    part, names = pd.factorize(outer_names, sort=True)
    by_part = _rows_by_name(outer_names, job.fold.train)
    rng = np.random.default_rng(job.seed)
    labels = np.sign(corpus.targets).astype(np.float32)
    lacking = np.stack([np.isnan(labels[own]).all(0) for own in by_part.values()])
    taught = np.zeros(len(labels), bool)
    features = job.features if job.inputs.features else Features()
    if teacher := features.teacher:
        labels = teacher.blend(labels, params.teacher_share)
        taught = teacher.scored
    rows = epoch_rows(_rows_by_name(parts_of(corpus.rows), job.fold.train), params.rows, rng, taught)

    encoder = HubModel(name=str(features.backbone.path)) if features.backbone else params.encoder
    device = resolve(params.training.device)
    # On a processor, the fused kernel's gradients take ten times as long on short texts.
    pretrained = FrozenEncoder(encoder, device, attention="eager" if device.type == "cpu" else None)
    tokenizer = SubwordTokenizer.from_pretrained(encoder, params.max_tokens, name_emoji=True)
    collator = Collator(tokenizer(corpus.rows["text"].tolist()), device)
    torch.manual_seed(job.seed)
    backbone = TransformerBackbone(pretrained.model, params.layers, params.dropout)
    with mixed_precision(device, params.training.cpu_bfloat16):
        vectors = keep_frozen_states(backbone, collator, np.unique(rows))

    def encode(wanted: np.ndarray) -> np.ndarray:
        lengths = collator.lengths[wanted]
        return infer(backbone, lambda batch: vectors(wanted[batch]), lengths, collator.inference_tokens)

    priors = np.stack([prior(corpus.tasks, labels[own]) for own in by_part.values()])
    head = PartsHead(encode(rng.permutation(rows)[:SAMPLE]), priors)
    if features.backbone:
        head.start_from(features.backbone.head, corpus.tasks.targets, names)
    head.to(device)
    gold = torch.from_numpy(labels).to(device)
    history = loop.fit(
        nn.ModuleList([backbone, head]),
        lambda batch: loss(corpus.tasks, head(vectors(rows[batch]), part[rows[batch]]), gold[rows[batch]]),
        None,
        collator.lengths[rows],
        params.training,
        seed=job.seed,
        state=job.checkpoint("backbone"),
        rates={head: params.head_rate},
    )

    weight, biases = head.folded()
    held_out = job.fold.held_out
    scores = expit(encode(held_out) @ weight + biases[part[held_out]])
    if job.model:
        Head(tuple(corpus.tasks.targets), tuple(names), weight, np.where(lacking, np.nan, biases)).write(job.model)
        pretrained.model.save_pretrained(job.model / ENCODER)
        pretrained.tokenizer.save_pretrained(job.model / ENCODER)
    yield Outcome("backbone", scores, curves={"loss": history.loss})


def _rows_by_name(names: pd.Series, rows: np.ndarray) -> dict[str, np.ndarray]:
    own = names.to_numpy()[rows]
    return {name: rows[own == name] for name in sorted(names.unique())}


def epoch_rows(
    by_part: dict[str, np.ndarray], counts: dict[str, int], rng: np.random.Generator, first: np.ndarray
) -> np.ndarray:
    """Draw each part's count of rows, those that `first` marks first. None comes twice before all have come."""
    if unknown := counts.keys() - {*by_part, *(name.partition("/")[0] for name in by_part)}:
        raise EmolibError(f"`rows` names {min(unknown)!r}, but the corpus's parts are {', '.join(by_part)}.")
    drawn = []
    for name, rows in by_part.items():
        count = counts.get(name) or counts.get(name.partition("/")[0]) or len(rows)
        if len(rows):
            order = rng.permutation(rows)
            drawn.append(np.resize(order[np.argsort(~first[order], kind="stable")], count))
    return np.concatenate(drawn)
