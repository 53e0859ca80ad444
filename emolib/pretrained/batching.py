"""Batches for inference. Only texts of one length share a batch, so no padding ties a text to its neighbours."""

import math
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from emolib.text.tokens import Tokens


def pack(rows: Sequence[list[int]]) -> Tokens:
    """Lay texts' token ids end to end. A text without tokens gets the id 0, since a network needs one."""
    rows = [row or [0] for row in rows]
    return Tokens([], np.fromiter(chain.from_iterable(rows), np.int64), np.cumsum([0, *map(len, rows)]))


def run_unpadded(
    forward: Callable[[np.ndarray], np.ndarray], tokens: Tokens, batch_tokens: int, mapper: Callable = map
) -> np.ndarray:
    """Call `forward` on (texts, length) ids, about `batch_tokens` at a time, and return its rows in the texts' order.

    A pool's `map` as `mapper` runs the batches side by side. The longest come first, so its workers end together.
    """
    lengths = tokens.lengths
    order = np.argsort(-lengths, kind="stable")
    batches = []
    for alike in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1):
        count = math.ceil(lengths[alike].sum() / batch_tokens)
        batches += np.array_split(alike, min(count, len(alike)))

    def run(batch: np.ndarray) -> np.ndarray:
        return forward(tokens.ids[tokens.offsets[batch, None] + np.arange(lengths[batch[0]])])

    return np.concatenate(list(mapper(run, batches)))[np.argsort(order)]
