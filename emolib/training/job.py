"""The contract between a method and the rest.

A method is a folder under emolib/methods with three modules:

    params.py   class Params(Experiment)
    train.py    def train(job: Job) -> Iterator[Outcome]
    model.py    def load(folder: Path, tasks: Tasks) -> Scorer
"""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.corpus import Corpus, Fold
from emolib.metrics import merit
from emolib.text.tokens import Tokens
from emolib.training.decision import Decision
from emolib.training.params import Experiment

P = TypeVar("P", bound=Experiment)


@dataclass(frozen=True)
class Inputs:
    """The folders that an experiment's slots name, and one that outlives the stage, for results keyed by content."""

    tokens: Path
    lexicon: Path
    features: Path
    targets: Path
    cache: Path


@dataclass(frozen=True)
class Job(Generic[P]):
    """One fold and one seed of an experiment."""

    params: P
    corpus: Corpus
    """Without the answers of this fold's test rows."""
    tokens: Tokens
    inputs: Inputs
    fold: Fold
    seed: int
    """Differs for each fold and seed."""
    metric: str
    state: Path
    """A folder that survives a kill, for checkpoints."""
    model: Path | None
    """Where to save the headline variant. Only the first job has it."""

    def validate(self, values: np.ndarray) -> float:
        """The headline metric of scores for the validation rows, signed so that more is better."""
        tasks, gold = self.corpus.tasks, self.corpus.targets[self.fold.validation]
        return merit(self.metric, tasks, gold, Decision.fit(tasks, gold, values, self.metric)(tasks, values))

    def checkpoint(self, name: str) -> Path:
        return self.state / f"{name}.safetensors"

    def model_folder(self, variant: str) -> Path | None:
        """Where to save this variant, if it is to be saved."""
        if self.model is None or variant == self.params.headline:
            return self.model
        if variant not in self.params.kept():
            return None
        (self.model / variant).mkdir(exist_ok=True)
        return self.model / variant

    def texts(self, rows: np.ndarray) -> Texts:
        return Texts(self.corpus.rows.iloc[rows], self.tokens.take(rows))


@dataclass(frozen=True)
class Outcome:
    """One variant's result in a job. Variants named `<parameter>=<number>` are plotted as a sweep."""

    variant: str
    values: np.ndarray
    """(rows of `fold.held_out`, targets): probabilities, or scores on the corpus's own scale."""
    chosen: np.ndarray | None = None
    """The labels, from a method that picks them itself. Otherwise thresholds are fitted on the validation rows."""
    curves: dict[str, list[float]] = field(default_factory=dict)
    """Values by epoch, as `vars(history)` gives them."""
    exhibits: tuple[ReportTable, ...] = ()
    """The first job's are published. They hold no corpus text."""


@dataclass(frozen=True)
class Texts:
    """Rows to score, none empty. A document's rows are adjacent, in reading order, and all here."""

    rows: pd.DataFrame
    """Clean `text`, and where the input has them `document` (empty for none) and `image`."""
    tokens: Tokens


class Scorer(Protocol):
    """A loaded model.

    One that reads pictures has `sees_images`. One with tokens of its own has `cut(texts)`: how many are too long.
    """

    max_tokens: int | None
    """Where it cuts a text."""

    def score(self, texts: Texts) -> np.ndarray:
        """(rows, targets), as in `Outcome.values`. A row's scores depend on no row outside its document."""
