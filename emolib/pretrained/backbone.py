"""An encoder that an experiment has fine-tuned, as it is stored: a Hugging Face folder, and a linear head."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.pretrained.hub import HubModel
from emolib.pretrained.tokenizer import SubwordTokenizer

ENCODER = "encoder"
HEAD = "head.safetensors"
CONFIG = "backbone.json"


@dataclass(frozen=True)
class Head:
    """All parts of a joined corpus share its weights. Each has biases of its own, NaN for a label that it lacks."""

    labels: tuple[str, ...]
    parts: tuple[str, ...]
    weight: np.ndarray  # (width, labels)
    biases: np.ndarray  # (parts, labels)

    @property
    def mean_bias(self) -> np.ndarray:
        return np.ma.masked_invalid(self.biases).mean(0).filled(0).astype(np.float32)

    def biases_for(self, parts: Iterable[str]) -> np.ndarray:
        """Return a row of biases for each of those parts. The mean stands in for a part or a label that is lacking."""
        own = dict(zip(self.parts, np.where(np.isnan(self.biases), self.mean_bias, self.biases), strict=True))
        mean = self.mean_bias
        return np.array([own.get(part, mean) for part in parts])

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.weight + self.mean_bias

    def write(self, folder: Path) -> None:
        write_json(folder / CONFIG, {"labels": self.labels, "parts": self.parts})
        save_file({"weight": np.ascontiguousarray(self.weight), "biases": self.biases}, folder / HEAD)

    @classmethod
    def read(cls, folder: Path) -> Head:
        config = read_json(folder / CONFIG)
        return cls(tuple(config["labels"]), tuple(config["parts"]), **load_file(folder / HEAD))


@dataclass(frozen=True)
class Backbone:
    folder: Path
    head: Head

    @property
    def encoder(self) -> HubModel:
        return HubModel(name=str(self.folder / ENCODER))

    def tokenizer(self, max_tokens: int) -> SubwordTokenizer:
        return SubwordTokenizer.from_pretrained(self.encoder, max_tokens, name_emoji=True)

    @classmethod
    def read(cls, folder: Path) -> Backbone:
        if not (folder / CONFIG).is_file():
            raise EmolibError(f"{folder} holds no backbone. Name the model of an experiment with `method: backbone`.")
        return cls(folder, Head.read(folder))
