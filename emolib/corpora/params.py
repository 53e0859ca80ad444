"""Entries under `corpora` and `suspects` in params.yaml."""

from typing import Self

from pydantic import Field, model_validator

from emolib.base.plugins import Plugins, Reading
from emolib.base.settings import Settings
from emolib.text.tokenizer import Tokenizer

READERS = Plugins("emolib.corpora.readers", "corpus reader")

SMALL = 2000
"""`emolib add` and `emolib.train` have a table cross-validated up to so many rows."""


class SplitParams(Settings):
    folds: int | None = Field(None, ge=2, le=100)
    """k-fold cross-validation over all rows, instead of a single split."""
    refit: bool | None = None
    """After the folds, fit the saved model on all rows. By default your own data is, and a published corpus is not."""
    test: float = Field(0.2, gt=0, lt=1)
    dev: float = Field(0.1, gt=0, lt=1)
    official: bool = True
    """Whether to keep the source's own split, where it has one."""
    stratify: bool = False
    """Equal label shares in every part. Editing a label may then move other rows."""
    seed: int = 0

    @model_validator(mode="after")
    def _leave_training_rows(self) -> Self:
        if self.test + self.dev >= 1:
            raise ValueError("test and dev together leave no rows to train on")
        return self


class CorpusReading(Reading):
    readers = READERS


class CorpusParams(CorpusReading):
    labels: tuple[str, ...] | None = Field(None, min_length=2)
    """Keep only these labels."""
    split: SplitParams = SplitParams()
    cross_validate_up_to: int = Field(0, ge=0)
    """With at most so many rows and no split of its own, the corpus gets five folds and `split.refit`."""
    tokenizer: Tokenizer = Tokenizer()

    @property
    def is_own(self) -> bool:
        """The rows are the user's, and not a published corpus."""
        return self.reader in ("table", "posts")


class SuspectParams(Settings):
    """The corpus of the same name is searched for wrong labels."""

    path: str
    """This is the corpus's own, which holds its corrections. DVC cannot look it up in another section."""
