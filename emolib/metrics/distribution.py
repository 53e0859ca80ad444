"""How near a predicted distribution is to the true one."""

import numpy as np

from emolib.metrics.tally import Tally, means

FLOOR = 1e-6
"""The least probability that KL sees, without which one predicted zero would make it infinite."""


def distances(gold: np.ndarray, values: np.ndarray) -> Tally:
    values = values.astype(np.float64)
    gap = np.abs(gold - values)
    return means(
        kl=(gold * np.log(np.where(gold > 0, gold, 1) / np.maximum(values, FLOOR))).sum(1),
        chebyshev=gap.max(1),
        sorensen=gap.sum(1) / (gold + values).sum(1),
        cosine=(gold * values).sum(1) / (np.linalg.norm(gold, axis=1) * np.linalg.norm(values, axis=1)),
        intersection=np.minimum(gold, values).sum(1),
        fidelity=np.sqrt(gold * values).sum(1),
        accuracy=gold[np.arange(len(gold)), values.argmax(1)] == gold.max(1),
    )
