"""The method's settings."""

from pydantic import Field, PositiveInt

from emolib.base.settings import Share
from emolib.nn.params import NeuralExperiment, Training
from emolib.pretrained.hub import HubModel


class BackboneTraining(Training):
    learning_rate: float = Field(3e-4, gt=0)
    warmup: float | None = Field(0.06, gt=0, lt=1)
    weight_decay: float = Field(0.01, ge=0)
    batch_size: int = Field(32, ge=1)
    epochs: int = Field(1, ge=1)
    clip: float | None = Field(1.0, gt=0)


class Params(NeuralExperiment):
    kinds = ("multi",)

    headline: str = "backbone"
    encoder: HubModel
    layers: int | None = Field(None, ge=1)
    """How many layers are trained, from the top. null is all of them."""
    dropout: bool = False
    head_rate: float = Field(2e-3, gt=0)
    max_tokens: int = Field(64, ge=4)
    rows: dict[str, PositiveInt] = {}
    """How many rows an epoch takes from a part, which are repeated if it has fewer. By default it takes each once.

    `brighter` stands for each of `brighter/deu`, `brighter/rus` and so on that is not named itself.
    """
    teacher_share: Share = 0.7
    """Where the `features` entry has a teacher's scores, they make up this share of each target."""
    training: BackboneTraining = BackboneTraining()
