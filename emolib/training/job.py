"""The contract between a method and the rest.

A method is a folder with three modules, and perhaps a fourth:

    params.py   class Params(Experiment)
    train.py    def train(job: Job) -> Iterator[Outcome]
    model.py    def load(folder: Path, tasks: Tasks) -> Scorer
    recipe.py   def recipe(corpus: Corpus) -> Recipe

In its __init__.py, a method of the library lists the slots that it reads, as in `READS = ("features",)`. It then
depends on no other slot's code. A plug-in depends on that of all three.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.report_table import ReportTable
from emolib.corpus import Corpus, Fold
from emolib.metrics import merit
from emolib.text.dealing import deal, groups, leave_each_out, uniform
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens
from emolib.training.decision import Decision
from emolib.training.params import Experiment
from emolib.training.scorer import Texts
from emolib.training.tuning import Tuning

if TYPE_CHECKING:  # an experiment that reads none of these does not depend on their code
    from emolib.enhancement.targets import Targets
    from emolib.features.bundle import Features
    from emolib.lexicons.by_fold import FoldLexicon

P = TypeVar("P", bound=Experiment)
T = TypeVar("T")

INNER_FOLDS = 4


@dataclass(frozen=True)
class Inputs:
    """An experiment learns from these values. The last three are None where its slot is unused."""

    corpus: Corpus
    tokenizer: Tokenizer
    tokens: Tokens
    lexicons: Sequence[FoldLexicon] | None = None
    """There is one for each fold."""
    features: Features | None = None
    targets: Targets | None = None

    @classmethod
    def of(cls, corpus: Corpus, tokenizer: Tokenizer) -> Inputs:
        """Tokenize a corpus. Its words are numbered as in a stored file, without those that the tokenizer drops."""
        tokens = tokenizer(corpus.rows["text"].tolist())
        return cls(corpus, tokenizer, Tokens.from_arrow(tokens.to_arrow()))

    def without_labels(self, hidden: np.ndarray) -> Inputs:
        return replace(self, corpus=self.corpus.without_labels(hidden))


@dataclass(frozen=True)
class Job(Generic[P]):
    """A job is one fold and one seed of an experiment. It needs no file: all three folders are optional."""

    params: P
    inputs: Inputs
    """Its corpus lacks the labels of this fold's test rows."""
    fold: Fold
    seed: int
    """It differs for each fold and seed."""
    metric: str
    model: Path | None = None
    """The headline variant is saved here. Only one job has it: the final fit, or else the first."""
    state: Path | None = None
    """This folder survives a kill, and holds checkpoints."""
    cache: Path | None = None
    """This folder outlives the run, and holds results that are keyed by content."""
    tuned: Tuning = field(default_factory=Tuning)
    """`tuned(name)(find)` is a setting that folds find on their validation rows, and the final fit takes from them."""
    memo: dict[str, Any] = field(default_factory=dict)
    """The jobs of one process share it, through `once`."""

    @property
    def corpus(self) -> Corpus:
        return self.inputs.corpus

    @property
    def tokens(self) -> Tokens:
        return self.inputs.tokens

    @property
    def lexicon(self) -> FoldLexicon:
        """The lexicon as this fold may read it."""
        return self._given(self.inputs.lexicons, "lexicon")[self.fold.number]

    @property
    def features(self) -> Features:
        return self._given(self.inputs.features, "features")

    @property
    def targets(self) -> Targets:
        """The label distributions that the enhancers made."""
        return self._given(self.inputs.targets, "targets")

    def validate(self, values: np.ndarray) -> float:
        """Return the headline metric of scores for the validation rows, signed so that more is better."""
        tasks = self.corpus.tasks
        gold = self.corpus.targets[self.fold.validation]
        decision = Decision.fit(tasks, gold, values, self.metric)
        return merit(self.metric, tasks, gold, decision(tasks, values))

    def once(self, name: str, make: Callable[[], T]) -> T:
        """Return a value that depends on no label, fold or seed, such as all texts' vectors, and make it only once."""
        if name not in self.memo:
            self.memo[name] = make()
        return self.memo[name]

    def inner_folds(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield places among the training rows: those to fit on, and those to score. Copies stay together."""
        draws = self.once("inner draws", lambda: uniform(groups(self.corpus.rows), "inner folds"))
        return leave_each_out(np.arange(len(self.fold.train)), deal(draws[self.fold.train], INNER_FOLDS))

    def checkpoint(self, name: str) -> Path | None:
        """Return the file for a network's checkpoint, or None if the run keeps none."""
        return self.state / f"{name}.safetensors" if self.state else None

    def model_folder(self, variant: str) -> Path | None:
        """Return the folder to save this variant into, or None if it is not to be saved."""
        if self.model is None or variant == self.params.headline:
            return self.model
        if variant not in self.params.kept():
            return None
        (self.model / variant).mkdir(exist_ok=True)
        return self.model / variant

    def texts(self, rows: np.ndarray) -> Texts:
        return Texts(self.corpus.rows.iloc[rows], self.tokens.take(rows))

    def _given(self, value: T | None, slot: str) -> T:
        if value is None:
            raise EmolibError(f"The method {self.params.method} reads `{slot}`, but the experiment has none.")
        return value


@dataclass(frozen=True)
class Outcome:
    """An outcome is one variant's result in a job. Variants named `<parameter>=<number>` are plotted as a sweep."""

    variant: str
    values: np.ndarray
    """(rows of `fold.held_out`, targets): probabilities, or scores on the corpus's own scale."""
    chosen: np.ndarray | None = None
    """The labels, from a method that picks them itself. Otherwise thresholds are fitted on the validation rows."""
    curves: dict[str, list[float]] = field(default_factory=dict)
    """Values by epoch, as `vars(history)` gives them."""
    exhibits: tuple[ReportTable, ...] = ()
    """The first job's are published. They hold no corpus text."""
