"""An entry under `features` in params.yaml, and what its builders are given."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import SerializeAsAny, field_validator

from emolib.base.device import DeviceName
from emolib.base.plugins import Plugins
from emolib.base.settings import Name, PathSlot, Settings
from emolib.corpus import Corpus
from emolib.text.tokens import Tokens

BUILDERS = Plugins("emolib.featurize.builders", "feature builder")


class FeatureParams(Settings):
    corpus: Name
    vectors: PathSlot
    """The file or source folder of pretrained word vectors."""
    knowledge: PathSlot
    """A second source that a builder reads."""
    build: dict[str, SerializeAsAny[Settings]]
    """The options of each builder, by its name."""
    device: DeviceName = "auto"
    """Pretrained encoders run there."""

    @field_validator("build", mode="before")
    @classmethod
    def _builder_options(cls, values: Any) -> Any:
        return {name: BUILDERS.options(name, values[name]) for name in values} if isinstance(values, dict) else values


@dataclass(frozen=True)
class BuildRequest:
    corpus: Corpus
    tokens: Tokens
    vectors: Path | None
    knowledge: Path | None
    cache: Path | None = None
    """This folder outlives the run, and holds results that are keyed by content."""
