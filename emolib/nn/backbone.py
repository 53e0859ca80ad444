"""A transformer whose top layers learn, and whose frozen layers read each row only once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import torch
from torch import nn

from emolib.nn.batching import infer
from emolib.nn.encoder import Collator, Forward, mean_pool

MOST_KEPT = 4 * 2**30
"""The bytes of frozen layers' states that are kept between epochs. Rows past that are worked out each time."""


class _Reached(Exception):
    """The frozen layers are done."""


class TransformerBackbone(nn.Module):
    """It trains the top `layers` of a Hugging Face model. A text's vector is the mean of its last states."""

    def __init__(self, model: Any, layers: int | None, dropout: bool, separator: int | None = None) -> None:
        """With a `separator` token, the mean is over the last of the texts that it ends. The others are context."""
        super().__init__()
        self.separator = separator
        self.model = model
        self.dropout = dropout
        self.width: int = model.config.hidden_size
        depth = model.config.num_hidden_layers
        stacks = (list(part) for part in model.modules() if isinstance(part, nn.ModuleList) and len(part) == depth)
        stack = next(stacks, [model])  # a model whose layers share their weights is trained whole
        cut = 0 if layers is None else max(len(stack) - layers, 0)
        self.frozen = stack[:cut]
        self.trained = stack[cut:]
        model.requires_grad_(False)
        for layer in self.trained:
            layer.requires_grad_(True)
        self._extras: tuple[None, ...] | None = None
        """What a layer returns after its states, if it returns a tuple."""

    def train(self, mode: bool = True) -> TransformerBackbone:
        super().train(False)
        for layer in self.trained:
            layer.train(mode and self.dropout)
        return self

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        numeric_mask = None if mask is None else mask.long()  # DeBERTa fails on a boolean one
        states = self.model(input_ids=ids, attention_mask=numeric_mask).last_hidden_state
        return mean_pool(states, mask if self.separator is None else last_segment(ids, mask, self.separator))

    def frozen_states(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Return the states that the last frozen layer gives."""
        found = []

        def stop(_layer: nn.Module, _inputs: Any, output: Any) -> None:
            self._extras = None if isinstance(output, torch.Tensor) else (None,) * (len(output) - 1)
            found.append(output if self._extras is None else output[0])
            raise _Reached

        with self.frozen[-1].register_forward_hook(stop), suppress(_Reached):
            self(ids, mask)
        return found[0]

    @contextmanager
    def replaying(self, states: torch.Tensor) -> Iterator[None]:
        """Let the frozen layers return `states` at once. The model still makes its masks and positions."""
        output = states if self._extras is None else (states, *self._extras)
        for layer in self.frozen:
            layer.forward = lambda *_, **__: output
        try:
            yield
        finally:
            for layer in self.frozen:
                del layer.forward


def last_segment(ids: torch.Tensor, mask: torch.Tensor | None, separator: int) -> torch.Tensor:
    """Mark the tokens that follow the last separator but one."""
    real = torch.ones_like(ids) if mask is None else mask.long()
    ends = (ids == separator).long() * real
    from_here_on = ends.sum(1, keepdim=True) - ends.cumsum(1) + ends
    return (from_here_on <= 1).float() * real


def keep_frozen_states(backbone: TransformerBackbone, collator: Collator, rows: np.ndarray) -> Forward:
    """Keep what the frozen layers make of `rows` on the device, in half precision, and return a forward over that."""
    rows = rows[np.cumsum(collator.lengths[rows]) * backbone.width * 2 <= MOST_KEPT]
    if not backbone.frozen or not len(rows):
        return collator.feeding(backbone)
    lengths = collator.lengths[rows]
    kept = np.isin(np.arange(len(collator.lengths)), rows)
    slots = torch.from_numpy(np.cumsum(np.repeat(kept, collator.lengths)) - 1).to(collator.device)
    states = torch.empty(int(lengths.sum()), backbone.width, dtype=torch.float16, device=collator.device)

    def keep(positions: np.ndarray) -> torch.Tensor:
        ids, mask, offsets = collator(rows[positions])
        states[slots[offsets[mask]]] = backbone.frozen_states(ids, mask)[mask].clamp(-6e4, 6e4).half()
        return torch.empty(len(positions), 0)

    def forward(wanted: np.ndarray) -> torch.Tensor:
        ids, mask, offsets = collator(wanted)
        if not kept[wanted].all():
            return backbone(ids, mask)
        with backbone.replaying(states[slots[offsets]].float()):
            return backbone(ids, mask)

    infer(backbone, keep, lengths, collator.inference_tokens)
    return forward
