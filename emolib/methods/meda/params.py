from typing import Literal

from pydantic import Field, PositiveInt

from emolib.base.settings import Settings, Share
from emolib.nn.params import NeuralExperiment, Training

LEVELS = ("s_mc_esfe", "c_mc_esfe", "meda")
"""The sub-models that meda_fs joins."""


class MedaConfig(Settings):
    emotion_words: bool = True
    """Whether the sentence encoder reads the lexicon's words beside the general sentence vector."""
    slots: PositiveInt = 12
    """The emotion words that are read, from the start of a sentence."""
    word_width: PositiveInt = 64
    """Of each direction of the BiGRU over emotion words."""
    attention_width: PositiveInt = 32
    width: PositiveInt = 64
    """Of a channel's sentence features, of its context GRU, and of each direction of ECorL."""
    context: int = Field(3, ge=0)
    """k, the previous sentences that are read."""
    dropout: float = Field(0.2, ge=0, lt=1)
    """In ECorL."""
    input_dropout: float = Field(0.4, ge=0, lt=1)
    """On the sentence vector."""


class Pretraining(Settings):
    polarity_epochs: int = Field(1, ge=0)
    positive: tuple[str, ...] = (
        *("joy", "happiness", "happy", "love", "expect", "anticipation", "optimism", "trust", "admiration"),
        *("amusement", "approval", "caring", "excitement", "gratitude", "thankfulness", "pride", "relief"),
    )
    negative: tuple[str, ...] = (
        *("sadness", "sad", "sorrow", "anger", "angry", "fear", "anxiety", "hate", "disgust", "guilt", "shame"),
        *("pessimism", "annoyance", "disappointment", "disapproval", "embarrassment", "grief", "remorse"),
    )
    """With `positive`, the labels that give a row its polarity where the corpus has none."""
    alpha: Share = 0.75
    r: float = Field(2.0, ge=0)


class LossConfig(Settings):
    kind: Literal["ml_focal", "ml", "cross_entropy"] = "ml_focal"
    w: Share = 0.4
    r: float = Field(2.0, ge=0)


class MedaTraining(Training):
    cpu_bfloat16: bool = True
    batch_size: int = Field(128, ge=1)
    patience: int = Field(2, ge=1)
    average: float = Field(1.0, ge=0)


class Params(NeuralExperiment):
    """The variants are s_mc_esfe, c_mc_esfe, meda and meda_fs, and those that the last three keys add."""

    kinds = ("multi",)
    needs = ("lexicon", "features")
    refits = True

    headline: Literal["s_mc_esfe", "c_mc_esfe", "meda", "meda_fs"] = "meda_fs"
    network: MedaConfig = MedaConfig()
    pretraining: Pretraining = Pretraining()
    loss: LossConfig = LossConfig()
    fine_tune: bool = False
    """Whether MEDA goes on training the pre-trained sentence encoders."""
    training: MedaTraining = MedaTraining()
    without_emotion_words: bool = False
    """Adds meda_no_emotion and meda_fs_no_emotion."""
    other_losses: tuple[Literal["cross_entropy", "ml"], ...] = ()
    """Adds meda_<loss>."""
    w_sweep: tuple[Share, ...] = ()
    """Adds w=<value>: MEDA at a threshold of 0.5, since a fitted threshold would undo what w does."""

    def rival(self, variant: str) -> str | None:
        return None if variant == "s_mc_esfe" else "s_mc_esfe"
