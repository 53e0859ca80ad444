from itertools import takewhile

from pydantic import Field, PositiveInt

from emolib.base.settings import Settings, Share
from emolib.nn.params import NeuralExperiment, Training

TUNED = "_tuned"
UNMIXED = "_unmixed"


class EdlConfig(Settings):
    widths: tuple[PositiveInt, ...] = Field((3, 4, 5), min_length=1)
    maps: PositiveInt = 100
    dropout: float = Field(0.5, ge=0, lt=1)
    max_tokens: PositiveInt = 400
    unseen: float = Field(0.25, ge=0)
    """A word without a vector gets a fixed one, uniform within ± this."""
    stem: bool = False
    """Whether each word is cut to its stem before its vector is looked up."""


class EdlTraining(Training):
    learning_rate: float = Field(2e-3, gt=0)
    patience: int = Field(5, ge=1)
    average: float = Field(1.0, ge=0)


class Params(NeuralExperiment):
    """The variants are the enhancers of the entry that `targets` names, and those that two keys add."""

    kinds = ("single", "distribution")
    needs = ("features", "targets")
    refits = True

    headline: str = "ewlle"
    network: EdlConfig = EdlConfig()
    training: EdlTraining = EdlTraining()
    kl_weight: Share = 0.7
    """The weight of the KL loss on the distribution. The cross-entropy on the label gets the rest."""
    tune_vectors: tuple[str, ...] = ()
    """Each of these enhancers adds `<enhancer>_tuned`, whose word vectors train too."""
    unmix: tuple[str, ...] = ()
    """Each of these enhancers adds `<enhancer>_unmixed`: its network, with the mixing undone at prediction."""
    controls: tuple[str, ...] = ("onehot", "smoothing")
    """A variant is tested against the best of these on validation, and a control against those before it."""

    def rivals(self, variant: str) -> tuple[str, ...]:
        """Like is set against like: trained vectors against a control's trained vectors."""
        enhancer = variant.removesuffix(TUNED)
        controls = tuple(takewhile(lambda control: control != enhancer, self.controls))
        if enhancer not in self.tune_vectors or enhancer == variant:
            return controls
        return tuple(control + TUNED for control in controls) or (enhancer,)
