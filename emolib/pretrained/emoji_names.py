"""Emoji as their Unicode names, for vocabularies to which every emoji would be the same unknown token."""

from collections.abc import Callable
from functools import cache

import regex

from emolib.text.tokenizer import EMOJI

_RUN = regex.compile(rf"({EMOJI})(?:\1(?![\p{{Emoji_Modifier}}\u200d]))*", regex.V1)
_LONGEST = 512
"""The characters of one chain of joined emoji that are named. The time to name one grows with its square."""


class EmojiNamer:
    """A run of one emoji becomes one, written as `(loudly crying face)` unless the tokenizer `knows` it."""

    def __init__(self, knows: Callable[[str], bool]) -> None:
        self._spelling = cache(lambda symbol: symbol if knows(symbol) else emoji_name(symbol))

    def __call__(self, text: str) -> str:
        if text.isascii():
            return text
        return " ".join(_RUN.sub(lambda run: self._spelling(run[1]), text.replace("\ufe0f", "")).split())


def emoji_name(symbol: str) -> str:
    from emoji import demojize

    return demojize(symbol[:_LONGEST], (" (", ") ")).replace("_", " ")
