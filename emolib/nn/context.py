"""The sentences before each sentence, and batches in which neighbours share them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from emolib.nn.batching import infer
from emolib.nn.checkpoint import History
from emolib.nn.loop import fit
from emolib.nn.params import Training
from emolib.training.tuning import Tuned

RUN = 16
"""Consecutive sentences that stay together in a batch. With three of context, 19 are encoded instead of 64."""


def windows(rows: pd.DataFrame, k: int) -> np.ndarray:
    """A row's window holds the numbers of the k previous rows and of the row itself, in reading order.

    A document's first row is repeated where there are fewer. A row without a document is its own context.
    """
    numbers = np.arange(len(rows))
    documents = rows["document"].fillna("").to_numpy() if "document" in rows else np.full(len(rows), "")
    opens = (documents == "") | (documents != np.roll(documents, 1))
    first = np.maximum.accumulate(np.where(opens, numbers, 0))
    return np.maximum(numbers[:, None] + np.arange(-k, 1), first[:, None])


def distinct_rows(window: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the distinct rows in some windows, and the windows as positions among those."""
    distinct, places = np.unique(window, return_inverse=True)
    return distinct, places.reshape(window.shape)


def fit_in_runs(
    model: torch.nn.Module,
    loss: Callable[[np.ndarray], torch.Tensor],
    validate: Callable[[], float] | None,
    rows: np.ndarray,
    params: Training,
    *,
    run: int = 1,
    seed: int,
    state: Path | None = None,
    epochs: Tuned | None = None,
) -> History:
    """Run `loop.fit` over batches that are made of runs of `run` consecutive `rows`.

    `loss` takes row numbers.
    """
    runs = np.split(rows, np.arange(run, len(rows), run))
    params = params.model_copy(update={"batch_size": max(1, params.batch_size // run)})

    def of_runs(batch: np.ndarray) -> torch.Tensor:
        return loss(np.concatenate([runs[number] for number in batch]))

    return fit(model, of_runs, validate, np.zeros(len(runs)), params, seed=seed, state=state, epochs=epochs)


def in_order(model: torch.nn.Module, forward: Callable[[np.ndarray], torch.Tensor], rows: np.ndarray) -> np.ndarray:
    """Run `batching.infer` over row numbers, with neighbours in one batch."""
    return infer(model, lambda batch: forward(rows[batch]), np.ones(len(rows)), budget=128)


def run_length(window: np.ndarray) -> int:
    """A run is one row long where no row has another as its context."""
    return RUN if (window[:, 0] != window[:, -1]).any() else 1
