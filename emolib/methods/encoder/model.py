"""The saved model: a tokenizer, a network for ONNX Runtime, and the mix of its margins with other views."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, softmax

from emolib.base.files import write_json
from emolib.base.progress import say
from emolib.base.settings import Settings
from emolib.corpus import Tasks
from emolib.features.tfidf import Tfidf
from emolib.methods.encoder.pieces import Pieces
from emolib.methods.encoder.runtime import Runtime
from emolib.methods.encoder.views import IMAGE, NGRAMS, OWN, Probe, Views, context
from emolib.pretrained.hub import SAVED
from emolib.pretrained.images import NOT_GIVEN, FrozenResNet, ImageEncoder, summary
from emolib.training.scorer import Scorer, Texts

DESIGN, PROBES = "design.json", "probes.safetensors"


class Link(Settings):
    """From margins to scores. A regression target's margin counts deviations from its mean."""

    means: tuple[float, ...]
    deviations: tuple[float, ...]

    def __call__(self, tasks: Tasks, margins: np.ndarray) -> np.ndarray:
        values = (margins * self.deviations + self.means).astype(np.float32)
        for task, span in tasks.spans():
            if task.kind == "regression":
                values[:, span] = np.clip(values[:, span], *np.transpose(task.ranges))
            else:
                values[:, span] = expit(values[:, span]) if task.kind == "multi" else softmax(values[:, span], axis=1)
        return values


class Mix(Settings):
    """A weighted sum of views. The weight of the network's own is its inverse temperature."""

    weights: dict[str, tuple[float, ...]]
    """By view, one for each target."""
    bias: tuple[float, ...]

    def __call__(self, views: Views) -> np.ndarray:
        return sum(views[name] * weight for name, weight in self.weights.items() if name in views) + np.array(self.bias)


class Design(Settings):
    encoder: str
    revision: str | None
    """What it was made from. Prediction needs neither."""
    int8: bool
    name_emoji: bool
    centre: tuple[float, ...]
    """The network's mean margins."""
    mix: Mix
    link: Link
    images: ImageEncoder | None


@dataclass(frozen=True)
class EncoderModel(Scorer):
    tasks: Tasks
    design: Design
    pieces: Pieces
    runtime: Runtime
    tfidf: Tfidf
    probes: dict[str, Probe]

    @property
    def max_tokens(self) -> int | None:
        return self.pieces.limit

    @property
    def sees_images(self) -> bool:
        return self.design.images is not None

    def count_truncated(self, texts: Texts) -> int:
        return self.pieces.cut(texts.rows["text"].tolist())

    def score(self, texts: Texts) -> np.ndarray:
        rows, ngrams = texts.rows, self.probes[NGRAMS]
        own = self.runtime(self.pieces(rows["text"].tolist()))
        views = {OWN: own, NGRAMS: self.tfidf.transform(texts.tokens) @ ngrams.weight + ngrams.bias}
        if "document" in rows:
            views |= context(own - self.design.centre, rows)
        if self.sees_images and "image" in rows and (rows["image"] != "").any():
            images = self._resnet(rows["image"].tolist())
            if (images.states > NOT_GIVEN).any():
                say(f"{summary(images.states)} A row whose image cannot be read is scored without it.")
            views[IMAGE] = self.probes[IMAGE].of_images(images)
        return self.design.link(self.tasks, self.design.mix(views))

    @cached_property
    def _resnet(self) -> FrozenResNet:
        assert self.design.images
        return FrozenResNet(self.design.images)


def write(folder: Path, design: Design, pieces: Pieces, tfidf: Tfidf, probes: dict[str, Probe]) -> None:
    """All but the network."""
    write_json(folder / DESIGN, design.model_dump(mode="json"))
    pieces.write(folder)
    tfidf.write(folder)
    save_file({f"{name}.{k}": v for name in probes for k, v in vars(probes[name]).items()}, folder / PROBES)


def load(folder: Path, tasks: Tasks) -> EncoderModel:
    design = Design.model_validate_json((folder / DESIGN).read_bytes(), context=SAVED)
    arrays = load_file(folder / PROBES)
    names = [name for name in (NGRAMS, IMAGE) if f"{name}.bias" in arrays]
    probes = {name: Probe(arrays[f"{name}.weight"], arrays[f"{name}.bias"]) for name in names}
    pieces = Pieces.read(folder, design.name_emoji)
    return EncoderModel(tasks, design, pieces, Runtime(folder), Tfidf.read(folder), probes)
