"""Settings of the training loop. Importing them does not import torch."""

from typing import Literal

from pydantic import Field

from emolib.base.device import DeviceName
from emolib.base.settings import Settings
from emolib.training.params import Experiment


class Training(Settings):
    device: DeviceName = "auto"
    """auto: CUDA with mixed precision, else the CPU."""
    cpu_bfloat16: bool = False
    """Mixed precision on a processor with bfloat16 instructions too."""
    optimizer: Literal["adam", "sgd"] = "adam"
    learning_rate: float = Field(1e-3, gt=0)
    warmup: float | None = Field(None, gt=0, lt=1)
    """The rate rises from 0 over this share of `epochs`, and then falls back to 0. Without it the rate is constant."""
    momentum: float = Field(0.0, ge=0, lt=1)
    """For SGD."""
    weight_decay: float = Field(0.0, ge=0)
    batch_size: int = Field(50, ge=1)
    batch_tokens: int | None = Field(None, ge=1)
    """The most tokens in a batch, padding included. Long rows then come in smaller batches."""
    epochs: int = Field(30, ge=1)
    patience: int = Field(3, ge=1)
    """Stop after this many epochs without a better validation score."""
    clip: float | None = Field(None, gt=0)
    """The greatest norm of a gradient."""
    average: float = Field(0.0, ge=0)
    """Validate and keep a moving average of the weights over about this many epochs. 0 keeps the weights themselves."""


class NeuralExperiment(Experiment):
    training: Training = Training()

    @property
    def device(self) -> str:
        return self.training.device

    def device_name(self) -> str:
        from emolib.pretrained.device import describe, resolve

        return describe(resolve(self.training.device))
