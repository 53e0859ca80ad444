"""VADER's scores (Hutto & Gilbert 2014), in a time that grows in step with a text's length."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer, SentiText

SCORES = ("compound", "pos", "neg", "neu")
CHARACTERS = 5000
"""How much of a text is read."""
BEFORE = 3
AFTER = 2
"""The words on each side of a word that VADER's rules look at."""


class _Window(NamedTuple):
    """What the rules read of a `SentiText`."""

    words_and_emoticons: list[str]
    is_cap_diff: bool


class _Analyzer(SentimentIntensityAnalyzer):
    """The library lower-cases the whole text again for each rated word, and it spells an emoji as several words.

    Here the rules are shown only a word's neighbours, which gives the same scores.
    """

    def sentiment_valence(
        self, valence: float, sentitext: SentiText, item: str, i: int, sentiments: list[float]
    ) -> list[float]:
        start = max(i - BEFORE, 0)
        window = _Window(sentitext.words_and_emoticons[start : i + AFTER + 1], sentitext.is_cap_diff)
        return super().sentiment_valence(valence, window, item, i - start, sentiments)

    @staticmethod
    def _but_check(words_and_emoticons: list[str], sentiments: list[float]) -> list[float]:
        """Halve the ratings before the first `but`, and raise those after it by half.

        For each rating, the library searches the whole list and scales the first that equals it. Heaps find the same.
        """
        but = next((i for i, word in enumerate(words_and_emoticons) if word.lower() == "but"), None)
        if but is None:
            return sentiments
        places = defaultdict[float, list[int]](list)
        for i, rating in enumerate(sentiments):
            if rating:
                heappush(places[rating], i)
                first = heappop(places[rating])
                sentiments[first] = rating * (0.5 if first < but else 1.5)
                heappush(places[sentiments[first]], first)
        return sentiments


_analyzer = cache(_Analyzer)


def vader(texts: Iterable[str]) -> np.ndarray:
    """Return (texts, 4) scores: the compound score, and the shares of positive, negative and neutral tokens."""
    scores = (_analyzer().polarity_scores(text[:CHARACTERS]) for text in texts)
    return np.array([[found[name] for name in SCORES] for found in scores], np.float32).reshape(-1, len(SCORES))
