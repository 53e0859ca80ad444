from pydantic import Field, PositiveFloat

from emolib.features.tfidf import TfidfParams
from emolib.training.params import Experiment


class Params(Experiment):
    headline: str = "linear"
    tfidf: TfidfParams = TfidfParams()
    c: tuple[PositiveFloat, ...] = Field((0.5, 2.0, 8.0), min_length=1)
    """Inverse strengths of regularisation. The validation rows choose one."""
    weigh_classes: bool = False
    """Where the headline metric counts each class alike, so does training."""

    @property
    def quick(self) -> bool:
        return True
