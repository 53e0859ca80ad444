"""Building a package: prune the vocabulary, add the token model, export in 8-bit integers, and calibrate."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.special import expit
from torch import nn

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.ingest import read_usable
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus, Task, Tasks, is_neutral, parts_of
from emolib.metrics.labels import multi
from emolib.packages.calibration import expected_f1_thresholds, fit_sigmoids, fit_softmax
from emolib.packages.params import PackageParams, VariantParams
from emolib.packages.token_model import TokenHead, fit_token_weights
from emolib.pretrained.backbone import Backbone
from emolib.pretrained.export import MeanStates, sample_of, save_compact
from emolib.pretrained.pruning import prune
from emolib.pretrained.runtime import OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready import classifier
from emolib.ready.classifier import Readout, Variant
from emolib.training.decision import Decision
from emolib.training.link import label_shares

Logits = Callable[[Sequence[str], tuple[int, ...]], np.ndarray]
"""It returns those columns of the exported network's logits for clean texts."""


def build(name: str, params: PackageParams, backbone: Backbone, corpus: Corpus, folder: Path) -> None:
    """Write the saved model `name` into `folder`."""
    if list(backbone.head.labels) != corpus.tasks.targets:
        raise EmolibError(f"{name}: {params.trained_by} was not trained on the corpus {params.corpus}.")
    like = {key: read_usable(variant.like) for key, variant in params.variants.items() if variant.like}
    outputs = {
        key: [variant.prefix + label for label in variant.labels or like[key].tasks[0].targets]
        for key, variant in params.variants.items()
    }
    labels = list(dict.fromkeys(label for own in outputs.values() for label in own))
    if unknown := [label for label in labels if label not in backbone.head.labels]:
        raise EmolibError(f"{name}: {params.trained_by} has no label {unknown[0]!r}.")
    targets = corpus.targets[:, [backbone.head.labels.index(label) for label in labels]]
    tokenizer = _export(params, backbone, corpus, labels, targets, folder)
    network = OnnxNetwork(folder)

    def logits(texts: Sequence[str], columns: tuple[int, ...]) -> np.ndarray:
        return network(tokenizer(texts))[:, columns]

    variants = []
    for key, variant in params.variants.items():
        columns = tuple(map(labels.index, outputs[key]))
        if variant.like:
            variants.append(_multi_label(key, variant, like[key], columns, logits))
        else:
            variants.append(_single_label(key, variant, corpus, targets[:, columns], columns, logits))
    classifier.write(folder, name, tokenizer, variants, params.description, params.languages, params.encoder_for)


def _export(
    params: PackageParams, backbone: Backbone, corpus: Corpus, labels: list[str], targets: np.ndarray, folder: Path
) -> SubwordTokenizer:
    training = np.flatnonzero(corpus.rows["split"] == "train")
    texts = corpus.rows["text"].to_numpy(object)[training]
    parts = parts_of(corpus.rows).to_numpy(object)[training]
    model = backbone.encoder.load("AutoModel", dtype=torch.float32, attn_implementation="eager")
    if params.pretrained:
        move_towards(model, params.pretrained.load("AutoModel", dtype=torch.float32), params.pretrained_share)
    tokenizer = backbone.tokenizer(params.max_tokens)
    if params.vocabulary:
        first = texts[np.isin(parts, params.vocabulary_parts)] if params.vocabulary_parts else texts
        tokenizer, kept = prune(tokenizer, first.tolist(), params.vocabulary)
        model.set_input_embeddings(nn.Embedding.from_pretrained(model.get_input_embeddings().weight[kept]))

    tokens = tokenizer(texts.tolist())
    size = tokenizer.backend.get_vocab_size()
    outer = parts_of(corpus.rows, outer=True).to_numpy(object)[training]
    token_head = TokenHead(params.token_weight * fit_token_weights(tokens, size, targets[training], outer))
    columns = [backbone.head.labels.index(label) for label in labels]
    # The head reads the last layer. The middle one keeps the topic and style that users' own labels may be about.
    encoder = MeanStates(model, layers=(-1, model.config.num_hidden_layers // 2))
    weight = backbone.head.weight[:, columns].T
    head = nn.Linear(2 * model.config.hidden_size, len(labels))
    head.weight.data = torch.from_numpy(np.hstack([weight, np.zeros_like(weight)]))
    head.bias.data = torch.from_numpy(backbone.head.mean_bias[columns])

    sample = sample_of(tokens, np.random.default_rng(0).permutation(len(texts)), tokenizer.max_tokens)
    save_compact(encoder, head, sample, folder, token_head)
    return tokenizer


@torch.no_grad()
def move_towards(model: nn.Module, other: nn.Module, share: float) -> None:
    """Average the weights of `other`, with that share, into `model`."""
    theirs = dict(other.named_parameters())
    for name, weight in model.named_parameters():
        if name not in theirs or theirs[name].shape != weight.shape:
            raise EmolibError("`pretrained` is not the encoder that the backbone was fine-tuned from.")
        weight.lerp_(theirs[name], share)


def _single_label(
    name: str, params: VariantParams, corpus: Corpus, targets: np.ndarray, columns: tuple[int, ...], logits: Logits
) -> Variant:
    held_out = (corpus.rows["split"] != "train").to_numpy()
    rows = corpus.rows[held_out]
    neutral = np.array([is_neutral(label) for label in params.labels])
    shares = label_shares(np.sign(targets[~held_out])) ** params.prior_power
    if params.neutral_share:
        shares = np.where(neutral, params.neutral_share, (1 - params.neutral_share) * shares / shares[~neutral].sum())
    found = logits(rows["text"].tolist(), columns)
    scale, bias = fit_softmax(found, targets[held_out], parts_of(rows, outer=True).to_numpy(), shares)
    readout = Readout(columns=columns, scale=_rounded([scale]), bias=_rounded(bias))
    return Variant(name, Task(kind="single", targets=params.labels), readout)


def _multi_label(name: str, params: VariantParams, like: Rows, columns: tuple[int, ...], logits: Logits) -> Variant:
    task = like.tasks[0]
    dev = like.frame.get("split", "") == "dev"
    if params.parts:
        dev &= parts_of(like.frame).isin(params.parts)
    if task.kind != "multi" or not np.any(dev):
        raise EmolibError(f"The variant {name} must be `like` a multi-label corpus with dev rows of its own.")
    found = logits(like.frame["text"][dev].tolist(), columns)
    scale, bias = fit_sigmoids(found, like.targets[dev])
    readout = Readout(columns=columns, scale=_rounded(scale), bias=_rounded(bias))
    decision = Decision(thresholds=tuple(expected_f1_thresholds(found * scale + bias)))
    chosen = decision(Tasks([task]), expit(found * scale + bias).astype(np.float32)).chosen
    emotions = np.array(task.targets) != task.neutral
    parts = parts_of(like.frame)[dev].to_numpy()
    gold = like.targets[dev][:, emotions] > 0
    each = [multi(gold[parts == part], chosen[parts == part][:, emotions]).metrics() for part in np.unique(parts)]
    say(f"{name}: macro F1 is {np.mean([part['macro_f1'] for part in each]):.4f} on the dev rows that calibrated it.")
    return Variant(name, task, readout, decision)


def _rounded(values: Sequence[float] | np.ndarray) -> tuple[float, ...]:
    return tuple(np.round(values, 4).tolist())
