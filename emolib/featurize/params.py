"""An entry under `features` in params.yaml, and what its builders are given."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import SerializeAsAny, field_validator

from emolib.base.plugins import Plugins
from emolib.base.settings import NO_PATH, Name, Settings
from emolib.corpus import Corpus
from emolib.text.tokens import Tokens

BUILDERS = Plugins("emolib.featurize.builders", "feature builder")


class FeatureParams(Settings):
    corpus: Name
    vectors: str
    """The file or source folder of pretrained word vectors, or data/raw/none."""
    knowledge: str
    """A second source that a builder reads, or data/raw/none."""
    build: dict[str, SerializeAsAny[Settings]]
    """Each builder's options. It writes into a folder of its own name."""

    @field_validator("build", mode="before")
    @classmethod
    def _builder_options(cls, values: Any) -> Any:
        return {name: BUILDERS.options(name, values[name]) for name in values} if isinstance(values, dict) else values


@dataclass(frozen=True)
class Request:
    corpus: Corpus
    tokens: Tokens
    vectors: Path | None
    knowledge: Path | None
    cache: Path
    """A folder that outlives the stage, for results keyed by content."""


def build(params: FeatureParams, corpus: Corpus, tokens: Tokens, cache: Path, folder: Path) -> None:
    """Run the builders in the order given, so that one may read what an earlier one wrote beside it."""
    vectors, knowledge = (None if path == NO_PATH else Path(path) for path in (params.vectors, params.knowledge))
    for name, options in params.build.items():
        (folder / name).mkdir()
        BUILDERS.load(name).build(options, Request(corpus, tokens, vectors, knowledge, cache), folder / name)
