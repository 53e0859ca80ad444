"""Entries under `wordlists`, `lexicons` and `mined_lexicons` in params.yaml."""

from typing import Literal

from pydantic import Field

from emolib.base.plugins import Plugins, Reading
from emolib.base.settings import Name, Settings, Share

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
    keywords: bool = True
    """Use the corpus's keyword annotations if it has them. Otherwise words are picked by the labels of their rows."""
    min_marked: Share = 0.1
    """From keywords: the share of a word's uses in which it must be marked as one."""
    min_rows: int = Field(3, ge=1)
    """From labels: the rows that a word must stand in."""
    min_z: float = 2.5
    """From labels: by how many standard deviations a word must favour some emotion."""
    parts: int = Field(5, ge=2)
    """The training rows are dealt into this many parts, and each reads a lexicon mined from the others."""
