"""Lower-cased words, hashtags, emoticons, emoji and punctuation; runs of Chinese are segmented by jieba."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import regex

from emolib.base.files import write_json
from emolib.base.settings import Settings
from emolib.text.stop_words import STOP_WORDS
from emolib.text.tokens import Tokens

FILE = "tokenizer.json"
URL = "<url>"
USER = "<user>"

EMOJI = r"(?:\p{Regional_Indicator}{2}|[0-9#*]\u20e3|(?=\p{Extended_Pictographic})\X)"
"""One emoji with its skin tone, joiners or tags, once variation selectors are gone."""

_LETTER = r"(?:(?!.\u20e3)[[\p{L}\p{N}\p{M}_]--[\p{Han}\p{Extended_Pictographic}]])"
_TOKEN = regex.compile(
    rf"""
      ((?:https?://|www\.)[!-~]+)
    | ((?<!{_LETTER})@{_LETTER}+)
    | (\p{{Han}}+)
    | ( {EMOJI}
      | (?<!{_LETTER})[:;=]['\-^]?(?:[()\[\]|/\\*]|[dpos](?!{_LETTER})) | [:;]-?[()] | </?3(?!\d) | \^_*\^ | -_+-
      | \d+(?:[.,:]\d+)+
      | \#?{_LETTER}+(?:'(?!s\b){_LETTER}+)*
      | 's\b
      | \.{{3}}
      | [^\s\p{{Cf}}]
      )
    """,
    regex.VERBOSE | regex.V1,
)
_NOT_EMOJI = regex.compile(r"\P{Extended_Pictographic}+")  # NFKC would turn ™ and ‼ into plain characters
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\ufe0e": None, "\ufe0f": None})


class Tokenizer(Settings):
    """Saved with every model, so that prediction sees the tokens that training saw."""

    stop_words: bool = True
    """Whether English stop words are kept; likewise below."""
    numbers: bool = True
    punctuation: bool = True

    def __call__(self, texts: Sequence[str]) -> Tokens:
        """No token holds a space, so each distinct space-free piece is split just once."""
        pieces = Tokens.of(text.encode().split() for text in texts)  # bytes are split at ASCII spaces alone
        parts = Tokens.of(split(piece.decode()) for piece in cast(list[bytes], pieces.words))
        parts = parts.keep(np.array([self._keeps(word) for word in parts.words], bool)[parts.ids])
        spread = parts.take(pieces.ids)
        return Tokens(spread.words, spread.ids, spread.offsets[pieces.offsets])

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> "Tokenizer":
        return cls.model_validate_json((folder / FILE).read_bytes())

    def _keeps(self, word: str) -> bool:
        return (
            (self.stop_words or word not in STOP_WORDS)
            and (self.numbers or not regex.fullmatch(r"\d[\d.,:]*", word))
            and (self.punctuation or not regex.fullmatch(r"\p{P}+", word))
        )


def split(text: str) -> list[str]:
    """Return one text's tokens."""
    if not text.isascii():
        text = _NOT_EMOJI.sub(lambda run: unicodedata.normalize("NFKC", run[0]).lower(), text.translate(_PLAIN))
    elif (text := text.lower()).isalnum():
        return [text]
    tokens = []
    for url, user, chinese, other in _TOKEN.findall(text):
        if chinese:
            import rjieba  # loads its dictionary

            tokens += rjieba.cut(chinese)
        elif url:
            tokens.append(URL)
        else:
            tokens.append(USER if user else other)
    return tokens
