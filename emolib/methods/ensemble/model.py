"""A saved variant: its networks, the word vectors, and for `ensemble` the TF-IDF, lexicon and ridge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from emolib.base.files import write_json
from emolib.base.settings import Settings
from emolib.corpus import Tasks
from emolib.features.handcrafted import Handcrafted
from emolib.features.word_vectors import WordVectors
from emolib.methods.ensemble.networks import Ensemble, MultiTask, TextNetwork, Views, Words
from emolib.methods.ensemble.objectives import Objective, objectives
from emolib.methods.ensemble.params import ENCODERS, FULL, SINGLE, Mlp, Network
from emolib.methods.ensemble.ridge import RidgePath
from emolib.training.scorer import Scorer, Texts

WEIGHTS, BLUEPRINT = "weights.safetensors", "blueprint.json"
CPU = torch.device("cpu")

Team = dict[str, MultiTask]
"""The networks that learn one group of objectives, by design."""


class Blueprint(Settings):
    variant: str
    network: Network
    mlp: Mlp

    @property
    def design(self) -> str:
        return self.variant.removesuffix(SINGLE)

    @property
    def members(self) -> tuple[str, ...]:
        """The networks that the variant needs. The last one gives its answer."""
        return (self.design,) if self.design in ENCODERS else (*ENCODERS, self.design)

    def groups(self, tasks: Tasks) -> list[list[Objective]]:
        """The objectives that are learnt together."""
        return [[one] for one in objectives(tasks)] if self.variant.endswith(SINGLE) else [objectives(tasks)]

    def build(self, design: str, group: Sequence[Objective], width: int, handcrafted: Handcrafted | None) -> MultiTask:
        """An untrained network, for word vectors of that width."""
        if design in ENCODERS:
            return TextNetwork(design, width, self.network, group)
        sizes = handcrafted.sizes(width) if handcrafted and design == FULL else None
        return Ensemble(len(ENCODERS) * self.network.shared[-1], sizes, self.mlp, group)

    def write(self, teams: Sequence[Team], folder: Path) -> None:
        save_file({name: tensor.cpu() for name, tensor in self.bundle(teams).state_dict().items()}, folder / WEIGHTS)
        write_json(folder / BLUEPRINT, self.model_dump())

    def bundle(self, teams: Sequence[Team]) -> nn.Module:
        return nn.ModuleList(nn.ModuleDict({name: team[name] for name in self.members}) for team in teams)


def values(network: MultiTask, group: Sequence[Objective], representations: np.ndarray) -> np.ndarray:
    """(rows, the group's targets), on the corpus's own scale."""
    return np.hstack([one.values(part) for one, part in zip(group, network.logits(representations), strict=True)])


@dataclass(frozen=True)
class EnsembleModel(Scorer):
    blueprint: Blueprint
    tasks: Tasks
    teams: list[Team]
    vectors: WordVectors
    handcrafted: Handcrafted | None
    ridge: RidgePath | None

    @property
    def max_tokens(self) -> int:
        return self.blueprint.network.max_tokens

    def score(self, texts: Texts) -> np.ndarray:
        design, tokens, rows = self.blueprint.design, texts.tokens, np.arange(len(texts.tokens))
        vectors = self.vectors.lookup(tokens.words)
        words = Words.of(vectors, tokens, self.blueprint.network.max_tokens, CPU)
        features = self.handcrafted.transform(texts.rows["text"], tokens, vectors) if self.handcrafted else None
        parts = []
        for group, team in zip(self.blueprint.groups(self.tasks), self.teams, strict=True):
            inputs: Words | Views = words
            if design not in ENCODERS:
                inputs = Views.of([team[name].represent(words, rows) for name in ENCODERS], features, CPU)
            parts.append(values(team[design], group, team[design].represent(inputs, rows)))
        return self.ridge.blend(np.hstack(parts), features) if self.ridge and features else np.hstack(parts)


def load(folder: Path, tasks: Tasks) -> EnsembleModel:
    blueprint, vectors = Blueprint.model_validate_json((folder / BLUEPRINT).read_bytes()), WordVectors.read(folder)
    handcrafted = Handcrafted.read(folder) if blueprint.design == FULL else None
    teams = [
        {name: blueprint.build(name, group, vectors.width, handcrafted) for name in blueprint.members}
        for group in blueprint.groups(tasks)
    ]
    blueprint.bundle(teams).load_state_dict(load_file(folder / WEIGHTS))
    return EnsembleModel(blueprint, tasks, teams, vectors, handcrafted, RidgePath.read(folder))
