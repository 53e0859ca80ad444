"""A row's targets in words, as the column `prediction` has them and as corrections are written."""

from itertools import compress

import numpy as np

from emolib.corpus import Tasks


def spell(tasks: Tasks, values: np.ndarray, chosen: np.ndarray) -> list[str]:
    """Write the chosen labels, as in `anger, fear`, or else the scores, as in `valence=3.4, arousal=2` or `3.4`."""
    targets = tasks.targets
    if tasks.labels:
        return [", ".join(compress(targets, row)) for row in chosen.tolist()]
    prefixes = [f"{target}=" for target in targets] if len(targets) > 1 else [""]
    return [
        ", ".join(f"{prefix}{value:.4g}" for prefix, value in zip(prefixes, row, strict=True) if value == value)
        for row in values.tolist()
    ]
