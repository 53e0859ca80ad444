"""The table that every method reads: its rows, its targets and its folds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings

Kind = Literal["single", "multi", "distribution", "regression"]

FORMAT = 1
FILE = "corpus.parquet"
INPUT_COLUMNS = ("id", "text", "split", "fold", "document", "position", "image", "image_hash", "part")
"""What a model may see of a test row. Any other column is an annotation, such as a sentence's polarity."""
SEVERAL_LANGUAGES = "mul"
"""This is ISO 639's code for a corpus in more than one language."""

_NEUTRAL = re.compile(
    r"(?:\d+ |(?:is|label|emo|emotion|class|tag) )?"
    r"(?:neutr[^\W\d]*|neu|netral|nøytral|nötr|нейтр\w*"
    r"|none|none of (?:the above|these)|nothing|no ?emo(?:tions?)?|no feelings?|(?:non ?|not |un)emotional|emotionless"
    r"|keine(?: emotion)?|aucune?(?: émotion)?|ningun[ao]|sin emoci[oó]n|nenhuma?|nessuna|geen(?: emotie)?"
    r"|中性|中立|[无無](?:情[绪緒感]|感情)?|なし|중립|محايد|तटस्थ)"
    r"(?: (?:flag|label|score|emotion|no emotion))?"
)


def is_neutral(label: str) -> bool:
    """Tell whether a label's name says "no emotion", as `Neutral`, `no_emotion`, `none`, `neutre` and `中性` do."""
    words = re.sub(r"[-_/:().\s]+", " ", label.casefold()).strip()
    return _NEUTRAL.fullmatch(words) is not None


def parts_of(rows: pd.DataFrame, outer: bool = False) -> pd.Series:
    """Name each row's part, such as `brighter/deu` or, with `outer`, `brighter`. Most corpora are one part, `all`."""
    names = rows["part"] if "part" in rows else pd.Series("all", rows.index)
    return names.str.partition("/")[0] if outer else names


class Task(Settings):
    """A task is a set of targets that are predicted together.

    single        one target is 1 and the others are 0
    multi         a target above 0 is a label; the value may be its intensity. NaN is unknown, in a joined corpus
    distribution  the targets sum to 1
    regression    each target is a score within its range, or NaN where the row has none
    """

    kind: Kind
    targets: tuple[str, ...]
    ranges: tuple[tuple[float, float], ...] = ()
    neutral: str | None = None
    """multi: the target that stands for "no emotion", which never comes with another."""
    per_class: bool = False
    """regression: target i is the intensity of class i, and only a row's own class has one (EmoInt)."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kind == "regression" and len(self.ranges) != len(self.targets):
            raise ValueError("a regression task needs one range for each target")
        return self


class Tasks(tuple[Task, ...]):
    """A corpus's tasks, whose targets lie side by side in one matrix. At most one is not a regression."""

    @property
    def targets(self) -> list[str]:
        return [target for task in self for target in task.targets]

    @property
    def labels(self) -> Task | None:
        """The task whose targets are labels, if there is one."""
        return next((task for task in self if task.kind != "regression"), None)

    def columns(self, task: Task) -> slice:
        start = self.targets.index(task.targets[0])
        return slice(start, start + len(task.targets))

    def spans(self) -> list[tuple[Task, slice]]:
        return [(task, self.columns(task)) for task in self]


class Columns(Settings):
    """The names of the columns that were read from a user's table. A table without a header has none."""

    text: str | None = None
    document: str | None = None
    image: str | None = None
    labels: tuple[str, ...] = ()


class Meta(Settings):
    format: int = FORMAT
    tasks: tuple[Task, ...]
    language: str = "en"
    folds: int | None = None
    """k for k-fold cross-validation; None for a single split."""
    refit: bool = False
    """The folds only measure the model. The one that is saved is then fitted on all rows."""
    notice: str = ""
    """What anyone who uses these rows, or a model trained on them, must be told."""
    hashtags: tuple[str, ...] = ()
    """The emotion hashtags that labelled the rows. If there are any, texts were rewritten as captions."""
    label_hashtags: tuple[str, ...] = ()
    """The hashtags that would give a label away, and were removed from texts that are otherwise as written."""
    columns: Columns = Columns()


@dataclass(frozen=True)
class Fold:
    """A fold holds row numbers. Whatever is fitted is fitted on `train` and chosen on `validation`."""

    number: int
    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray

    @property
    def held_out(self) -> np.ndarray:
        return np.concatenate([self.validation, self.test])

    @property
    def nested(self) -> bool:
        """Its training rows are its validation rows too, and a method scores them by cross-validation among them."""
        return np.array_equal(self.train, self.validation)


@dataclass(frozen=True)
class Corpus:
    """The rows are in the order of document, position and id, so that the order of a source's lines never matters."""

    rows: pd.DataFrame
    targets: np.ndarray  # (rows, targets)
    meta: Meta

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def tasks(self) -> Tasks:
        return Tasks(self.meta.tasks)

    def folds(self) -> Iterator[Fold]:
        """Yield the folds; a single split has one. Under k-fold, the `dev` rows outside the test fold validate."""
        split = self.rows["split"].to_numpy()
        fold = self.rows["fold"].to_numpy()
        for number in range(self.meta.folds or 1):
            test = fold == number if self.meta.folds else split == "test"
            train = np.flatnonzero((split == "train") & ~test)
            validation = np.flatnonzero((split == "dev") & ~test)
            yield Fold(number, train, validation, np.flatnonzero(test))

    def final_fold(self) -> Fold:
        """Return the rows of the fit that follows cross-validation. It trains on its validation rows too."""
        validation = np.flatnonzero(self.rows["split"] == "dev")
        return Fold(self.meta.folds or 1, np.arange(len(self)), validation, np.arange(0))

    def fits(self) -> list[Fold]:
        """Return the folds and any final fit. Whatever is fitted for each fold is fitted for each of these."""
        return [*self.folds(), self.final_fold()] if self.meta.refit else list(self.folds())

    def without_labels(self, hidden: np.ndarray) -> Corpus:
        """Return a copy in which those rows have lost their targets and annotations, so that they decide nothing."""
        targets = self.targets.copy()
        rows = self.rows.copy()
        targets[hidden] = np.nan
        known = ~np.isin(np.arange(len(self)), hidden)
        for column in rows.columns.difference(INPUT_COLUMNS):
            rows[column] = rows[column].where(known, None)
        return replace(self, rows=rows, targets=targets)

    def write(self, folder: Path) -> None:
        import pyarrow as pa  # scoring does without it
        import pyarrow.parquet as pq

        table = pa.Table.from_pandas(self.rows, preserve_index=False)
        for name, values in zip(self.tasks.targets, self.targets.T, strict=True):
            while name in (*table.column_names, *INPUT_COLUMNS):  # a user's label may be called "text"
                name += "_"
            table = table.append_column(name, pa.array(values, pa.float64()))
        pq.write_table(table.replace_schema_metadata({"emolib": self.meta.model_dump_json()}), folder / FILE)

    @classmethod
    def read(cls, folder: Path) -> Corpus:
        import pyarrow.parquet as pq

        table = pq.ParquetFile(folder / FILE).read()
        meta = Meta.model_validate_json(table.schema.metadata[b"emolib"])
        if meta.format > FORMAT:
            raise EmolibError(f"{folder}: a newer emolib wrote this corpus (format {meta.format}). Upgrade emolib.")
        first = table.num_columns - len(Tasks(meta.tasks).targets)
        targets = np.column_stack([column.to_numpy() for column in table.columns[first:]])
        return cls(table.select(range(first)).to_pandas(), targets, meta)
