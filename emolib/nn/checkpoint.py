"""The training loop's state on disk."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from emolib.base.files import atomic

Weights = dict[str, torch.Tensor]


@dataclass
class History:
    """Each list has one value an epoch."""

    loss: list[float] = field(default_factory=list)
    validation: list[float] = field(default_factory=list)
    """More is better."""

    @property
    def best(self) -> int:
        return self.validation.index(max(self.validation))


def save(path: Path, history: History, groups: dict[str, Weights]) -> None:
    tensors = {
        f"{group}/{name}": t.detach().cpu().contiguous() for group in groups for name, t in groups[group].items()
    }
    with atomic(path) as partial:
        save_file(tensors, partial, {"history": json.dumps(asdict(history))})


def load(path: Path) -> tuple[History, dict[str, Weights]]:
    groups: dict[str, Weights] = {}
    with safe_open(path, "pt") as file:
        for key in file.keys():  # noqa: SIM118
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        return History(**json.loads(file.metadata()["history"])), groups
