"""The text steps for texts whose hashtags give their label. Training and prediction both go through them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np
import regex

from emolib.text.clean import normalise
from emolib.text.tokenizer import EMOJI

USER = "USER"

_KEYCAP = r"\ufe0f?\u20e3"
HASHTAG = regex.compile(rf"[#＃]+((?:(?!\d{_KEYCAP})[[\w]--[\ufe0e\ufe0f\u20e3\u200c\u200d]])+)", regex.V1)
"""It may touch a word, punctuation, an emoji or the next hashtag. The keycap emoji, # among them, are no part of it."""
MENTION = regex.compile(r"(?:(?<![\w.+#-])[\w.+-]+(?=@[\w-]+\.[a-z]{2}))?[@＠][\w.]*[\w--[\p{M}\u200d]]", regex.V1)
"""A user's name, which may hold dots, or an e-mail address."""
WORD = regex.compile(r"\p{L}[\p{L}\p{M}']*")
_STRETCHED = regex.compile(r"(\p{L})\1{2,}", regex.IGNORECASE)
_EMOJI = regex.compile(EMOJI)


def is_emoji(tokens: Sequence[str]) -> np.ndarray:
    return np.array([bool(_EMOJI.fullmatch(token)) for token in tokens], bool)


def spelling(hashtag: str) -> str:
    """Return the form in which hashtags are compared: `#HAPPYYY_` is `happy`."""
    return _STRETCHED.sub(r"\1", normalise(hashtag)).strip("#_")


def rewrite(texts: Iterable[str], hashtags: Collection[str]) -> list[str]:
    """Remove those hashtags, and write other hashtags as words, mentions as USER, and `looool` as `lol`."""
    removed = frozenset(map(spelling, hashtags))

    def word(match: regex.Match) -> str:
        return " " if spelling(match[1]) in removed else f" {match[1]}"

    @cache  # no step looks across a space, so each distinct piece is rewritten once
    def piece(text: str) -> str:
        return " ".join(_STRETCHED.sub(r"\1", HASHTAG.sub(word, MENTION.sub(f" {USER}", text))).split())

    return [" ".join(filter(None, map(piece, text.split()))) for text in texts]


def without_hashtags(texts: Iterable[str], hashtags: Collection[str]) -> list[str]:
    """Remove those hashtags from clean texts, and leave them otherwise as they are."""
    if not hashtags:
        return list(texts)
    removed = frozenset(map(spelling, hashtags))

    def kept(match: regex.Match) -> str:
        return " " if spelling(match[1]) in removed else match[0]

    return [" ".join(HASHTAG.sub(kept, text).split()) for text in texts]
