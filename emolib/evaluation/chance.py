"""What a model scores without reading the texts."""

import numpy as np

from emolib.corpus import Tasks
from emolib.metrics import Scores, direction, measure
from emolib.training.decision import Decision

SHUFFLES = 10


def chance(tasks: Tasks, gold: np.ndarray, scores: Scores, metric: str) -> float:
    """Return the better of two blind guesses: the model's own answers given to the wrong rows, and one for all rows."""
    if metric.startswith("pearson"):
        return 0.0
    rng = np.random.default_rng(0)
    shuffled = np.mean([measure(tasks, gold, scores[rng.permutation(len(gold))])[metric] for _ in range(SHUFFLES)])
    usual = np.tile(np.ma.masked_invalid(gold).mean(0).filled(0), (len(gold), 1))
    constant = measure(tasks, gold, Decision()(tasks, usual))[metric]
    better = np.fmax if direction(metric) > 0 else np.fmin  # both pass over NaN
    return float(better(shuffled, constant))
