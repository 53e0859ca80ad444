"""From texts to the encoder's token numbers, with the `tokenizers` library alone."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import regex
from tokenizers import Tokenizer, normalizers

from emolib.base.errors import EmolibError
from emolib.features.emoji_names import EmojiNamer
from emolib.pretrained.hub import HubModel
from emolib.text.tokens import Tokens

FILE = "pieces.json"

_LINK, _MENTION = regex.compile(r"https?://[!-~]+"), regex.compile(r"(?<!\w)@\w+(?: @\w+)*", regex.ASCII)
_CHARACTERS_A_TOKEN = 40
"""No more of a text is tokenised than this for each token that is read."""


class Pieces:
    """Links and names say little and take many tokens, so they are shortened. Text never becomes a special token."""

    def __init__(self, tokenizer: Tokenizer, name_emoji: bool) -> None:
        self.tokenizer, self.name_emoji = tokenizer, name_emoji
        tokenizer.encode_special_tokens = True
        assert tokenizer.truncation
        self.limit: int = tokenizer.truncation["max_length"]
        self._namer = EmojiNamer(self._knows)

    @classmethod
    def of(cls, encoder: HubModel, max_tokens: int, name_emoji: bool) -> Pieces:
        wrapper, config = encoder.load("AutoTokenizer"), encoder.load("AutoConfig")
        if config.is_encoder_decoder or not hasattr(wrapper, "backend_tokenizer"):
            raise EmolibError(f"{encoder.name} must be an encoder without a decoder, and have a fast tokenizer.")
        tokenizer = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
        places = getattr(config, "max_position_embeddings", max_tokens + 2) - 2  # RoBERTa counts from 2
        tokenizer.enable_truncation(min(max_tokens, wrapper.model_max_length, places))
        tokenizer.no_padding()
        pieces = cls(tokenizer, name_emoji)
        if pieces._knows("a") and not pieces._knows("A"):  # as bert-base-chinese, whose tokenizer keeps capitals
            tokenizer.normalizer = normalizers.Sequence(
                [*filter(None, [tokenizer.normalizer]), normalizers.Lowercase()]
            )
        return pieces

    def __call__(self, texts: Sequence[str]) -> Tokens:
        """At least one token a text."""
        rows = [found.ids or [0] for found in self.tokenizer.encode_batch_fast(list(map(self.rewrite, texts)))]
        return Tokens([], np.fromiter(chain.from_iterable(rows), np.int64), np.cumsum([0, *map(len, rows)]))

    def cut(self, texts: Sequence[str]) -> int:
        """How many of the texts are longer than the encoder reads."""
        long = [text for text in map(self.rewrite, texts) if len(text.encode()) + 4 > self.limit]
        return sum(bool(found.overflowing) for found in self.tokenizer.encode_batch_fast(long))

    def alone(self) -> Tokens:
        """Each token of the vocabulary as a text of its own."""
        frame = self.tokenizer.encode("").ids
        rows = np.array([[*frame[:1], token, *frame[1:]] for token in range(self.tokenizer.get_vocab_size())])
        return Tokens([], rows.ravel(), np.arange(len(rows) + 1) * rows.shape[1])

    def rewrite(self, text: str) -> str:
        text = text[: self.limit * _CHARACTERS_A_TOKEN]
        if "://" in text:
            text = _LINK.sub("http", text)
        if "@" in text:
            text = _MENTION.sub("@user", text)
        return self._namer(text) if self.name_emoji else text

    def _knows(self, text: str) -> bool:
        """Whether it is one token, and not the unknown one."""
        ids = self.tokenizer.encode(text, add_special_tokens=False).ids
        return len(ids) == 1 and self.tokenizer.id_to_token(ids[0]) not in ("[UNK]", "<unk>")

    def write(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / FILE), pretty=False)

    @classmethod
    def read(cls, folder: Path, name_emoji: bool) -> Pieces:
        try:
            return cls(Tokenizer.from_file(str(folder / FILE)), name_emoji)
        except Exception as error:  # the library raises nothing narrower
            raise ValueError(f"{FILE}: {error}.") from None
