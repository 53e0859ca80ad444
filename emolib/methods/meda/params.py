from typing import Literal

from pydantic import Field, PositiveInt

from emolib.base.settings import Settings, Share
from emolib.nn.params import NeuralExperiment, Training
from emolib.training.polarity import Polarity

LEVELS = ("s_mc_esfe", "c_mc_esfe", "meda")
"""The sub-models that meda_fs joins."""
AT_HALF = "_at_half"
"""A variant with this ending has a threshold of 0.5."""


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
    context_layer: bool = True
    """Whether C-MC-ESFE has a gain before its GRU and a dense layer after it. The paper's has neither."""
    dropout: float = Field(0.2, ge=0, lt=1)
    """In ECorL."""
    input_dropout: float = Field(0.4, ge=0, lt=1)
    """On the sentence vector."""


class Pretraining(Polarity):
    polarity_epochs: int = Field(1, ge=0)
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
    context_training: MedaTraining | None = None
    """C-MC-ESFE takes these settings instead of `training`."""
    without_emotion_words: bool = False
    """Adds meda_no_emotion and meda_fs_no_emotion."""
    other_losses: tuple[Literal["cross_entropy", "ml"], ...] = ()
    """Adds meda_<loss>, and for each loss and for meda a variant that ends in `_at_half`."""
    w_sweep: tuple[Share, ...] = ()
    """Adds w=<value>: MEDA at a threshold of 0.5, since a fitted threshold would undo what w does."""

    def rivals(self, variant: str) -> tuple[str, ...]:
        """Each variant is set against what the paper compares it with."""
        if variant == "meda_fs":
            return LEVELS
        if variant in ("s_mc_esfe", "meda" + AT_HALF):
            return ()
        if variant in LEVELS:
            return ("s_mc_esfe",)
        if variant.endswith(AT_HALF):
            return ("meda" + AT_HALF,)
        if variant.startswith("w="):
            own = f"w={self.loss.w}"
            return () if variant == own else (own,)
        return ("meda_fs",) if variant == "meda_fs_no_emotion" else ("meda",)
