"""Whether a row is positive or negative, for methods that learn sentiment beside emotion."""

import numpy as np

from emolib.base.settings import Settings
from emolib.corpus import Corpus


class Polarity(Settings):
    """These labels give a row its polarity where the corpus has none."""

    positive: tuple[str, ...] = (
        *("joy", "happiness", "happy", "love", "expect", "anticipation", "optimism", "trust", "admiration"),
        *("amusement", "approval", "caring", "excitement", "gratitude", "thankfulness", "pride", "relief"),
    )
    negative: tuple[str, ...] = (
        *("sadness", "sad", "sorrow", "anger", "angry", "fear", "anxiety", "hate", "disgust", "guilt", "shame"),
        *("pessimism", "annoyance", "disappointment", "disapproval", "embarrassment", "grief", "remorse"),
    )


def polarity(corpus: Corpus, params: Polarity) -> np.ndarray:
    """A row has 1, -1, or 0 for neither: its annotation, or else the side that all of its labels take."""
    if "polarity" in corpus.rows:
        return corpus.rows["polarity"].astype(float).fillna(0).to_numpy()
    names = [target.lower() for target in corpus.tasks.targets]
    positive = np.isin(names, [name.lower() for name in params.positive])
    negative = np.isin(names, [name.lower() for name in params.negative])
    return (corpus.targets[:, positive] > 0).any(1).astype(float) - (corpus.targets[:, negative] > 0).any(1)
