from pydantic import Field, PositiveInt

from emolib.base.settings import Settings, Share
from emolib.nn.params import NeuralExperiment, Training


class EdlConfig(Settings):
    widths: tuple[PositiveInt, ...] = Field((3, 4, 5), min_length=1)
    maps: PositiveInt = 100
    dropout: float = Field(0.5, ge=0, lt=1)
    max_tokens: PositiveInt = 400
    unseen: float = Field(0.25, ge=0)
    """A word without a vector gets a fixed one, uniform within ± this."""


class EdlTraining(Training):
    learning_rate: float = Field(2e-3, gt=0)
    patience: int = Field(5, ge=1)
    average: float = Field(1.0, ge=0)


class Params(NeuralExperiment):
    """The variants are the enhancers of the entry that `targets` names."""

    kinds = ("single", "distribution")
    needs = ("features", "targets")
    refits = True

    headline: str = "ewlle"
    network: EdlConfig = EdlConfig()
    training: EdlTraining = EdlTraining()
    kl_weight: Share = 0.7
    """The weight of the KL loss on the distribution. The cross-entropy on the label gets the rest."""

    def rival(self, variant: str) -> str | None:
        return None if variant == "onehot" else "onehot"
