"""A file's gold and models' scores, laid out over the same targets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpus import Kind, Task, Tasks
from emolib.evaluation.labelled.matching import Columns, check_enough, match, match_notes
from emolib.metrics import Scores
from emolib.metrics.tally import ratio
from emolib.tables.table import listing


@dataclass(frozen=True)
class Output:
    """What one model said of a file's rows."""

    name: str
    kind: Kind | None
    """The kind of its labels, if it has any."""
    labels: Columns
    chosen: Columns
    scores: Columns
    """Its regression targets."""

    @classmethod
    def of(cls, name: str, tasks: Tasks, scores: Scores, mapping: Mapping[str, str]) -> "Output":
        kind = tasks.labels.kind if tasks.labels else None
        is_label = np.array([task.kind != "regression" for task in tasks for _ in task.targets])
        names = np.array(tasks.targets, object)

        def part(values: np.ndarray, wanted: np.ndarray, merged_as: Kind) -> Columns:
            return Columns(tuple(names[wanted]), values[:, wanted]).renamed(mapping, merged_as)

        return cls(
            name=name,
            kind=kind,
            labels=part(scores.values, is_label, kind or "single"),
            chosen=part(scores.chosen, is_label, "multi"),
            scores=part(scores.values, ~is_label, "regression"),
        )


@dataclass(frozen=True)
class Aligned:
    """One task of the file, with each model's scores for its targets."""

    task: Task
    gold: np.ndarray  # (rows, targets)
    scores: list[Scores]
    matched: list[dict[str, str]]
    """For each model, its name for each of the file's targets that it has."""
    notes: list[str]
    unscaled: list[str] = field(default_factory=list)
    """These scores are set against a label's probability, so only their correlation means anything."""


def renamed(rows: Rows, mapping: Mapping[str, str], keep_rows: bool = False) -> Rows:
    """Apply the user's mapping to the gold. What is left of a row's labels is then all of it, unless `keep_rows`.

    So a row that loses its only label is dropped, and a distribution is scaled to sum to 1 again.
    """
    tasks = []
    blocks = []
    for task, span in Tasks(rows.tasks).spans():
        gold = Columns(task.targets, rows.targets[:, span]).renamed(mapping, task.kind)
        if not gold.names:
            continue
        values = gold.values
        if task.kind == "distribution" and not keep_rows:
            values = ratio(values, values.sum(1, keepdims=True))
        tasks.append(task.model_copy(update={"targets": gold.names, "neutral": None}))
        blocks.append(values)
    if not tasks:
        raise EmolibError("--map leaves no label.")
    rows = replace(rows, tasks=tuple(tasks), targets=np.hstack(blocks))
    return rows if keep_rows else rows.drop(rows.unlabelled, "label left out")


def align(rows: Rows, outputs: Sequence[Output], restrict: bool) -> tuple[list[Aligned], list[str]]:
    """Align each of the file's tasks. Of labels beside scores, one may be beyond the models: the notes then say so."""
    aligned = []
    problems = []
    for task, span in Tasks(rows.tasks).spans():
        gold = Columns(task.targets, rows.targets[:, span])
        try:
            if task.kind == "regression":
                aligned.append(_scores(gold, outputs))
            else:
                aligned.append(_labels(task.kind, gold, outputs, restrict))
        except EmolibError as error:
            problems.append(str(error))
    if not aligned:
        raise EmolibError(problems[0])
    return aligned, [f"Not scored, since {problem}" for problem in problems]


def _labels(kind: Kind, gold: Columns, outputs: Sequence[Output], restrict: bool) -> Aligned:
    matched = [match(gold.names, output.labels.names) for output in outputs]
    others = []
    notes = []
    for output, pairs in zip(outputs, matched, strict=True):
        check_enough(pairs, gold.names, (*output.labels.names, *output.scores.names), output.name)
        others.append([name for name in output.labels.names if name not in pairs.values()])
        notes += match_notes(pairs, output.name)
        if unknown := [name for name in gold.names if name not in pairs]:
            notes.append(
                f"Not matched, so {output.name} always misses them: {listing(unknown)}. Say which of its labels one "
                f"is with --map '{unknown[0]}=LABEL', or leave it out with --map '{unknown[0]}='."
            )
    same_scheme = all(set(names) == set(others[0]) for names in others)
    is_multi = any(output.kind == "multi" for output in outputs)
    no_choice = any(len(pairs) == 1 for pairs in matched)  # among one label, any model would be right
    restricted = kind == "multi" or (not no_choice and (restrict or is_multi or not same_scheme))
    extra = [] if restricted else list(dict.fromkeys(name for names in others for name in names))
    scores = []
    for output, pairs, unused in zip(outputs, matched, others, strict=True):
        columns = [*map(pairs.get, gold.names), *(name if name in unused else None for name in extra)]
        scores.append(_label_scores(kind, output, columns))
        if unused:
            notes.append(f"The file lacks these labels of {output.name}: {listing(unused)}. {_rule(kind, restricted)}")
    task = Task(kind=kind, targets=(*gold.names, *extra))
    return Aligned(task, gold.take(task.targets), scores, matched, notes)


def _label_scores(kind: Kind, output: Output, columns: list[str | None]) -> Scores:
    values = output.labels.take(columns)
    if kind == "multi":
        return Scores(values, output.chosen.take(columns))
    known = np.array([name is not None for name in columns])
    top = np.where(known, values, -1).argmax(1)
    chosen = top[:, None] == np.arange(len(columns))
    total = values.sum(1, keepdims=True)
    return Scores(np.where(total > 0, ratio(values, total), known / known.sum()), chosen)


def _rule(kind: Kind, restricted: bool) -> str:
    if kind == "multi":
        return "They are not scored."
    if restricted:
        return "Only the scores of the file's labels count."
    return "Predicting one is an error."


def _scores(gold: Columns, outputs: Sequence[Output]) -> Aligned:
    offered = []
    matched = []
    notes = []
    for output in outputs:
        names = (*output.scores.names, *output.labels.names)
        offered.append(Columns(names, np.hstack([output.scores.values, output.labels.values])))
        matched.append(match(gold.names, names))
        check_enough(matched[-1], gold.names, names, output.name)
        notes += match_notes(matched[-1], output.name)
    shared = tuple(name for name in gold.names if all(name in pairs for pairs in matched))
    if not shared:
        raise EmolibError(f"the two models share none of the file's scores, which are {listing(gold.names)}.")
    if unknown := [name for name in gold.names if name not in shared]:
        notes.append(f"Not matched, and so not scored: {listing(unknown)}. Say which is which with --map.")
    truth = gold.take(shared)
    scores = []
    unscaled: dict[str, None] = {}
    for output, columns, pairs in zip(outputs, offered, matched, strict=True):
        scores.append(Scores(columns.take([pairs[name] for name in shared]), np.zeros(truth.shape, bool)))
        unscaled |= {name: None for name in shared if pairs[name] not in output.scores.names}
    if unscaled:
        notes.append(f"Set against a label's probability, so only correlations are given: {listing(list(unscaled))}.")
    ranges = tuple(zip(np.fmin.reduce(truth), np.fmax.reduce(truth), strict=True))
    task = Task(kind="regression", targets=shared, ranges=ranges)
    return Aligned(task, truth, scores, matched, notes, list(unscaled))
