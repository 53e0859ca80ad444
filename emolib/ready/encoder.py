"""A ready model as a frozen encoder for users' own labels. It runs in ONNX Runtime, and needs no torch."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emolib.corpus import Tasks
from emolib.pretrained import tokenizer
from emolib.pretrained.cache import cached_vectors
from emolib.pretrained.runtime import GRAPH, WEIGHTS, Encoded, OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready import classifier
from emolib.ready.classifier import Readout
from emolib.training.card import ModelCard, variant_folders


@dataclass(frozen=True)
class ReadyEncoder:
    folder: Path
    card: ModelCard
    tokenizer: SubwordTokenizer
    network: OnnxNetwork

    @classmethod
    def load(cls, folder: Path) -> ReadyEncoder:
        card = ModelCard.read(folder)
        card.verify(folder)
        loaded = classifier.load(folder, Tasks(card.tasks))
        return cls(folder, card, loaded.tokenizer, loaded.network)

    def __call__(self, texts: Sequence[str], cache: Path | None = None) -> Encoded:
        """Return clean texts' logits and pooled vectors. With a `cache` folder, only new texts are encoded."""
        fingerprint = repr([self.card.files[GRAPH], self.card.files[WEIGHTS]])
        tokens = self.tokenizer(texts)
        joined = cached_vectors(lambda new: np.hstack(self.network.with_vectors(new)), tokens, cache, fingerprint)
        return self.network.split(joined)

    def readouts(self) -> list[tuple[Tasks, Readout]]:
        """Return each variant's task, and the way from the network's logits to its own. The headline one is first."""
        folders = [self.folder, *variant_folders(self.folder).values()]
        return [(Tasks(ModelCard.read(folder).tasks), classifier.read_config(folder).readout) for folder in folders]

    def copy_to(self, folder: Path) -> None:
        """Give a saved model its own copy of the network and the tokenizer, so that it outlives an upgrade."""
        for name in (GRAPH, WEIGHTS, tokenizer.FILE):
            shutil.copyfile(self.folder / name, folder / name)
