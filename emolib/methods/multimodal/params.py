from itertools import product
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from emolib.base.settings import Settings
from emolib.features.emoji import Knowledge
from emolib.nn.params import NeuralExperiment, Training

Vectors = Literal["pretrained", "captions"]
"""What the feature builder `words` made, or what `fasttext` trained on the fold's training captions."""

Variant = Literal[
    "image",
    "emoji",
    "text_bow",
    "text_attention",
    "caption_bow",
    "caption_attention",
    "separate_bow",
    "separate_attention",
    "multimodal",
]


class Branches(Settings):
    """A network reads these parts of a post."""

    text: Literal["bow", "attention"] | None = None
    emoji: Literal["in_sequence", "separate"] | None = None
    image: bool = False


BRANCHES: dict[Variant, Branches] = {
    "image": Branches(image=True),
    "emoji": Branches(emoji="separate"),
    "text_bow": Branches(text="bow"),
    "text_attention": Branches(text="attention"),
    "caption_bow": Branches(text="bow", emoji="in_sequence"),
    "caption_attention": Branches(text="attention", emoji="in_sequence"),
    "separate_bow": Branches(text="bow", emoji="separate"),
    "separate_attention": Branches(text="attention", emoji="separate"),
    "multimodal": Branches(text="attention", emoji="in_sequence", image=True),
}

FINE_TUNING_RATE = 1e-4


class Caption(Settings):
    """It says how a caption becomes vectors."""

    vectors: Vectors = "pretrained"
    knowledge: Knowledge = "names"
    length: PositiveInt = 80


class Sweep(Settings):
    """One variant is trained with every combination of the listed values."""

    of: Variant = "multimodal"
    vectors: tuple[Vectors, ...] = ()
    knowledge: tuple[Knowledge, ...] = ()
    length: tuple[PositiveInt, ...] = ()

    def points(self) -> dict[str, dict[str, Any]]:
        """Each point has a name, such as `length=20` or `emoji,knowledge=names`, and its changes to `Caption`."""
        listed = {key: getattr(self, key) for key in Caption.model_fields if getattr(self, key)}
        points = [dict(zip(listed, values, strict=True)) for values in product(*listed.values()) if values]
        prefix = "" if self.of == "multimodal" else f"{self.of},"
        return {prefix + ",".join(f"{key}={value}" for key, value in point.items()): point for point in points}


class MultimodalNetworkConfig(Settings):
    recurrent: PositiveInt = 64
    """The LSTM's width in each direction."""
    hidden: PositiveInt = 128
    """The width of the layer over a bag of words, a bag of emoji or an image."""
    dropout: float = Field(0.5, ge=0, lt=1)
    image_dropout: float = Field(0.5, ge=0, lt=1)
    smoothing: float = Field(0.15, ge=0, lt=1)
    """The share of each label that is spread over all classes."""
    branch_loss: float = Field(1.0, ge=0)
    """The weight of each branch's own cross-entropy, beside that of the joint softmax. The paper's is 0."""
    train_resnet: bool = False


class MultimodalTraining(Training):
    learning_rate: float = Field(5e-3, gt=0)
    batch_size: int = Field(32, ge=1)
    patience: int = Field(5, ge=1)
    average: float = Field(1.0, ge=0)


class Params(NeuralExperiment):
    kinds = ("single", "distribution")
    needs = ("features",)
    refits = True

    headline: str = "multimodal"
    variants: tuple[Variant, ...] | None = Field(None, min_length=1)
    """By default, all for which the training rows have images or emoji, as they need."""
    sweeps: tuple[Sweep, ...] = ()
    caption: Caption = Caption()
    network: MultimodalNetworkConfig = MultimodalNetworkConfig()
    training: MultimodalTraining = MultimodalTraining()

    @model_validator(mode="before")
    @classmethod
    def _gentle_fine_tuning(cls, values: Any) -> Any:
        """The rate that suits new layers would wreck a pretrained ResNet."""
        match values:
            case {"network": {"train_resnet": True}} if isinstance(values.get("training", {}), dict):
                return {**values, "training": {"learning_rate": FINE_TUNING_RATE, **values.get("training", {})}}
        return values

    @model_validator(mode="after")
    def _headline_is_trained(self) -> Self:
        names = [*(self.variants or BRANCHES), *(name for sweep in self.sweeps for name in sweep.points())]
        if self.headline not in names:
            raise ValueError(f"the headline {self.headline!r} is not among the variants, {', '.join(names)}.")
        return self

    def rival(self, variant: str) -> str | None:
        """Its rival is the same text model without emoji and image."""
        text = next((branches.text for name, branches in BRANCHES.items() if name == variant), None)
        return f"text_{text}" if text and variant != f"text_{text}" else None
