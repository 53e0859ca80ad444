"""The words that drove a prediction, by occlusion: take a word out, score the text again, and see what is lost.

It asks nothing of a model but scores, so it is the same for every method.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import regex

from emolib.corpus import Tasks
from emolib.prediction.chunks import chunked
from emolib.text.tokenizer import EMOJI

WORDS = 5
"""The most that are named."""
REACH = 2000
"""The characters of a text that are examined."""
_FAINT = 0.1
"""A word is named only if it has this share of the strongest word's effect."""

_WORD = regex.compile(
    rf"(\p{{Han}}+)|{EMOJI}|[#@]?[\w--\p{{Han}}]+(?:['’][\w--\p{{Han}}]+)*|[:;]-?[()]|[!?]+", regex.V1
)


def explanations(
    score: Callable[[pd.DataFrame], np.ndarray],
    rows: pd.DataFrame,
    tasks: Tasks,
    values: np.ndarray,
    chosen: np.ndarray,
) -> list[str]:
    """Return, for each row, its strongest words first. A row is examined apart from the rest of its document."""
    alone = rows.drop(columns="document", errors="ignore")
    directions = _directions(tasks, values, chosen)
    trials = ((row, *trial) for row, text in enumerate(rows["text"]) for trial in _occlusions(text[:REACH]))
    support = defaultdict[int, dict[str, float]](dict)
    for chunk in filter(None, chunked(trials, lambda trial: len(trial[2]))):
        owners, words, texts = map(list, zip(*chunk, strict=True))
        scores = score(alone.iloc[owners].reset_index(drop=True).assign(text=texts))
        amounts = (_unbounded(tasks, scores) * directions[owners]).sum(1)
        for row, word, amount in zip(owners, words, amounts.tolist(), strict=True):
            support[row][word] = amount
    return [_strongest(support[row]) for row in range(len(rows))]


def _occlusions(text: str) -> Iterator[tuple[str, str]]:
    """Return the whole text under the word "", then each distinct word and the text without it."""
    places = defaultdict[str, list[tuple[int, int]]](list)
    for start, end in _spans(text):
        places[text[start:end].lower()].append((start, end))
    yield "", text
    for word, spans in places.items():
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        rest = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        yield word, " ".join(rest.split())


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text):
        if match[1]:
            import rjieba  # loads its dictionary

            yield from ((match.start() + start, match.start() + end) for _, start, end in rjieba.tokenize(match[1]))
        else:
            yield match.span()


def _directions(tasks: Tasks, values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Return (rows, targets) weights: the chosen labels or, with only scores, away from the middle of each range."""
    if tasks.labels:
        return chosen.astype(float)
    low, high = np.transpose([bounds for task in tasks for bounds in task.ranges])
    return (values - (low + high) / 2) / (high - low) ** 2


def _unbounded(tasks: Tasks, scores: np.ndarray) -> np.ndarray:
    """Return probabilities as log-odds, in which a word counts even where the model is sure without it."""
    if not tasks.labels:
        return scores
    shares = scores.astype(float).clip(1e-7, 1 - 1e-7)
    return np.log(shares / (1 - shares))


def _strongest(support: dict[str, float]) -> str:
    whole = support.pop("", 0.0)
    # A text that is empty without a word has no score, and that word is all that there is to name.
    effects = {word: whole - rest if rest == rest else np.inf for word, rest in support.items()}
    floor = max(1e-6, _FAINT * max(effects.values(), default=0))
    return ", ".join(sorted((word for word in effects if effects[word] >= floor), key=lambda w: -effects[w])[:WORDS])
