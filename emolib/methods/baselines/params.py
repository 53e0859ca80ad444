from typing import Literal, get_args

from pydantic import Field, PositiveInt

from emolib.base.settings import Settings
from emolib.nn.params import NeuralExperiment, Training
from emolib.training.polarity import Polarity

Variant = Literal["br", "cc", "lp", "bp_mll", "dpcnn", "han", "sgm", "datn", "sgm_ifc"]


class BaselineNetworkConfig(Settings):
    max_tokens: PositiveInt = 128
    learned_width: PositiveInt = 64
    """A trained vector of this width stands beside the pretrained one of each frequent training word."""
    min_count: PositiveInt = 3
    """What makes a word frequent."""
    dropout: float = Field(0.3, ge=0, lt=1)
    bp_mll_width: PositiveInt = 256
    dpcnn_maps: PositiveInt = 250
    dpcnn_blocks: PositiveInt = 4
    han_width: PositiveInt = 50
    han_context: int = Field(3, ge=0)
    sgm_width: PositiveInt = 128
    sgm_beam: PositiveInt = 5
    sgm_ifc_maps: PositiveInt = 128
    datn_width: PositiveInt = 100
    datn_similarity: float = Field(0.05, ge=0)
    """λ: the weight of the cosine between DATN's two attentions in its loss."""


class BaselineTraining(Training):
    cpu_bfloat16: bool = True
    batch_size: int = Field(64, ge=1)
    patience: int = Field(2, ge=1)
    clip: float | None = Field(10.0, gt=0)
    average: float = Field(0.5, ge=0)


class Params(NeuralExperiment):
    kinds = ("multi",)
    needs = ("features",)
    refits = True

    headline: Literal["bp_mll", "dpcnn", "han", "datn"] = "bp_mll"
    """Only these give probabilities for a threshold, as a saved model must."""
    variants: tuple[Variant, ...] = Field(get_args(Variant), min_length=1)
    network: BaselineNetworkConfig = BaselineNetworkConfig()
    polarity: Polarity = Polarity()
    """DATN learns it as its second task."""
    training: BaselineTraining = BaselineTraining()
