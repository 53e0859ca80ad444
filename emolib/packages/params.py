"""An entry under `packages` in params.yaml."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from emolib.base.settings import Name, Settings, Share
from emolib.corpora.params import CorpusReading
from emolib.pretrained.hub import HubModel


class VariantParams(Settings):
    """A variant either chooses one of `labels`, or chooses any of the labels of the corpus that it is `like`."""

    labels: tuple[str, ...] = ()
    """Its scores sum to 1. They are calibrated on the held-out rows of the package's corpus."""
    prior_power: Share = 0.0
    """The scores suit texts whose label shares are the training rows' to this power. At 0 all are equally common."""
    neutral_share: float | None = Field(None, gt=0, lt=1)
    """The scores suit texts of which this share is neutral, whatever `prior_power` says."""
    like: CorpusReading | None = None
    """Its scores and thresholds are calibrated on this corpus's dev rows, and it is tested on its test rows."""
    prefix: str = ""
    """The backbone knows that corpus's labels under this prefix."""
    parts: tuple[str, ...] = ()
    """Only these parts of that corpus calibrate it, and their mean is reported."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.labels) == bool(self.like):
            raise ValueError("a variant needs either `labels` or `like`.")
        return self


class PackageParams(Settings):
    trained_by: Name
    """An experiment of the method `backbone`."""
    corpus: Name
    """The corpus that the backbone was trained on."""
    variants: dict[Name, VariantParams] = Field(min_length=1)
    """The first is the headline one."""
    pretrained: HubModel | None = None
    """The encoder that the backbone was fine-tuned from. Only `pretrained_share` needs it."""
    pretrained_share: Share = 0.0
    """Its weights are averaged in with this share, which helps on unlike texts (WiSE-FT, Wortsman et al. 2022)."""
    token_weight: float = Field(0.4, ge=0)
    """The weight with which a bag-of-tokens model's logits are added to the network's."""
    vocabulary: int | None = Field(None, ge=1)
    """Prune the vocabulary to so many tokens."""
    vocabulary_parts: tuple[str, ...] = ()
    """The tokens of these parts of the corpus are kept first. By default all parts count."""
    max_tokens: int = Field(256, ge=4)
    description: str = ""
    languages: tuple[str, ...] = ()
    """The languages that it was taught, as ISO 639 codes."""
    encoder_for: tuple[str, ...] = ()
    """As a ready model, it is the `frozen` preset's encoder for these languages."""

    transfer: dict[Name, CorpusReading] = {}
    """Corpora of single labels that it was never trained on."""
    behaviour: CorpusReading | None = None
    """Rows whose labels are the answers that count as right."""
    measure_on: Literal["dev", "test"] = "test"
    """`dev` is for making choices: it takes the dev rows and the guide halves, and leaves out `behaviour`."""

    @model_validator(mode="after")
    def _names_pretrained(self) -> Self:
        if self.pretrained_share and not self.pretrained:
            raise ValueError("`pretrained_share` needs `pretrained`, the encoder that the backbone started from.")
        return self

    @model_validator(mode="after")
    def _reads_sources(self) -> Self:
        likes = [variant.like for variant in self.variants.values()]
        for entry in filter(None, [*likes, *self.transfer.values(), self.behaviour]):
            if not Path(entry.path).is_relative_to("data/raw"):
                raise ValueError(f"{entry.path} is not a source in data/raw, so a change to it would go unnoticed.")
        return self
