from emolib.training.params import Experiment


class Params(Experiment):
    """The variants are the enhancers of the entry that `targets` names."""

    kinds = ("distribution",)
    needs = ("targets",)

    headline: str = "ewlle"

    def rival(self, variant: str) -> str | None:
        return None if variant == "onehot" else "onehot"
