"""A body that turns tokens into a vector, and a linear head with one margin for each target."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from emolib.nn.scaling import Standardise
from emolib.pretrained.hub import HubModel
from emolib.text.tokens import Tokens

HEAD_INPUT = 8.0
"""About the length of the vector that the head sees, whatever its width, so that one learning rate suits all."""


class Batch(NamedTuple):
    ids: torch.Tensor  # (rows, longest)
    mask: torch.Tensor
    places: torch.Tensor
    """Where each token stands among all texts' tokens."""


class Batches:
    """Texts' token numbers, kept on the device."""

    def __init__(self, tokens: Tokens, device: torch.device) -> None:
        self.lengths, self.device = tokens.lengths, device
        self.ids, self.offsets = (torch.from_numpy(array).to(device) for array in (tokens.ids, tokens.offsets))

    def __call__(self, rows: np.ndarray) -> Batch:
        """A short text is padded with its last token, which the mask hides."""
        steps, index = (
            torch.arange(self.lengths[rows].max(), device=self.device),
            torch.from_numpy(rows).to(self.device),
        )
        places, ends = self.offsets[index, None] + steps, self.offsets[index + 1, None]
        inside = places.minimum(ends - 1)
        return Batch(self.ids[inside], places < ends, inside)


def mean(states: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
    if mask is None:
        return states.mean(1)
    return (states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class Head(nn.Module):
    """It starts as the best constant guess, and always works in float32."""

    def __init__(self, sample: np.ndarray, prior: np.ndarray) -> None:
        super().__init__()
        width = sample.shape[1]
        self.scaling, self.output = Standardise(width, HEAD_INPUT / width**0.5), nn.Linear(width, len(prior))
        self.scaling.fit(torch.from_numpy(sample))
        with torch.no_grad():
            self.output.weight.zero_()
            self.output.bias.copy_(torch.from_numpy(prior))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        with torch.autocast(vectors.device.type, enabled=False):
            return self.output(self.scaling(vectors))


class Network(nn.Module):
    def __init__(self, body: nn.Module, head: nn.Module) -> None:
        super().__init__()
        self.body, self.head = body, head

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        return self.head(self.body(ids, mask))


class _Reached(Exception):
    """The frozen layers are done."""


class Transformer(nn.Module):
    """A Hugging Face encoder, of which only the top layers learn. Its vector is the mean of its last states."""

    def __init__(self, source: HubModel, layers: int | None, dropout: bool) -> None:
        super().__init__()
        self.model, self.dropout = source.load("AutoModel", dtype=torch.float32), dropout
        self.width: int = self.model.config.hidden_size
        depth = self.model.config.num_hidden_layers
        stacks = (list(part) for part in self.model.modules() if isinstance(part, nn.ModuleList) and len(part) == depth)
        stack = next(stacks, [self.model])  # a model whose layers share their weights is trained whole
        cut = 0 if layers is None else max(len(stack) - layers, 0)
        self.frozen, self.trained = stack[:cut], stack[cut:]
        self.model.requires_grad_(False)
        for layer in self.trained:
            layer.requires_grad_(True)
        self._extras: tuple[None, ...] | None = None
        """What a layer returns after its states, if it returns a tuple."""

    def train(self, mode: bool = True) -> Transformer:
        super().train(False)
        for layer in self.trained:
            layer.train(mode and self.dropout)
        return self

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        return mean(self.model(input_ids=ids, attention_mask=mask).last_hidden_state, mask)

    def below(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The states that the last frozen layer gives."""
        found = []

        def stop(_layer: nn.Module, _inputs: Any, output: Any) -> None:
            self._extras = None if isinstance(output, torch.Tensor) else (None,) * (len(output) - 1)
            found.append(output if self._extras is None else output[0])
            raise _Reached

        with self.frozen[-1].register_forward_hook(stop), suppress(_Reached):
            self(ids, mask)
        return found[0]

    @contextmanager
    def given(self, states: torch.Tensor) -> Iterator[None]:
        """Let the frozen layers answer with `states` from `below`. The model still makes its masks and positions."""
        answer = states if self._extras is None else (states, *self._extras)
        for layer in self.frozen:
            layer.forward = lambda *_, **__: answer
        try:
            yield
        finally:
            for layer in self.frozen:
                del layer.forward
