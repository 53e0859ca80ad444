from itertools import takewhile

from emolib.training.params import Experiment


class Params(Experiment):
    """The variants are the enhancers of the entry that `targets` names."""

    kinds = ("distribution",)
    needs = ("targets",)

    headline: str = "ewlle"
    controls: tuple[str, ...] = ("onehot", "smoothing")
    """A variant is tested against the best of these on validation, and a control against those before it."""

    def rivals(self, variant: str) -> tuple[str, ...]:
        return tuple(takewhile(lambda control: control != variant, self.controls))
