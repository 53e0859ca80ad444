"""The method's settings, and the presets that fill them in."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from emolib.base.device import requested
from emolib.base.errors import EmolibError
from emolib.base.settings import Settings, Share
from emolib.nn.params import NeuralExperiment, Training
from emolib.pretrained.hub import HubModel
from emolib.pretrained.usual import Preset, usual_encoder
from emolib.ready import catalog

_TUNING = {"warmup": 0.06, "clip": 1.0, "weight_decay": 0.01, "cpu_bfloat16": True}
_HEAD_ONLY = {"patience": 5, "average": 1.0, "cpu_bfloat16": True}
_TRANSFORMER_STUDENT = _TUNING | {"learning_rate": 1e-4, "batch_size": 32, "batch_tokens": 4096, "epochs": 6}
PRESETS: dict[str, dict[str, Any]] = {
    "frozen": {
        "layers": 0,
        "weigh_classes": True,
        "learning_curve": (0.25, 0.5),
        "training": _HEAD_ONLY | {"learning_rate": 0.003, "batch_size": 64, "epochs": 40},
    },
    "cpu": {
        "layers": 6,
        "training": _TUNING | {"learning_rate": 1e-4, "batch_size": 32, "batch_tokens": 4096, "epochs": 3},
    },
    "gpu": {
        "layers": None,
        "dropout": True,
        "int8_cost": None,
        "training": _TUNING | {"learning_rate": 2e-5, "batch_size": 32, "batch_tokens": 4096, "epochs": 4},
    },
}


class EncoderSource(HubModel):
    """It names a model on the hub, a folder, or a ready model."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, values: Any) -> Any:
        """A ready model or a folder has no revision, so its name alone will do."""
        return {"name": values} if isinstance(values, str) else values

    @field_validator("revision")
    @classmethod
    def _pinned(cls, revision: str | None, info: ValidationInfo) -> str | None:
        if catalog.encoder_named(info.data.get("name", "")):
            return revision
        return super()._pinned(revision, info)


class StudentTraining(Training):
    cpu_bfloat16: bool = True
    learning_rate: float = Field(2e-3, gt=0)
    warmup: float | None = Field(0.03, gt=0, lt=1)
    batch_size: int = Field(64, ge=1)
    epochs: int = Field(5, ge=1)


class Student(Settings):
    kind: Literal["convolution", "transformer"] = "convolution"
    encoder: HubModel | None = None
    """A transformer starts from this pretrained one. By default it is a MiniLM for the corpus's language."""
    width: int = Field(128, ge=1)
    """A token's vector is this wide. The convolution has twice as many filters."""
    dropout: float = Field(0.2, ge=0, lt=1)
    teacher_share: Share = 0.7
    """The teacher gives this share of a labelled row's target. The rest is its label."""
    training: StudentTraining = StudentTraining()

    @model_validator(mode="before")
    @classmethod
    def _from_kind(cls, values: Any) -> Any:
        if not isinstance(values, dict) or values.get("kind") != "transformer":
            return values
        training = values.get("training", {})
        return values | {"training": _TRANSFORMER_STUDENT | training} if isinstance(training, dict) else values

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.encoder and self.kind != "transformer":
            raise ValueError("`encoder` needs `kind: transformer`. A convolution starts from its teacher's tokens.")
        return self

    def pretrained(self, language: str) -> HubModel | None:
        """Return the transformer to start from. bert-base-chinese would be as large as a teacher."""
        if self.kind != "transformer":
            return None
        return self.encoder or usual_encoder("frozen", "en" if language == "en" else "mul")


class Params(NeuralExperiment):
    refits = True

    headline: str = "encoder"
    preset: Preset = "cpu"
    """It sets `layers`, `dropout`, `training` and `encoder`, where they are not given."""
    encoder: EncoderSource | None = None
    layers: int | None = Field(None, ge=0)
    """How many layers are trained, from the top. null is all of them."""
    dropout: bool = False
    """Whether the trained layers keep their dropout, which on a CPU costs much time."""
    head_rate: float = Field(1e-3, gt=0)
    """The learning rate of the output layer, when the encoder is trained too."""
    max_tokens: int = Field(256, ge=4)
    earlier_rows: int = Field(0, ge=0)
    """The network reads so many of the document's rows before each text, such as a dialogue's earlier turns."""
    name_emoji: bool = True
    """Write out the emoji that the tokenizer has no token for."""
    loss: Literal["cross_entropy", "focal"] = "cross_entropy"
    """The loss for several labels a row. `focal` is MEDA's multi-label focal loss."""
    weigh_classes: bool = False
    """Where the headline metric counts each class alike, so does the model."""
    enhancer: str | None = None
    """Train on this variant of the `targets` entry instead of the labels."""
    int8_cost: float | None = Field(0.005, ge=0)
    """What 8-bit integers may cost in the headline metric on validation rows. null never uses them."""
    student: Student | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, values: Any) -> Any:
        preset = PRESETS.get(str(values.get("preset", "cpu")), {})
        training = values.get("training", {})
        if isinstance(training, dict):
            training = preset.get("training", {}) | training
        return preset | values | {"training": training}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.enhancer is None) != (self.targets is None):
            raise ValueError("`targets` names an entry and `enhancer` one of its variants. Give both or neither.")
        if self.headline not in self.kept():
            raise ValueError("`headline` must be encoder, or student when `student` is given.")
        if self.earlier_rows and (self.layers == 0 or self.student):
            raise ValueError("`earlier_rows` needs layers that learn, as in `preset: cpu`, and no `student`.")
        if self.encoder and catalog.encoder_named(self.encoder.name) and not self.head_only:
            raise ValueError(
                f"{self.encoder.name} is saved in 8-bit integers, so it can be neither fine-tuned nor distilled. "
                "Set `preset: frozen` without `layers` and `student`, or leave `encoder` out."
            )
        return self

    @property
    def head_only(self) -> bool:
        return self.layers == 0 and self.student is None

    @property
    def quick(self) -> bool:
        return self.head_only

    def device_for(self, language: str) -> str:
        return "cpu" if self.ready(language) else self.device_name()

    def device_name(self) -> str:
        name = super().device_name()
        if self.preset == "gpu" and name == "cpu" and requested(self.device) == "auto":
            raise EmolibError(
                "`preset: gpu` found no CUDA GPU, and would take very long on the processor. Use `preset: cpu`, or "
                "name the device: `training: {device: cpu}`, or `mps` on a Mac."
            )
        return name

    def ready(self, language: str) -> Path | None:
        """Return the folder of the ready model whose encoder this experiment reads, if it reads one."""
        if self.encoder:
            return catalog.encoder_named(self.encoder.name)
        return catalog.encoder_for(language) if self.preset == "frozen" and self.head_only else None

    def pretrained(self, language: str) -> HubModel:
        return self.encoder or usual_encoder(self.preset, language)

    def rival(self, variant: str) -> str | None:
        return None if variant == "encoder" else "encoder"

    def kept(self) -> tuple[str, ...]:
        return ("encoder", "student") if self.student else ("encoder",)
