"""A network in a saved model's folder: its weights as safetensors, and the config that builds it as JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import nn

from emolib.base.files import write_json
from emolib.base.settings import Settings

WEIGHTS = "weights.safetensors"

Config = TypeVar("Config", bound=Settings)


@dataclass(frozen=True)
class NetworkFormat(Generic[Config]):
    """One method stores its network in this way."""

    config_type: type[Config]
    config_file: str
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Each maps parts of a weight's dotted name to those that are stored, so that layers can move in the code."""

    def save(self, folder: Path, config: Config, network: nn.Module) -> None:
        weights = {name: tensor.cpu().contiguous() for name, tensor in network.state_dict().items()}
        save_file(_renamed(weights, self.aliases.items()), folder / WEIGHTS)
        write_json(folder / self.config_file, config.model_dump())

    def read_config(self, folder: Path, context: Any = None) -> Config:
        return self.config_type.model_validate_json((folder / self.config_file).read_bytes(), context=context)

    def read_weights(self, folder: Path) -> dict[str, torch.Tensor]:
        return _renamed(load_file(folder / WEIGHTS), ((stored, own) for own, stored in self.aliases.items()))


def _renamed(weights: dict[str, torch.Tensor], changes: Iterable[tuple[str, str]]) -> dict[str, torch.Tensor]:
    for old, new in changes:
        weights = {f".{name}.".replace(f".{old}.", f".{new}.").strip("."): tensor for name, tensor in weights.items()}
    return weights
