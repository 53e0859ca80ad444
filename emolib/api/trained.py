"""A model that was trained in this process, with its scores on held-out rows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, files_under
from emolib.corpora.wording import spell
from emolib.corpus import Tasks
from emolib.evaluation.bootstrap import Estimate
from emolib.evaluation.details import Evaluation
from emolib.prediction.model import Model, prepare
from emolib.reporting.advice import advice
from emolib.training.card import FILE, ModelCard
from emolib.training.predictions import Predictions


@dataclass(frozen=True, repr=False, eq=False)
class HeldOut:
    """How a model does on rows that it had not seen. It prints as a few plain lines, and in a notebook as tables.

    Attributes:
        evaluation: All that a workspace's report says of an experiment.
        predictions: Each tested row's `prediction` and scores, from a model that did not train on it. The index is the
            DataFrame's, or for a file the line's number.

    Example:
        >>> model.held_out.metrics["accuracy"].low
        >>> frame.join(model.held_out.predictions)
    """

    evaluation: Evaluation
    predictions: pd.DataFrame

    @classmethod
    def of(cls, evaluation: Evaluation, predictions: Predictions, places: pd.Series) -> HeldOut:
        """`places` has the place of each row in its source, by id."""
        table = predictions.variant(evaluation.record.headline).table
        first = Predictions(table[table["seed"] == table["seed"].iloc[0]])
        scores = first.scores
        shown = first.table.filter(regex="^score_").set_axis(places[first.table["id"]].to_numpy())
        shown.insert(
            0, "prediction", pd.array(spell(Tasks(evaluation.meta.tasks), scores.values, scores.chosen), "str")
        )
        return cls(evaluation, shown.sort_index())

    def indexed_like(self, frame: pd.DataFrame) -> HeldOut:
        return replace(self, predictions=self.predictions.set_axis(frame.index[self.predictions.index]))

    @property
    def metric(self) -> str:
        """The name of the headline metric, such as `macro_f1`."""
        return self.evaluation.record.metric

    @property
    def score(self) -> Estimate:
        """The headline metric."""
        return self.metrics[self.metric]

    @property
    def metrics(self) -> dict[str, Estimate]:
        """Every metric by name."""
        variant = self.evaluation.record.headline
        intervals = self.evaluation.intervals.get(variant, {})
        return {
            name: Estimate(np.nan if value is None else value, *intervals.get(name, (np.nan, np.nan)))
            for name, value in self.evaluation.metrics[variant].items()
            if not name.endswith(("_sd", "_p", "_p_corrected"))
        }

    @property
    def by_label(self) -> pd.DataFrame:
        """Each label's or score's test rows and figures."""
        tables = [breakdown.targets for breakdown in self.evaluation.breakdowns]
        return pd.concat(
            pd.DataFrame(table.rows, columns=table.columns).set_index(table.columns[0]) for table in tables
        )

    def __repr__(self) -> str:
        return "\n".join(advice(self.evaluation))

    def _repr_html_(self) -> str:
        lines = "".join(f"<p>{escape(line)}</p>" for line in advice(self.evaluation))
        metrics = pd.DataFrame(list(self.metrics.values()), list(self.metrics))
        tables = (
            table.to_html(float_format="{:.2f}".format, na_rep="", border=0) for table in (self.by_label, metrics)
        )
        shown = "{}{}<details><summary>All metrics, with 95% intervals</summary>{}</details>".format(lines, *tables)
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}</div>'  # or a label with $ would be read as TeX


@dataclass(frozen=True, repr=False, eq=False)
class TrainedModel(Model):
    """A `Model` as `emolib.train` returns it. It lives in memory until it is saved, and can be pickled.

    Attributes:
        held_out: A `HeldOut`, with its scores on rows that it had not seen.
    """

    held_out: HeldOut
    files: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, folder: Path, held_out: HeldOut) -> TrainedModel:
        """Load a saved model, and keep its files, so that the folder may go."""
        model = Model.load(folder)
        model.score(prepare(["text"]))  # a scorer may open some of its files only on first use
        files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files_under(folder)}
        return cls(model.card, model.scorer, held_out, files)

    def save(self, path: str | Path) -> Path:
        """Write the model as a folder that `emolib.load` and `emolib predict` open anywhere. It holds no pickle.

        Args:
            path: A new or empty folder, or one that holds only a saved model, which is replaced.

        Returns:
            The folder.

        Raises:
            EmolibError: Something else is there already.

        Example:
            >>> emolib.load(model.save("feelings"))
        """
        folder = Path(path).expanduser()
        if folder.exists() and not _replaceable(folder):
            raise EmolibError(f"{folder} holds something other than a saved model, and stays as it is. Name another.")
        if folder.resolve() in (Path.cwd(), *Path.cwd().parents):
            raise EmolibError(f"{folder} is the current folder. Name a folder inside it, such as model.")
        with atomic_folder(folder.resolve()) as partial:
            _write(self.files, partial)
        return folder

    def __reduce__(self) -> tuple[Callable[..., TrainedModel], tuple]:
        return _restore, (self.files, self.held_out)

    def __repr__(self) -> str:
        return f"{self._title()}\n{self.held_out!r}"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._title())}</b></p>{self.held_out._repr_html_()}"

    def _title(self) -> str:
        return f"A model of the method {self.card.method}, from {self.held_out.evaluation.audit.rows:,} labelled rows."


def _replaceable(folder: Path) -> bool:
    """Tell whether a folder holds nothing but the files that its cards list."""
    if not folder.is_dir():
        return False
    listed = set()
    for card in folder.rglob(FILE):
        try:
            listed |= {card, *(card.parent / name for name in ModelCard.read(card.parent).files)}
        except EmolibError:
            return False
    present = {file for file in folder.rglob("*") if not file.is_dir()}
    return not present or (folder / FILE in listed and present <= listed)


def _write(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _restore(files: dict[str, bytes], held_out: HeldOut) -> TrainedModel:
    with TemporaryDirectory(prefix="emolib-", ignore_cleanup_errors=True) as folder:
        _write(files, Path(folder))
        return TrainedModel.of(Path(folder), held_out)
