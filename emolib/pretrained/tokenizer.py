"""From texts to a backbone's token ids. A saved tokenizer needs the `tokenizers` library alone."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import regex
from tokenizers import Tokenizer, normalizers

from emolib.base.errors import EmolibError
from emolib.pretrained.batching import pack
from emolib.pretrained.emoji_names import EmojiNamer
from emolib.pretrained.hub import HubModel
from emolib.text.tokens import Tokens

FILE = "pieces.json"

_LINK = regex.compile(r"https?://[!-~]+")
_MENTION = regex.compile(r"(?<!\w)@\w+(?: @\w+)*", regex.ASCII)
_CHARACTERS_A_TOKEN = 40
"""No more of a text is tokenised than this for each token that is read."""
_MOST_TOKENS = 8192


class SubwordTokenizer:
    """Links and names say little and take many tokens, so they are shortened. Text never becomes a special token."""

    def __init__(self, backend: Tokenizer, name_emoji: bool, verbatim: bool = False) -> None:
        """With `verbatim`, it reads texts as transformers does, for a model that was trained elsewhere."""
        self.backend = backend
        self.name_emoji = name_emoji
        self.verbatim = verbatim
        backend.encode_special_tokens = not verbatim
        assert backend.truncation
        self.max_tokens: int = backend.truncation["max_length"]
        self._namer = EmojiNamer(self._knows)

    @classmethod
    def from_pretrained(cls, encoder: HubModel, max_tokens: int, name_emoji: bool) -> SubwordTokenizer:
        backend = _backend(encoder, max_tokens)
        tokenizer = cls(backend, name_emoji)
        if tokenizer._knows("a") and not tokenizer._knows("A"):  # as bert-base-chinese, whose tokenizer keeps capitals
            own = [backend.normalizer] if backend.normalizer else []
            backend.normalizer = normalizers.Sequence([*own, normalizers.Lowercase()])
        return tokenizer

    @classmethod
    def verbatim_from(cls, encoder: HubModel) -> SubwordTokenizer:
        return cls(_backend(encoder, _MOST_TOKENS), name_emoji=False, verbatim=True)

    def __call__(self, texts: Sequence[str]) -> Tokens:
        return pack([found.ids for found in self.backend.encode_batch_fast(list(map(self.rewrite, texts)))])

    def count_truncated(self, texts: Sequence[str]) -> int:
        """Count the texts that are longer than the encoder reads."""
        long = [text for text in map(self.rewrite, texts) if len(text.encode()) + 4 > self.max_tokens]
        return sum(bool(found.overflowing) for found in self.backend.encode_batch_fast(long))

    def vocabulary_as_texts(self) -> Tokens:
        """Return each token of the vocabulary as a text of its own."""
        special = self.backend.encode("").ids
        return pack([[*special[:1], token, *special[1:]] for token in range(self.backend.get_vocab_size())])

    def rewrite(self, text: str) -> str:
        text = text[: self.max_tokens * _CHARACTERS_A_TOKEN]
        if self.verbatim:
            return text
        if "://" in text:
            text = _LINK.sub("http", text)
        if "@" in text:
            text = _MENTION.sub("@user", text)
        return self._namer(text) if self.name_emoji else text

    def _knows(self, text: str) -> bool:
        """Say whether the text is one token, and not the unknown one."""
        ids = self.backend.encode(text, add_special_tokens=False).ids
        return len(ids) == 1 and self.backend.id_to_token(ids[0]) not in ("[UNK]", "<unk>")

    def write(self, folder: Path) -> None:
        self.backend.save(str(folder / FILE), pretty=False)

    @classmethod
    def read(cls, folder: Path, name_emoji: bool, verbatim: bool = False) -> SubwordTokenizer:
        try:
            return cls(Tokenizer.from_file(str(folder / FILE)), name_emoji, verbatim)
        except Exception as error:  # the library raises nothing narrower
            raise ValueError(f"{FILE}: {error}.") from None


def _backend(encoder: HubModel, max_tokens: int) -> Tokenizer:
    """Return a copy of the model's tokenizer that never pads, and cuts a text where the model's positions end."""
    wrapper = encoder.load("AutoTokenizer")
    config = encoder.load("AutoConfig")
    if config.is_encoder_decoder or not hasattr(wrapper, "backend_tokenizer"):
        raise EmolibError(f"{encoder.name} must be an encoder without a decoder, and have a fast tokenizer.")
    backend = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
    limit = wrapper.model_max_length
    if 0 < getattr(config, "max_position_embeddings", 0) < limit:  # the tokenizer does not know the model's limit
        limit = config.max_position_embeddings - 2  # RoBERTa counts from 2
    backend.enable_truncation(min(max_tokens, limit))
    backend.no_padding()
    return backend
