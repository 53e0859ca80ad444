"""The one training loop: seeded, stopped early on validation, and resumed after a kill with the same result."""

import math
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import torch
from torch import nn

from emolib.nn import checkpoint
from emolib.nn.batching import shuffled
from emolib.nn.checkpoint import History
from emolib.nn.params import Training
from emolib.nn.trainer import Trainer
from emolib.training.tuning import Tuned

SAVE_EVERY = 5.0
"""The least seconds between checkpoints."""


def fit(
    model: nn.Module,
    loss: Callable[[np.ndarray], torch.Tensor],
    validate: Callable[[], float] | None,
    lengths: np.ndarray,
    params: Training,
    *,
    seed: int,
    state: Path | None = None,
    rates: Mapping[nn.Module, float] | None = None,
    epochs: Tuned | None = None,
) -> History:
    """Train `model` on its device, and leave it in evaluation mode with the weights of its best epoch.

    `lengths` has one element for each training example, and `loss` takes a batch of positions in it.
    `validate` returns a score for which more is better; without it, all epochs run and the last is kept. Neither
    function may keep state between calls, since no checkpoint would hold it. `state` is the checkpoint's file.
    `rates` gives parts of the model learning rates of their own. With `epochs`, which is `job.tuned(name)`, a final fit
    validates nothing and stops where the folds did on average.
    """
    last = params.epochs
    if epochs and epochs.settled is not None:
        validate = None
        last = math.ceil(epochs.settled[0])
    trainer = Trainer(model, params, len(lengths), rates or {})
    history = History()
    best = {}
    if state and state.exists():
        history, groups = checkpoint.load(state)
        best = groups["best"]
        if not _finished(history, last, params.patience):
            trainer.restore(groups)
    saved = time.monotonic()
    while not _finished(history, last, params.patience):
        epoch = len(history.loss)
        rng = np.random.default_rng([seed, epoch])  # each epoch stands alone, so no generator needs saving
        torch.manual_seed(int(rng.integers(2**63)))
        batches = shuffled(lengths, params.batch_size, rng, params.batch_tokens)
        history.loss.append(trainer.epoch(epoch, loss, batches, state.stem if state else ""))
        with trainer:
            history.validation.append(float(validate() if validate else epoch))
            if history.best == epoch:
                best = trainer.learned()
        if state and _finished(history, last, params.patience):
            checkpoint.save(state, history, {"best": best})
        elif state and time.monotonic() - saved >= SAVE_EVERY:
            checkpoint.save(state, history, {"best": best, **trainer.state()})
            saved = time.monotonic()
    if epochs:
        epochs(lambda: history.best + 1)
    model.load_state_dict(best, strict=False)
    model.eval()
    torch.manual_seed(seed)  # or later draws would depend on which epochs ran in this process
    return history


def _finished(history: History, last: int, patience: int) -> bool:
    done = len(history.loss)
    return done >= last or (done > 0 and done - 1 - history.best >= patience)
