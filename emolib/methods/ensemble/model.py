"""A saved variant: its networks, the word vectors, and for `ensemble` the TF-IDF, lexicon and ridge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from torch import nn

from emolib.base.settings import Settings
from emolib.corpus import Tasks
from emolib.features.handcrafted import Handcrafted
from emolib.features.word_vectors import WordVectors
from emolib.methods.ensemble.networks import EnsembleInputs, EnsembleMlp, MultiTask, TextNetwork, WordInputs
from emolib.methods.ensemble.objectives import Objective, objectives
from emolib.methods.ensemble.params import ENCODERS, FULL, SINGLE, MlpConfig, TextNetworkConfig
from emolib.methods.ensemble.ridge import RidgePath
from emolib.nn.saving import NetworkFormat
from emolib.pretrained.device import device_of, resolve
from emolib.training.scorer import Scorer, Texts

Members = dict[str, MultiTask]
"""These networks, by architecture, learn one group of objectives."""


class EnsembleConfig(Settings):
    variant: str
    network: TextNetworkConfig
    mlp: MlpConfig
    one_intensity: bool = False

    @property
    def architecture(self) -> str:
        return self.variant.removesuffix(SINGLE)

    @property
    def members(self) -> tuple[str, ...]:
        """The variant needs networks of these architectures. The last one gives its scores."""
        return (self.architecture,) if self.architecture in ENCODERS else (*ENCODERS, self.architecture)

    def groups(self, tasks: Tasks) -> list[list[Objective]]:
        """The objectives of a group are learnt together."""
        found = objectives(tasks, self.one_intensity)
        return [[one] for one in found] if self.variant.endswith(SINGLE) else [found]

    def build(self, name: str, group: Sequence[Objective], width: int, handcrafted: Handcrafted | None) -> MultiTask:
        """Make an untrained network of the architecture `name`, for word vectors of that width."""
        if name in ENCODERS:
            return TextNetwork(name, width, self.network, group)
        sizes = handcrafted.sizes(width) if handcrafted and name == FULL else None
        return EnsembleMlp(len(ENCODERS) * self.network.shared[-1], sizes, self.mlp, group)

    def bundle(self, networks: Sequence[Members]) -> nn.Module:
        return nn.ModuleList(nn.ModuleDict({name: members[name] for name in self.members}) for members in networks)


FORMAT = NetworkFormat(
    EnsembleConfig,
    "blueprint.json",
    aliases={"projection.scaler.mean": "projection.mean", "projection.scaler.scale": "projection.scale"},
)


def group_scores(network: MultiTask, group: Sequence[Objective], representations: np.ndarray) -> np.ndarray:
    """The (rows, the group's targets) scores lie on the corpus's own scale."""
    pairs = zip(group, network.logits(representations), strict=True)
    return np.hstack([objective.scores(logits) for objective, logits in pairs])


@dataclass(frozen=True)
class EnsembleModel(Scorer):
    config: EnsembleConfig
    tasks: Tasks
    networks: list[Members]
    vectors: WordVectors
    handcrafted: Handcrafted | None
    ridge: RidgePath | None

    @property
    def max_tokens(self) -> int:
        return self.config.network.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        rows = np.arange(len(texts.tokens))
        vectors = self.vectors.lookup(texts.tokens.words)
        device = device_of(self.networks[0][self.config.architecture])
        words = WordInputs.of(vectors, texts.tokens, self.max_tokens, device)
        features = self.handcrafted.transform(texts.rows["text"], texts.tokens, vectors) if self.handcrafted else None
        parts = []
        for group, members in zip(self.config.groups(self.tasks), self.networks, strict=True):
            inputs: WordInputs | EnsembleInputs = words
            if self.config.architecture not in ENCODERS:
                representations = [members[name].represent(words, rows) for name in ENCODERS]
                inputs = EnsembleInputs.of(representations, features, device)
            network = members[self.config.architecture]
            parts.append(group_scores(network, group, network.represent(inputs, rows)))
        scores = np.hstack(parts)
        return self.ridge.blend(scores, features) if self.ridge and features else scores


def load(folder: Path, tasks: Tasks) -> EnsembleModel:
    config = FORMAT.read_config(folder)
    vectors = WordVectors.read(folder)
    handcrafted = Handcrafted.read(folder) if config.architecture == FULL else None
    networks = [
        {name: config.build(name, group, vectors.width, handcrafted) for name in config.members}
        for group in config.groups(tasks)
    ]
    config.bundle(networks).to(resolve()).load_state_dict(FORMAT.read_weights(folder))
    return EnsembleModel(config, tasks, networks, vectors, handcrafted, RidgePath.read(folder))
