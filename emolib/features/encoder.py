"""Sentence vectors for texts, as an `Encoding` asks for them."""

from collections.abc import Sequence

import numpy as np

from emolib.features.sentence_vectors import Encoding
from emolib.pretrained.batching import pack
from emolib.pretrained.emoji_names import EmojiNamer
from emolib.pretrained.texts import FrozenEncoder
from emolib.text.tokens import Tokens


class SentenceEncoder:
    def __init__(self, settings: Encoding) -> None:
        self.settings = settings
        self.encoder = FrozenEncoder(
            settings.encoder,
            layers=settings.layers,
            pooling=settings.pooling,
            dtype=np.float16,
            allow_int8=settings.int8,
        )
        self._namer = EmojiNamer(self._knows)

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Return (texts, width) vectors, in half precision."""
        return self.encoder(self.tokenize(texts))

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        tokenizer = self.encoder.tokenizer
        if self.settings.name_emoji:
            texts = [self._namer(text) for text in texts]
        if self.settings.lower_case:
            texts = [text.lower() for text in texts]
        limit = min(self.settings.max_tokens, tokenizer.model_max_length)
        return pack(tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"])

    def _knows(self, symbol: str) -> bool:
        """Say whether the symbol is one token, and not the unknown one."""
        ids = self.encoder.tokenizer(symbol, add_special_tokens=False)["input_ids"]
        return len(ids) == 1 and ids[0] != self.encoder.tokenizer.unk_token_id
