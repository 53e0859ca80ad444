"""A saved model on a labelled table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from emolib.api.sources import as_source, name_of, reader_options
from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora import ingest
from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.options import TableOptions
from emolib.corpus import Tasks
from emolib.evaluation.labelled.alignment import Output, align, renamed
from emolib.evaluation.labelled.assessment import assess
from emolib.evaluation.labelled.matching import check_mapping, mapping_notes
from emolib.metrics import Scores
from emolib.prediction.model import Model
from emolib.reporting.analysis.evaluation import EvaluationResult
from emolib.tables import open_table
from emolib.tables.table import listing

SPLITS = ("train", "dev", "test")


def evaluate(
    models: Sequence[tuple[str, Model]],
    table: pd.DataFrame | str | Path,
    options: dict[str, Any],
    mapping: Mapping[Any, str | None] | None = None,
    only: str | None = None,
    restrict: bool = False,
    hashtags: bool = False,
) -> EvaluationResult:
    """Score one named model, or two, on every labelled row. `Model.evaluate` explains the arguments."""
    renames = {str(old): new or "" for old, new in (mapping or {}).items()}
    source = as_source(table)
    rows = _read(source, reader_options(**options), models[0][1], hashtags)
    check_mapping(renames, [*Tasks(rows.tasks).targets, *(name for _, model in models for name in model.tasks.targets)])
    names = [name for name, _ in models]
    if len(set(names)) < len(names):
        names = [f"{names[0]} (first)", f"{names[1]} (second)"]
    with ingest.about(name_of(source)):
        rows = ingest.identify(renamed(_of_split(rows, only), renames))
        rows = _without_giveaways(rows)

        def outputs(scores: list[Scores]) -> list[Output]:
            named = zip(names, models, scores, strict=True)
            return [Output.of(name, model.tasks, own, renames) for name, (_, model), own in named]

        blank = [_decide(model, np.zeros((len(rows.frame), len(model.tasks.targets)))) for _, model in models]
        align(rows, outputs(blank), restrict)  # labels that cannot be matched are refused before the slow part
        scores = [_score(model, rows.frame) for _, model in models]
        empty = np.any([np.isnan(own.values).any(1) for own in scores], axis=0)
        rows = ingest.identify(rows.drop(empty, "nothing to score"))
        rows = replace(rows, notes=(*rows.notes, *mapping_notes(renames)))
        return EvaluationResult(name_of(source), assess(rows, outputs([own[~empty] for own in scores]), restrict))


def _read(source: pd.DataFrame | Path, options: dict[str, Any], model: Model, hashtags: bool) -> Rows:
    if isinstance(source, Path) and (hashtags or Request(source).is_posts):
        found = inspect(Request(source, options, hashtags=True))
        frame = found.corpus.rows.drop(columns=["split", "fold"])
        notes = ("The labels are the texts' emotion hashtags.",)
        return Rows(frame, found.corpus.targets, found.corpus.meta.tasks, notes=notes)
    rows, settled = labelled_rows(source, _as_trained(source, options, model) | options)
    columns = listing([f'"{column}"' for column in settled.labels])
    note = f'The texts are under "{settled.text}", and the labels (kind: {settled.kind}) under {columns}.'
    return replace(rows, notes=(note, *rows.notes))


def _as_trained(source: pd.DataFrame | Path, options: dict[str, Any], model: Model) -> dict[str, Any]:
    """Where the table has the columns that the model was trained on, they play the same roles again."""
    tasks = model.tasks
    trained = model.card.columns
    found: dict[str, Any] = {} if tasks.labels else {"kind": "regression"}
    if not trained.text or (isinstance(source, Path) and source.is_dir()):
        return found
    present = {name.casefold() for name in open_table(source, parse(TableOptions, options, name_of(source))).columns}
    for role in ("text", "document", "image"):
        if (name := getattr(trained, role)) and name.casefold() in present:
            found[role] = name
    if options.get("labels") or not trained.labels or not present.issuperset(map(str.casefold, trained.labels)):
        return found
    found["labels"] = trained.labels
    kind = tasks[0].kind if len(tasks) == 1 else "mixed"
    are_codes = all(name.isdecimal() for name in tasks.targets)
    if len(trained.labels) > 1 or kind == "distribution" or are_codes:  # a column of names shows its kind itself
        found["kind"] = kind
    return found


def _of_split(rows: Rows, only: str | None) -> Rows:
    splits = rows.frame.get("split")
    if only is None:
        if splits is None or splits.nunique() < 2:
            return rows
        note = (
            f"Every split is scored, with {(splits == 'train').sum():,} training rows. A model that was trained on "
            "them looks better than it is: use --only test."
        )
        return replace(rows, notes=(*rows.notes, note))
    if only not in SPLITS:
        raise EmolibError(f"--only takes {listing(SPLITS)}, not {only!r}.")
    if splits is None:
        raise EmolibError("--only needs a column that says train, dev or test. Name it with --split.")
    return rows.drop(splits != only, f"not {only}")


def _without_giveaways(rows: Rows) -> Rows:
    cleaned = remove_label_hashtags(rows)
    if not cleaned.label_hashtags:
        return rows
    return replace(cleaned, notes=(*rows.notes, "Hashtags that give a label away were removed from the texts."))


def _score(model: Model, frame: pd.DataFrame) -> Scores:
    images = frame.get("image") if model.sees_images else None
    table = model.predict(frame["text"], frame.get("document"), images)
    return _decide(model, table[[f"score_{target}" for target in model.tasks.targets]].to_numpy())


def _decide(model: Model, values: np.ndarray) -> Scores:
    return model.card.decision(model.tasks, values)
