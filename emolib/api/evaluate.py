"""A saved model on a labelled table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from emolib.api.sources import as_source, name_of, named_columns, new_names, reader_options
from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora import ingest
from emolib.corpora.inspection import Request, inspect, labelled_rows
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.labels import TRUTH, canonical
from emolib.corpora.user_table.options import TableOptions
from emolib.corpus import Task, Tasks
from emolib.evaluation.labelled.alignment import Output, align, renamed
from emolib.evaluation.labelled.assessment import assess
from emolib.evaluation.labelled.matching import check_mapping, mapping_notes, match
from emolib.metrics import Scores
from emolib.prediction.model import Model
from emolib.reporting.analysis.evaluation import EvaluationResult
from emolib.tables import open_table
from emolib.tables.table import listing
from emolib.text.captions import without_hashtags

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
    renames = new_names(mapping)
    options = reader_options(**options)
    source = as_source(table, named_columns(options))
    rows = _flag_as_label(_read(source, options, models[0][1], hashtags), models[0][1], renames)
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
        frame = found.corpus.rows.drop(columns=["split", "fold"]).assign(written=found.corpus.rows["text"])
        notes = ("The labels are the texts' emotion hashtags.",)
        return Rows(frame, found.corpus.targets, found.corpus.meta.tasks, notes=notes)
    rows, settled = labelled_rows(source, _as_trained(source, options, model) | options, written=True)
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


def _flag_as_label(rows: Rows, model: Model, renames: dict[str, str]) -> Rows:
    """Read one column of yes and no as the label that it is named after, as each of several such columns is read."""
    task, *others = rows.tasks
    answers = [TRUTH.get(name) for name in task.targets]
    if others or task.kind != "single" or len(rows.columns.labels) != 1 or None in answers:
        return rows
    column = canonical(rows.columns.labels[0])
    theirs = [canonical(name) for name in model.tasks.targets]
    mapped = {canonical(name) for pair in renames.items() for name in pair}
    if not {*theirs, *mapped}.isdisjoint(task.targets) or not (column in mapped or match([column], theirs)):
        return rows
    present = rows.targets[:, np.array(answers) == "1"].sum(1, keepdims=True)
    notes = (*rows.notes, f'"{column}" is read as one label, which a row has or lacks.')
    return replace(rows, tasks=(Task(kind="multi", targets=(column,)),), targets=present, notes=notes)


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
    frame = cleaned.frame.assign(written=without_hashtags(cleaned.frame["written"], cleaned.label_hashtags))
    note = "Hashtags that give a label away were removed from the texts."
    return replace(cleaned, frame=frame, notes=(*rows.notes, note))


def _score(model: Model, frame: pd.DataFrame) -> Scores:
    """The model gets the texts as `predict` would, since one from Hugging Face reads them uncleaned."""
    images = frame.get("image") if model.sees_images else None
    table = model.predict(frame["written"], frame.get("document"), images)
    return _decide(model, table[[f"score_{target}" for target in model.tasks.targets]].to_numpy())


def _decide(model: Model, values: np.ndarray) -> Scores:
    return model.card.decision(model.tasks, values)
