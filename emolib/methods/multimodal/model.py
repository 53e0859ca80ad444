"""The saved model: its network, its word and emoji vectors, and the name of its image encoder."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from emolib.base.progress import say
from emolib.corpus import Tasks
from emolib.features.subwords import SubwordVectors
from emolib.features.word_vectors import WordVectors
from emolib.methods.multimodal.config import MultimodalConfig
from emolib.methods.multimodal.inputs import CaptionVectors, Posts, cached
from emolib.methods.multimodal.network import MultimodalNetwork
from emolib.methods.multimodal.params import Vectors
from emolib.nn.batching import infer
from emolib.nn.saving import NetworkFormat
from emolib.pretrained.device import device_of, resolve
from emolib.pretrained.hub import SAVED
from emolib.pretrained.images import NOT_GIVEN, FrozenImageEncoder, summary
from emolib.training.scorer import Scorer, Texts

FORMAT = NetworkFormat(
    MultimodalConfig,
    "design.json",
    aliases={
        "text.attention.project": "text.project",
        "text.attention.context": "text.context",
        "scaler.scale": "scale",
        "scaler.mean": "centre",
    },
)
EMOJI = "emoji"
TABLES: dict[Vectors, type[WordVectors]] = {"pretrained": WordVectors, "captions": SubwordVectors}


def probabilities(network: MultimodalNetwork, posts: Posts, rows: np.ndarray) -> np.ndarray:
    return infer(network, lambda batch: network(posts.batches(rows[batch])).softmax(1), posts.costs[rows])


@dataclass(frozen=True)
class MultimodalModel(Scorer):
    config: MultimodalConfig
    network: MultimodalNetwork
    embedding: CaptionVectors

    @property
    def max_tokens(self) -> int | None:
        return self.config.caption.length

    @property
    def sees_images(self) -> bool:
        return self.config.branches.image

    def score(self, texts: Texts) -> np.ndarray:
        config = self.config
        rows = np.arange(len(texts.rows))
        paths = texts.rows["image"].tolist() if "image" in texts.rows else [""] * len(rows)
        states = np.full(len(rows), NOT_GIVEN, np.int8)

        def images(batch: np.ndarray) -> tuple[torch.Tensor, np.ndarray]:
            values, states[batch] = self._read([paths[row] for row in batch])
            return values, states[batch]

        table = self.embedding.table(texts.tokens).to(device_of(self.network))
        posts = Posts(config, texts.tokens, table, images if self.sees_images else None)
        values = probabilities(self.network, posts, rows)
        if (states > NOT_GIVEN).any():
            say(f"{summary(states)} A post whose image cannot be read is scored without it.")
        return values

    def _read(self, paths: list[str]) -> tuple[torch.Tensor, np.ndarray]:
        if self.config.trains_resnet:
            return self.config.encoder.pixels(paths)
        if not any(paths):  # texts alone need no image encoder
            return torch.zeros(len(paths), self.config.image_width), np.full(len(paths), NOT_GIVEN)
        return cached(self._image_encoder(paths))(np.arange(len(paths)))

    @cached_property
    def _image_encoder(self) -> FrozenImageEncoder:
        return FrozenImageEncoder(self.config.encoder)

    def write(self, folder: Path) -> None:
        FORMAT.save(folder, self.config, self.network)
        self.embedding.words.write(folder)
        (folder / EMOJI).mkdir()
        self.embedding.emoji.write(folder / EMOJI)


def load(folder: Path, tasks: Tasks) -> MultimodalModel:
    config = FORMAT.read_config(folder, SAVED)
    embedding = CaptionVectors(TABLES[config.caption.vectors].read(folder), WordVectors.read(folder / EMOJI))
    network = config.build(embedding.words.width, len(tasks.targets))
    network.load_state_dict(FORMAT.read_weights(folder))
    return MultimodalModel(config, network.to(resolve()), embedding)
