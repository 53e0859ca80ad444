"""A saved model, from raw texts to a table of scores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from safetensors import SafetensorError

from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.corpora.wording import spell
from emolib.corpus import Tasks
from emolib.methods import METHODS
from emolib.prediction.chunks import chunked, document_ends
from emolib.prediction.explain import explanations
from emolib.prediction.language import language_notice
from emolib.tables.records import as_text
from emolib.text.captions import rewrite, without_hashtags
from emolib.text.clean import clean
from emolib.training.card import CLASSIFIER, FILE, ModelCard, variant_folders
from emolib.training.scorer import Scorer, Texts

if TYPE_CHECKING:
    from emolib.reporting.analysis.evaluation import EvaluationResult


class Scored(NamedTuple):
    table: pd.DataFrame
    cut: int
    """The texts that were longer than the model reads."""


@dataclass(frozen=True)
class Model:
    """A trained model, as `emolib.load` returns it.

    Attributes:
        card: What model.json says, such as its method, language, targets and thresholds.
        scorer: The method's own part, which turns texts into scores.

    Example:
        >>> model = emolib.load("linear-reviews")
        >>> model.tasks.targets
        ['anger', 'joy', 'sadness']
    """

    card: ModelCard
    scorer: Scorer

    @classmethod
    def load(cls, path: str | Path, variant: str | None = None) -> Model:
        """Open a saved model's folder. `emolib.load` also takes an experiment's name.

        Args:
            path: The folder that holds model.json.
            variant: Another saved variant than the headline one.

        Example:
            >>> Model.load("data/models/encoder-reviews", variant="student")
        """
        folder = Path(path).expanduser()
        card = ModelCard.read(folder)
        if variant not in (None, card.variant):
            others = variant_folders(folder)
            if variant not in others:
                saved = ", ".join([card.variant, *others])
                raise EmolibError(f"{card.experiment} has not saved a variant named {variant}. It has {saved}.")
            return cls.load(others[variant])
        card.verify(folder)
        method = _method(card, folder)
        try:
            scorer = method.load(folder, Tasks(card.tasks))
        except (ValueError, SafetensorError, FileNotFoundError) as error:
            raise EmolibError(f"{folder} cannot be loaded: {error} Copy it again, or run `dvc checkout`.") from None
        if not isinstance(scorer, Scorer):
            raise EmolibError(
                f"The method {card.method} loads a {type(scorer).__name__}, which is no Scorer. "
                "Derive that class from emolib.training.scorer.Scorer."
            )
        if card.notice:
            say(f"{card.experiment}: {card.notice}")
        return cls(card, scorer)

    def __repr__(self) -> str:
        return f"<Model {self.card.experiment}, variant {self.card.variant}: {', '.join(self.tasks.targets)}>"

    @property
    def tasks(self) -> Tasks:
        """The tasks say what is predicted. `tasks.targets` names each label or score, in the columns' order."""
        return Tasks(self.card.tasks)

    @property
    def sees_images(self) -> bool:
        """This says whether `predict` makes use of `images`."""
        return self.scorer.sees_images

    def predict(
        self,
        texts: Iterable[Any],
        documents: Iterable[Any] | None = None,
        images: Iterable[str | Path | None] | None = None,
        explain: bool = False,
    ) -> pd.DataFrame:
        """Score texts. A row's scores depend on no row outside its document.

        Args:
            texts: One text, or any one-dimensional collection of them. An empty or missing text gets empty scores.
            documents: For each text, the document that it belongs to. A document's texts come in their order.
            images: For each text, the path of its image or None. Only a model that `sees_images` reads them.
            explain: Whether to add `explanation`, the words that drove each prediction.

        Returns:
            A row for each text, with `prediction` and a `score_<target>` for each target. A Series keeps its index,
            so that the result joins to its DataFrame.

        Raises:
            EmolibError: `texts` is a whole table, or `documents` or `images` has another length.

        Example:
            >>> frame.join(model.predict(frame["review"], documents=frame["thread"], explain=True))
        """
        rows = prepare(texts, documents, images)
        if "image" in rows:
            rows["image"] = rows["image"].map(image_name).astype("str")
        if notice := language_notice(self.card, rows["text"].tolist()):
            say(notice)
        parts = [self.score(rows.iloc[start:end], explain) for start, end in _chunks(rows)]
        if cut := sum(part.cut for part in parts):
            say(self.cut_notice(cut))
        table = pd.concat([part.table for part in parts], ignore_index=True)
        return table.set_axis(texts.index) if isinstance(texts, pd.Series) else table

    def evaluate(
        self,
        frame: pd.DataFrame | str | Path,
        text: str | None = None,
        label: str | Sequence[str] | None = None,
        *,
        against: Model | str | Path | None = None,
        mapping: Mapping[Any, str | None] | None = None,
        restrict: bool = False,
        only: str | None = None,
        **options: Any,
    ) -> EvaluationResult:
        """Measure the model on every labelled row of a table, as `emolib evaluate` does.

        Args:
            frame: A DataFrame, or any labelled file that `emolib add` reads.
            text: The column of texts. By default it is the one trained on, or it is worked out.
            label: The column or columns of labels or scores, with the same default.
            against: Another model or its name, to compare with on the same rows.
            mapping: New names for labels, the table's or a model's. None as a name leaves a label out.
            restrict: Whether a single-label model may choose only among the table's labels.
            only: `train`, `dev` or `test`, to score only those rows of a table with a split column.
            **options: The other options of `emolib add`, such as `kind`, `document` and `sheet`.

        Returns:
            The `metrics` with their intervals, figures `by_label` and the `unmatched` labels. A notebook shows them.

        Raises:
            EmolibError: The table cannot be read, or its labels are not the model's.

        Example:
            >>> model.evaluate(frame, label="feeling", mapping={"rage": "anger"}).metrics["macro_f1"].value
        """
        api = import_module("emolib.api.evaluate")  # by name, since that layer is built on this one
        if isinstance(against, str | Path):
            against = import_module("emolib").load(against)
        if against is not None and not isinstance(against, Model):
            raise EmolibError(
                f"`against` takes a model or its name, not a {type(against).__name__}. An estimator's is its `model_`."
            )
        models = [(model.card.experiment, model) for model in (self, against) if model is not None]
        return api.evaluate(models, frame, {"text": text, "label": label, **options}, mapping, only, restrict)

    def score(self, rows: pd.DataFrame, explain: bool = False) -> Scored:
        """Score one chunk, and print nothing. `predict` and bulk scoring call this.

        Args:
            rows: What `prepare` returns, with every document whole.
            explain: As for `predict`.

        Example:
            >>> table, cut = model.score(prepare(["What a day!"]))
        """
        texts = clean(rows["text"].tolist())
        if self.scorer.verbatim:
            texts = [written if cleaned else "" for written, cleaned in zip(rows["text"], texts, strict=True)]
        texts = without_hashtags(texts, self.card.label_hashtags)
        if self.card.hashtags:
            texts = rewrite(texts, self.card.hashtags)
        rows = rows.reset_index(drop=True).assign(text=pd.array(texts, "str"))
        values, cut = self._values(rows)
        chosen = self.card.decision(self.tasks, values).chosen & ~np.isnan(values)
        table = pd.DataFrame(values, columns=[f"score_{target}" for target in self.tasks.targets])
        table.insert(0, "prediction", pd.array(spell(self.tasks, values, chosen), "str"))
        if explain:
            words = explanations(lambda altered: self._values(altered)[0], rows, self.tasks, values, chosen)
            table["explanation"] = pd.array(words, "str")
        return Scored(table, cut)

    def cut_notice(self, texts: int) -> str:
        """Say that so many `texts` were longer than the model reads."""
        return f"Texts cut after the {self.scorer.max_tokens:,} tokens that this model reads: {texts:,}."

    def _values(self, rows: pd.DataFrame) -> tuple[np.ndarray, int]:
        usable = rows["text"] != ""
        if self.sees_images and "image" in rows:
            usable |= rows["image"] != ""
        filled = rows[usable].sort_values("document", kind="stable") if "document" in rows else rows[usable]
        values = np.full((len(rows), len(self.tasks.targets)), np.nan, np.float32)
        if filled.empty:
            return values, 0
        texts = Texts(filled.reset_index(drop=True), self.card.tokenizer(filled["text"].tolist()))
        values[filled.index] = self.scorer.score(texts)
        return values, self.scorer.count_truncated(texts)


def _method(card: ModelCard, folder: Path) -> ModuleType:
    """Return the module whose `load` opens this folder."""
    if card.method == CLASSIFIER:
        from emolib.ready import classifier

        return classifier
    outer = folder.resolve().parent  # a variant's folder lies inside its model's
    try:
        return METHODS.load(card.method, "model", never_from=outer if (outer / FILE).is_file() else folder)
    except ValueError as error:
        raise EmolibError(f"{folder} cannot be loaded: {error}") from None


def prepare(
    texts: Iterable[Any], documents: Iterable[Any] | None = None, images: Iterable[Any] | None = None
) -> pd.DataFrame:
    """Return the columns that were given, as strings."""
    given = {"text": [None] if texts is None else texts, "document": documents, "image": images}
    columns = {name: list(map(as_text, _cells(name, cells))) for name, cells in given.items() if cells is not None}
    for name, cells in columns.items():
        if len(cells) != len(columns["text"]):
            raise EmolibError(f"There are {len(columns['text']):,} texts but {len(cells):,} {name}s. Give one a text.")
    return pd.DataFrame(columns, dtype="str")


def image_name(cell: Any) -> str:
    """Read a cell that names an image as training does, so that a path written on Windows works anywhere."""
    return as_text(cell).strip().replace("\\", "/")


def _cells(name: str, given: Any) -> Iterable[Any]:
    """A single value, even a missing one, is a column of one cell."""
    if isinstance(given, dict) or hasattr(given, "column_names") or getattr(given, "ndim", 1) > 1:
        raise EmolibError(f'predict takes {name}s, not a table. Pass one column, such as frame["{name}"].')
    if hasattr(given, "to_pylist"):  # an Arrow array
        return given.to_pylist()
    if isinstance(given, np.ndarray) and given.ndim == 0:
        return [given[()]]
    return [given] if isinstance(given, str | bytes) or not isinstance(given, Iterable) else given


def _chunks(rows: pd.DataFrame) -> list[tuple[int, int]]:
    may_end = document_ends(rows["document"]) if "document" in rows else None
    sizes = [len(chunk) for chunk in chunked(rows["text"].str.len().tolist(), int, may_end)]
    return list(pairwise(accumulate(sizes, initial=0)))
