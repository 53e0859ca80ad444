"""Plutchik's wheel of emotions."""

from collections.abc import Sequence

import numpy as np

WHEEL = ("anger", "disgust", "sadness", "surprise", "fear", "trust", "joy", "expect")

_ALSO_CALLED = {
    "angry": "anger",
    "disgusted": "disgust",
    "sad": "sadness",
    "surprised": "surprise",
    "afraid": "fear",
    "fearful": "fear",
    "happy": "joy",
    "happiness": "joy",
    "anticipation": "expect",
    "expectation": "expect",
}


def places(names: Sequence[str]) -> np.ndarray:
    """Return each emotion's place on the wheel, or -1."""
    plain = [_ALSO_CALLED.get(name.lower(), name.lower()) for name in names]
    return np.array([WHEEL.index(name) if name in WHEEL else -1 for name in plain], np.int64)


def gaussians(labels: Sequence[str], sigma: float) -> np.ndarray:
    """(8, labels): f_a(j) = exp(-dist(j, a)² / 2σ²) / Z for each emotion a, with Z over the labels on the wheel."""
    place = places(labels)
    steps = np.abs(np.arange(len(WHEEL))[:, None] - place)
    squared = np.where(place >= 0, np.minimum(steps, len(WHEEL) - steps) ** 2, 1e9)
    weights = np.exp((squared.min(1, keepdims=True) - squared) / (2 * sigma**2))  # shifted, or a small σ gives 0 / 0
    return weights / weights.sum(1, keepdims=True)
