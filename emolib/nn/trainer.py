"""The steps of training: the optimiser and its schedule, mixed precision, and the moving average of the weights."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from torch import nn

from emolib.base.errors import EmolibError
from emolib.base.progress import say, track
from emolib.nn.batching import TOO_LARGE, split_evenly
from emolib.nn.checkpoint import Weights
from emolib.nn.params import Training
from emolib.pretrained.device import half_precision, mixed_precision

BatchLoss = Callable[[np.ndarray], torch.Tensor]


class Trainer:
    """Inside `with`, the model holds the averaged weights."""

    def __init__(self, model: nn.Module, params: Training, rows: int, rates: Mapping[nn.Module, float]) -> None:
        self.model = model
        self.params = params
        self.rows = rows
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        self.device = self.weights[0].device
        self.scaler = torch.amp.GradScaler(self.device.type, enabled=half_precision(self.device) == torch.float16)
        own = {weight: rate for part, rate in rates.items() for weight in part.parameters()}
        by_rate: dict[float, list[nn.Parameter]] = {}
        for weight in self.weights:
            by_rate.setdefault(own.get(weight, params.learning_rate), []).append(weight)
        groups = [{"params": weights, "lr": rate, "peak": rate} for rate, weights in by_rate.items()]
        self.optimizer: torch.optim.Optimizer
        if params.optimizer == "sgd":
            self.optimizer = torch.optim.SGD(groups, momentum=params.momentum, weight_decay=params.weight_decay)
        else:
            self.optimizer = torch.optim.AdamW(groups, weight_decay=params.weight_decay, fused=True)
        self.average = [weight.detach().clone() for weight in self.weights] if params.average else []
        self.horizon = max(1.0, params.average * math.ceil(rows / params.batch_size))
        self.steps = 0
        self.at_once = params.batch_size
        """So many rows fit in the device's memory."""

    def epoch(self, number: int, loss: BatchLoss, batches: Sequence[np.ndarray], name: str) -> float:
        """Take one step a batch, and return the mean loss."""
        self.model.train()
        values = []
        for step, batch in enumerate(track(batches, f"{name} epoch {number + 1}")):
            if warmup := self.params.warmup:
                done = (number + (step + 0.5) / len(batches)) / self.params.epochs
                for group in self.optimizer.param_groups:
                    group["lr"] = group["peak"] * min(done / warmup, (1 - done) / (1 - warmup))
            # Where a token budget makes some batches small, each row still counts as much as any other.
            usual = self.rows / len(batches) if self.params.batch_tokens else len(batch)
            values.append(self._gradients(loss, batch, usual))
            self._step()
        mean = torch.stack(values).mean().item()
        if not np.isfinite(mean):
            raise EmolibError(f"Training diverged: the loss is {mean}. Lower `learning_rate`, or set `clip`.")
        return mean

    def _gradients(self, loss: BatchLoss, batch: np.ndarray, usual: float) -> torch.Tensor:
        """When memory runs out, this batch and later ones are taken in parts, whose gradients add up."""
        while True:
            try:
                values = [self._backward(loss, part, len(part) / usual) for part in split_evenly(batch, self.at_once)]
                return torch.stack(values).sum()
            except torch.OutOfMemoryError:
                self.optimizer.zero_grad()
                self.at_once = min(self.at_once, len(batch)) // 2
                if not self.at_once:
                    raise EmolibError(TOO_LARGE) from None
                say(f"The device ran out of memory. Going on with {self.at_once} rows at a time.")

    def _backward(self, loss: BatchLoss, rows: np.ndarray, share: float) -> torch.Tensor:
        with mixed_precision(self.device, self.params.cpu_bfloat16):
            value = loss(rows).float() * share
        self.scaler.scale(value).backward()
        return value.detach()

    def _step(self) -> None:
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

    def learned(self) -> Weights:
        """Copy all that training changes: the model's state less its frozen weights."""
        weights = self.model.named_parameters(remove_duplicate=False)
        frozen = {name for name, weight in weights if not weight.requires_grad}
        return {name: tensor.clone() for name, tensor in self.model.state_dict().items() if name not in frozen}

    def state(self) -> dict[str, Weights]:
        """A resumed run needs only this. The learning rate and the random draws follow from the epoch's number."""
        moments = self.optimizer.state_dict()["state"]
        scaler = self.scaler.state_dict()
        return {
            "model": self.learned(),
            "optimizer": {f"{i}.{name}": t for i in moments for name, t in moments[i].items() if t is not None},
            "average": {str(i): mean for i, mean in enumerate(self.average)},
            "counts": {"steps": torch.tensor(self.steps), "at_once": torch.tensor(self.at_once)},
            "scaler": {name: torch.from_numpy(np.array(value)) for name, value in scaler.items()},
        }

    def restore(self, groups: dict[str, Weights]) -> None:
        """Go on from `state`, with each moment laid out like its weight.

        A checkpoint's tensors are contiguous and a ResNet's weights are channels-last. Fused Adam pairs the two by
        their places in memory.
        """
        self.model.load_state_dict(groups["model"], strict=False)
        weights = [weight for group in self.optimizer.param_groups for weight in group["params"]]
        moments: dict[int, Weights] = {}
        for key, tensor in groups.get("optimizer", {}).items():
            number, name = key.split(".")
            if name != "step":
                tensor = torch.empty_like(weights[int(number)]).copy_(tensor)
            moments.setdefault(int(number), {})[name] = tensor
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        for i, mean in enumerate(self.average):
            mean.copy_(groups["average"][str(i)])
        if "scaler" in groups:
            self.scaler.load_state_dict({name: value.item() for name, value in groups["scaler"].items()})
        self.at_once = int(groups["counts"]["at_once"])
        self.steps = int(groups["counts"]["steps"])
