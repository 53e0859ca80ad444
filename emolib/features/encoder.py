"""Sentence vectors from a frozen Hugging Face encoder. A text's vector depends on that text alone."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.features.emoji_names import EmojiNamer
from emolib.features.sentence_vectors import Encoding
from emolib.pretrained import int8

TOKENS_A_BATCH = 512
"""For each thread. Small batches stay in the processor's cache."""
_POOLINGS = {
    "mean": lambda states: states.mean(1),
    "max": lambda states: states.amax(1),
    "first": lambda states: states[:, 0],
}


class SentenceEncoder:
    """The model is loaded when the first text comes."""

    def __init__(self, settings: Encoding) -> None:
        self.settings = settings
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self.quantised = settings.int8 and self.device.type == "cpu" and int8.is_fast()
        self._namer = EmojiNamer(self._knows)

    @cached_property
    def tokenizer(self) -> Any:
        return self.settings.encoder.load("AutoTokenizer")

    @cached_property
    def model(self) -> Any:
        model = self.settings.encoder.load("AutoModel", dtype=torch.float32).eval().to(self.device)
        depth = model.config.num_hidden_layers
        if outside := [layer for layer in self.settings.layers if not -depth - 1 <= layer <= depth]:
            raise EmolibError(f"{self.settings.encoder.name} has {depth} layers, but `layers` asks for {outside[0]}.")
        if self.quantised:
            # Random tokens show the large channels as well as text does, and tie the vectors to no corpus or language.
            ids = torch.from_numpy(np.random.RandomState(0).randint(len(self.tokenizer), size=(8, 32))).long()
            if frame := self.tokenizer("")["input_ids"]:
                ids[:, 0], ids[:, -1] = frame[0], frame[-1]
            int8.convert(model, ids)
        return model

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width), in half precision. Only texts of one length share a batch, so nothing is padded."""
        limit = min(self.settings.max_tokens, self.tokenizer.model_max_length)
        if self.settings.name_emoji:
            texts = list(map(self._namer, texts))
        texts = [text.lower() if self.settings.lower_case else text for text in texts]
        ids = self.tokenizer(texts, truncation=True, max_length=limit)["input_ids"]
        lengths = np.array([len(row) for row in ids])
        budget = TOKENS_A_BATCH * (torch.get_num_threads() if self.device.type == "cpu" else 32)
        parts = []
        for length in np.unique(lengths):
            alike = torch.tensor([ids[row] for row in np.flatnonzero(lengths == length)], device=self.device)
            parts += [self._pooled(batch) for batch in alike.split(max(1, budget // int(length)))]
        return np.concatenate(parts)[np.argsort(np.argsort(lengths, kind="stable"))]

    def _knows(self, symbol: str) -> bool:
        """Whether it is one token, and not the unknown one."""
        ids = self.tokenizer(symbol, add_special_tokens=False)["input_ids"]
        return len(ids) == 1 and ids[0] != self.tokenizer.unk_token_id

    def _pooled(self, ids: torch.Tensor) -> np.ndarray:
        model, settings = self.model, self.settings
        with torch.inference_mode():
            states = model(ids, output_hidden_states=True).hidden_states
            pooled = [torch.cat([_POOLINGS[name](states[i]) for name in settings.pooling], 1) for i in settings.layers]
            return (sum(pooled[1:], pooled[0]) / len(pooled)).half().cpu().numpy()
