"""The frozen text encoder, behind sentence vectors, word vectors and the `frozen` preset."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.base.files import digest
from emolib.pretrained import int8
from emolib.pretrained.batching import run_unpadded
from emolib.pretrained.cache import cached_vectors
from emolib.pretrained.device import resolve
from emolib.pretrained.hub import HubModel
from emolib.text.tokens import Tokens

_POOLINGS = {
    "mean": lambda states: states.mean(1),
    "max": lambda states: states.amax(1),
    "first": lambda states: states[:, 0],
}


@dataclass(frozen=True)
class FrozenEncoder:
    """It turns token ids into one vector a text, which depends on that text alone. It loads its model on first use."""

    source: HubModel
    device: torch.device = field(default_factory=resolve)
    layers: Sequence[int] = (-1,)
    """The layers whose pooled states are averaged."""
    pooling: Sequence[str] = ("mean",)
    dtype: type[np.generic] = np.float32
    """The type of the vectors. The model runs in float32, or under the caller's autocast."""
    allow_int8: bool = False
    attention: str | None = None
    """The `attn_implementation` of transformers."""

    @property
    def quantised(self) -> bool:
        return self.allow_int8 and self.device.type == "cpu" and int8.is_fast()

    @cached_property
    def tokenizer(self) -> Any:
        """The model's own tokenizer, as transformers gives it."""
        return self.source.load("AutoTokenizer")

    @cached_property
    def model(self) -> Any:
        model = self.source.load("AutoModel", dtype=torch.float32, attn_implementation=self.attention)
        model.eval().to(self.device)
        depth = model.config.num_hidden_layers
        if outside := [layer for layer in self.layers if not -depth - 1 <= layer <= depth]:
            raise EmolibError(f"{self.source.name} has {depth} layers, but `layers` asks for {outside[0]}.")
        if self.quantised:
            int8.convert(model, self._calibration_ids())
        return model

    def __call__(self, tokens: Tokens) -> np.ndarray:
        """Return (texts, width) vectors."""
        return run_unpadded(self._pooled, tokens, self._batch_tokens())

    def cached(self, tokens: Tokens, folder: Path | None) -> np.ndarray:
        """Return the same vectors, and encode only the texts that the cache in `folder` lacks."""
        return cached_vectors(self, tokens, folder, self._fingerprint(), self.dtype)

    def _batch_tokens(self) -> int:
        """On a processor, small batches stay in its cache."""
        if self.device.type != "cpu":
            return 16384
        return 512 * torch.get_num_threads()

    def _pooled(self, ids: np.ndarray) -> np.ndarray:
        model = self.model
        with torch.inference_mode():
            states = model(torch.from_numpy(ids).to(self.device), output_hidden_states=True).hidden_states
            pooled = [torch.cat([_POOLINGS[name](states[i].float()) for name in self.pooling], 1) for i in self.layers]
            return (sum(pooled[1:], pooled[0]) / len(pooled)).cpu().numpy().astype(self.dtype)

    def _calibration_ids(self) -> torch.Tensor:
        """Random tokens show the large channels as well as text does, and tie the vectors to no corpus or language."""
        ids = torch.from_numpy(np.random.RandomState(0).randint(len(self.tokenizer), size=(8, 32))).long()
        if special := self.tokenizer("")["input_ids"]:
            ids[:, 0] = special[0]
            ids[:, -1] = special[-1]
        return ids

    def _fingerprint(self) -> str:
        kind = self.device.type
        precision = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else torch.float32
        code = [digest(Path(file)) for file in (__file__, int8.__file__)]
        return repr([self, self.source.fingerprint(), self.quantised, precision, code])
