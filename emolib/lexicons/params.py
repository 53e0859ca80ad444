"""Entries under `wordlists` and `lexicons` in params.yaml."""

from typing import Literal

from pydantic import Field

from emolib.base.plugins import Plugins, Reading
from emolib.base.settings import Name, Settings

READERS = Plugins("emolib.lexicons.readers", "lexicon reader")


class WordlistParams(Reading):
    """One lexicon as its makers published it."""

    readers = READERS


class LexiconParams(Settings):
    """A merge of word lists."""

    wordlists: tuple[Name, ...] = Field(min_length=1)
    combine: Literal["union", "side_by_side"] = "union"
    """union: the categories that all share, each with its greatest value. side_by_side: `<wordlist>.<category>`."""


class MinedParams(Settings):
    """A lexicon mined from each fold's training rows."""

    corpus: Name
