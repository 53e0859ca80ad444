from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt, field_validator

from emolib.base.settings import Settings
from emolib.features.tfidf import TfidfParams
from emolib.nn.params import NeuralExperiment, Training

ENCODERS = ("cnn", "lstm", "gru")
DEEP = "ensemble_deep"
FULL = "ensemble"
ARCHITECTURES = (*ENCODERS, DEEP, FULL)
SINGLE = "_single"
"""The suffix of a variant that has a separate model for each task."""

Dropout = Annotated[float, Field(ge=0, lt=1)]
Widths = Annotated[tuple[PositiveInt, ...], Field(min_length=1)]


class DenseConfig(Settings):
    """The fully connected layers that all tasks share come first, then each task's own."""

    shared: Widths
    own: tuple[PositiveInt, ...]
    dropout: Dropout = 0.25


class TextNetworkConfig(DenseConfig):
    """It sizes the CNN, the LSTM and the GRU. The last shared layer is the representation that the ensemble reads."""

    shared: Widths = (128,)
    own: tuple[PositiveInt, ...] = (100,)
    widths: Widths = (2, 3, 4)
    filters: PositiveInt = 100
    units: PositiveInt = 128
    layers: PositiveInt = 2
    readout: Literal["max", "last"] = "max"
    """What an LSTM or GRU passes on: each unit's greatest state, or its last."""
    vector_dropout: Dropout = 0.25
    """The share of the word vectors' dimensions that a training row loses."""
    max_tokens: PositiveInt = 200


class MlpConfig(DenseConfig):
    """It sizes the ensemble."""

    shared: Widths = (256, 128)
    own: tuple[PositiveInt, ...] = (64, 32)
    dropout: Dropout = 0.1
    ngram_units: PositiveInt = 16
    """The sparse TF-IDF passes through this many units on its way to the projection."""
    projection: PositiveInt = 128


class NetworkTraining(Training):
    learning_rate: float = Field(2e-3, gt=0)
    batch_size: int = Field(64, ge=1)
    patience: int = Field(2, ge=1)
    unvalidated_epochs: PositiveInt = 16
    """Where the validation rows are too few to choose an epoch, so many run, or `epochs` if that is fewer."""
    average: float = Field(0.5, ge=0)
    cpu_bfloat16: bool = True


class MlpTraining(NetworkTraining):
    learning_rate: float = Field(1e-3, gt=0)
    batch_size: int = Field(128, ge=1)
    unvalidated_epochs: PositiveInt = 6
    average: float = Field(1.0, ge=0)


class Ngrams(TfidfParams):
    words: tuple[int, int] = (1, 3)
    characters: tuple[int, int] = (3, 5)


class Params(NeuralExperiment):
    needs = ("features",)
    refits = True

    headline: str = FULL
    single_task: bool = True
    """Whether to train the `_single` variants too. With one task they would be the same models, and are left out."""
    one_intensity: bool = False
    """Whether all classes' intensities share one output, as in the paper. An output for each tells it the class."""
    network: TextNetworkConfig = TextNetworkConfig()
    training: NetworkTraining = NetworkTraining()
    tfidf: Ngrams = Ngrams()
    mlp: MlpConfig = MlpConfig()
    mlp_training: MlpTraining = MlpTraining()
    """The ensemble runs on the device that `training` names."""
    ridge: PositiveFloat | None = 2.0
    """The penalty of the linear path that `ensemble` blends into each score. None leaves the MLP alone."""

    @field_validator("headline")
    @classmethod
    def _known_variant(cls, name: str) -> str:
        if name.removesuffix(SINGLE) not in ARCHITECTURES:
            raise ValueError(f"the variants are {', '.join(ARCHITECTURES)}, and each again with {SINGLE}.")
        return name

    def rival(self, variant: str) -> str | None:
        return None if variant.endswith(SINGLE) else variant + SINGLE
