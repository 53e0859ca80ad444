"""The one training loop: seeded, stopped early on validation, and resumed after a kill with the same result."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from emolib.base.errors import EmolibError
from emolib.base.progress import track
from emolib.nn import checkpoint
from emolib.nn.batching import shuffled
from emolib.nn.checkpoint import History, Weights
from emolib.nn.device import half_precision
from emolib.nn.params import Training

SAVE_EVERY = 5.0
"""The least seconds between checkpoints."""


def fit(
    model: nn.Module,
    loss: Callable[[np.ndarray], torch.Tensor],
    validate: Callable[[], float],
    lengths: np.ndarray,
    params: Training,
    *,
    seed: int,
    state: Path | None = None,
) -> History:
    """Train `model` on its device, and leave it in evaluation mode with the weights of its best epoch.

    `lengths` has one element for each training example, and `loss` takes a batch of positions in it.
    `validate` returns a score for which more is better. `state` is the checkpoint's file.
    """
    trainer = _Trainer(model, params, steps=-(-len(lengths) // params.batch_size))
    history, best = History(), {}
    if state and state.exists():
        history, groups = checkpoint.load(state)
        best = groups["best"]
        if not _finished(history, params):
            trainer.restore(groups)
    saved = time.monotonic()
    while not _finished(history, params):
        epoch = len(history.loss)
        rng = np.random.default_rng([seed, epoch])  # each epoch stands alone, so no generator needs saving
        torch.manual_seed(int(rng.integers(2**63)))
        batches = shuffled(lengths, params.batch_size, rng)
        history.loss.append(trainer.epoch(loss, track(batches, f"{state.stem if state else ''} epoch {epoch + 1}")))
        with trainer:
            history.validation.append(float(validate()))
            if history.best == epoch:
                best = _copy(model.state_dict())
        if state and _finished(history, params):
            checkpoint.save(state, history, {"best": best})
        elif state and time.monotonic() - saved >= SAVE_EVERY:
            checkpoint.save(state, history, {"best": best, **trainer.state()})
            saved = time.monotonic()
    model.load_state_dict(best)
    model.eval()
    return history


def _finished(history: History, params: Training) -> bool:
    done = len(history.loss)
    return done >= params.epochs or (done > 0 and done - 1 - history.best >= params.patience)


def _copy(weights: Weights) -> Weights:
    return {name: tensor.detach().clone() for name, tensor in weights.items()}


class _Trainer:
    """The optimiser and the moving average. Inside `with`, the model holds the averaged weights."""

    def __init__(self, model: nn.Module, params: Training, steps: int) -> None:
        self.model, self.params = model, params
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        self.device = self.weights[0].device
        self.half = half_precision(self.device, params.cpu_bfloat16)
        self.scaler = torch.amp.GradScaler(self.device.type, enabled=self.half == torch.float16)
        self.optimizer: torch.optim.Optimizer
        rate, decay = params.learning_rate, params.weight_decay
        if params.optimizer == "sgd":
            self.optimizer = torch.optim.SGD(self.weights, rate, params.momentum, weight_decay=decay)
        else:
            self.optimizer = torch.optim.AdamW(self.weights, rate, weight_decay=decay, fused=True)
        self.average = [weight.detach().clone() for weight in self.weights] if params.average else []
        self.horizon = max(1.0, params.average * steps)
        self.steps = 0

    def epoch(self, loss: Callable[[np.ndarray], torch.Tensor], batches: Iterable[np.ndarray]) -> float:
        self.model.train()
        values = []
        for batch in batches:
            with torch.autocast(self.device.type, self.half, enabled=self.half is not None):
                value = loss(batch)
            self._step(value)
            values.append(value.detach())
        mean = torch.stack(values).float().mean().item()
        if not np.isfinite(mean):
            raise EmolibError(f"Training diverged: the loss is {mean}. Lower `learning_rate`, or set `clip`.")
        return mean

    def _step(self, value: torch.Tensor) -> None:
        self.scaler.scale(value).backward()
        if self.params.clip:
            self.scaler.unscale_(self.optimizer)
            nn.utils.clip_grad_norm_(self.weights, self.params.clip)
        self.scaler.step(self.optimizer)
        self.scaler.update()
        self.optimizer.zero_grad()
        self.steps += 1
        # Until the horizon is reached the average leans on recent steps, so the initial weights fade quickly.
        for mean, weight in zip(self.average, self.weights, strict=False):
            mean.lerp_(weight.detach(), max(1 / self.horizon, min(1.0, 3 / self.steps)))

    def __enter__(self) -> None:
        self.model.eval()
        self._swap()

    def __exit__(self, *_: object) -> None:
        self._swap()

    @torch.no_grad()
    def _swap(self) -> None:
        for mean, weight in zip(self.average, self.weights, strict=False):
            held = weight.clone()
            weight.copy_(mean)
            mean.copy_(held)

    def state(self) -> dict[str, Weights]:
        moments = self.optimizer.state_dict()["state"]
        return {
            "model": _copy(self.model.state_dict()),
            "optimizer": {f"{i}.{name}": t for i in moments for name, t in moments[i].items() if t is not None},
            "average": {str(i): mean for i, mean in enumerate(self.average)},
            "counts": {"steps": torch.tensor(self.steps)},
        }

    def restore(self, groups: dict[str, Weights]) -> None:
        self.model.load_state_dict(groups["model"])
        moments: dict[int, Weights] = {}
        for key, tensor in groups.get("optimizer", {}).items():
            number, name = key.split(".")
            moments.setdefault(int(number), {})[name] = tensor
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        self.average = [groups["average"][str(i)].to(self.device) for i in range(len(self.average))]
        self.steps = int(groups["counts"]["steps"])
