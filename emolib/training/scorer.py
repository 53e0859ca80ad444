"""What a method's `load` returns, and what it is asked to score."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.text.tokens import Tokens


@dataclass(frozen=True)
class Texts:
    """Rows to score, none empty. A document's rows are adjacent, in reading order, and all here."""

    rows: pd.DataFrame
    """The columns are the clean `text` and, where the input has them, `document` (empty for none) and `image`."""
    tokens: Tokens


class Scorer(ABC):
    """A loaded model. A subclass defines `score`, and overrides the rest where it applies."""

    @abstractmethod
    def score(self, texts: Texts) -> np.ndarray:
        """Return (rows, targets) scores, as in `Outcome.values`. A row's depend on no row outside its document."""

    @property
    def max_tokens(self) -> int | None:
        """The model truncates a text after this many tokens. None means that it reads any text whole."""
        return None

    @property
    def sees_images(self) -> bool:
        """The model reads the `image` column, so it can score a row that has no text."""
        return False

    @property
    def verbatim(self) -> bool:
        """The model was trained elsewhere, so it gets texts as they were written and not cleaned."""
        return False

    def count_truncated(self, texts: Texts) -> int:
        """Count the texts that are longer than `max_tokens`. A model with a tokenizer of its own overrides this."""
        if self.max_tokens is None:
            return 0
        return int((texts.tokens.lengths > self.max_tokens).sum())
