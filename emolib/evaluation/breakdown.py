"""Where one variant is right and wrong: figures by target, confusion matrices and its worst errors."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpus import Corpus, Kind, Task, Tasks
from emolib.evaluation.summary import rounded
from emolib.metrics import Scores, labels, regression
from emolib.training.predictions import Predictions

ERRORS = 10
CONFUSED = 3
EXAMPLES = 2
EXCERPT = 400
BINS = 6
NOTHING = "(nothing)"


class Mistake(Settings):
    id: str
    text: str
    gold: dict[str, float | None]
    """Each label or target, with its value where that says more than its name."""
    predicted: dict[str, float | None]


class Confused(Settings):
    """One label that is often taken for another. Where a row has several labels, either may be `NOTHING`."""

    true: str
    predicted: str
    rows: int
    examples: tuple[Mistake, ...] = ()


class Breakdown(Settings):
    """A breakdown covers one task."""

    kind: Kind
    targets: ReportTable
    """A row for each target: its name, its test rows, then figures, of which the last sums it up."""
    confusions: tuple[ReportTable, ...]
    """Counts, with the truth in rows and the prediction in columns."""
    errors: tuple[Mistake, ...]
    confused: tuple[Confused, ...] = ()
    """The fullest cells off the matrix's diagonal, each with its most confident errors."""


@dataclass(frozen=True)
class _TaskScores:
    task: Task
    rows: pd.DataFrame
    gold: np.ndarray  # (rows, the task's targets)
    scores: Scores

    def named(self, values: np.ndarray, shown: np.ndarray) -> dict[str, float | None]:
        """Return one row's shown targets. Labels come strongest first."""
        order = range(len(values)) if self.task.kind == "regression" else np.argsort(-values, kind="stable")
        return {self.task.targets[i]: rounded(values[i]) for i in order if shown[i]}

    def errors(
        self, size: np.ndarray, true: np.ndarray, predicted: np.ndarray, most: int = ERRORS
    ) -> tuple[Mistake, ...]:
        """Return the rows whose `size` is greatest, each with the targets that the two masks mark."""
        found = []
        for row in (row for row in np.argsort(-size, kind="stable")[:most] if size[row] > 0):
            key, text = self.rows[["id", "text"]].iloc[row]
            gold = self.named(self.gold[row], true[row])
            found.append(
                Mistake(
                    id=key,
                    text=text if len(text) <= EXCERPT else text[:EXCERPT] + "…",
                    gold=dict.fromkeys(gold) if self.task.kind in ("single", "multi") else gold,
                    predicted=self.named(self.scores.values[row], predicted[row]),
                )
            )
        return tuple(found)

    def confused(
        self,
        matrix: ReportTable,
        sides: tuple[np.ndarray, np.ndarray],
        size: np.ndarray,
        true: np.ndarray,
        predicted: np.ndarray,
    ) -> tuple[Confused, ...]:
        """`sides` marks the rows that count in each row, and in each column, of the matrix."""
        names = matrix.columns[1:]
        found = []
        for pair in most_confused(matrix):
            within = sides[0][:, names.index(pair.true)] & sides[1][:, names.index(pair.predicted)]
            found.append(pair.model_copy(update={"examples": self.errors(size * within, true, predicted, EXAMPLES)}))
        return tuple(found)

    def table(self, title: str, support: np.ndarray, figures: dict[str, np.ndarray]) -> ReportTable:
        rows = zip(self.task.targets, support.sum(0).tolist(), *figures.values(), strict=True)
        return ReportTable(
            title=f"By {title}",
            columns=[title, "rows", *figures],
            rows=[[name, count, *map(rounded, values)] for name, count, *values in rows],
        )


def break_down(corpus: Corpus, predictions: Predictions) -> tuple[Breakdown, ...]:
    """Break down one variant's test rows, with the folds of its first seed pooled."""
    table = predictions.table
    first = Predictions(table[table["seed"] == table["seed"].iloc[0]])
    at = first.rows_in(corpus.rows["id"])
    return by_task(corpus.tasks, corpus.rows.iloc[at], corpus.targets[at], first.scores)


def by_task(tasks: Tasks, rows: pd.DataFrame, gold: np.ndarray, scores: Scores) -> tuple[Breakdown, ...]:
    """Break down any scored rows that have an `id` and a `text`."""
    by_kind = {"single": _labels, "multi": _labels, "distribution": _distributions, "regression": _scores}
    breakdowns = []
    for task, span in tasks.spans():
        own = Scores(scores.values[:, span], scores.chosen[:, span])
        breakdowns.append(by_kind[task.kind](_TaskScores(task, rows, gold[:, span], own)))
    return tuple(breakdowns)


def most_confused(matrix: ReportTable) -> list[Confused]:
    """Return the fullest cells off a confusion matrix's diagonal."""
    names = matrix.columns[1:]
    counts = np.array([row[1:] for row in matrix.rows], int)
    np.fill_diagonal(counts, 0)
    cells = zip(*np.unravel_index(np.argsort(-counts, axis=None, kind="stable")[:CONFUSED], counts.shape), strict=True)
    return [Confused(true=names[i], predicted=names[j], rows=int(counts[i, j])) for i, j in cells if counts[i, j]]


def _labels(scored: _TaskScores) -> Breakdown:
    true = scored.gold > 0
    chosen = scored.scores.chosen & ~np.isnan(scored.gold)  # a joined corpus's unknown labels count neither way
    names = scored.task.targets
    missed = true & ~chosen
    extra = chosen & ~true
    if scored.task.kind == "single":
        size = (extra * scored.scores.values).sum(1)
        sides = true, chosen
        confusion = _matrix("Confusion matrix", names, _pairs(*sides))
    else:
        size = ((missed | extra) * np.abs(true - scored.scores.values)).sum(1)
        wrong = (missed | extra).any(1)
        sides = np.column_stack([missed, wrong & ~missed.any(1)]), np.column_stack([extra, wrong & ~extra.any(1)])
        counts = _pairs(*sides)
        counts += np.diag([*(true & chosen).sum(0), 0])
        note = (
            "The diagonal counts hits. Elsewhere a missed label is paired with each label wrongly chosen for its row."
        )
        confusion = _matrix("Confusion matrix", (*names, NOTHING), counts, note)
    return Breakdown(
        kind=scored.task.kind,
        targets=scored.table("label", true, labels.per_label(labels.counts(true, chosen).sum(0))),
        confusions=(confusion,),
        errors=scored.errors(size, true, chosen),
        confused=scored.confused(confusion, sides, size, true, chosen),
    )


def _distributions(scored: _TaskScores) -> Breakdown:
    gold = scored.gold
    values = scored.scores.values
    names = scored.task.targets
    # Where labels tie for the top, the model's choice among them counts as the truth, as it does for accuracy.
    top = np.eye(len(names), dtype=bool)[((gold == gold.max(1, keepdims=True)) * (1 + scored.scores.chosen)).argmax(1)]
    figures = {"true share": gold.mean(0), "predicted share": values.mean(0), **_agreement(scored)}
    sides = top, scored.scores.chosen
    confusion = _matrix("Confusion of the strongest label", names, _pairs(*sides))
    size = np.abs(gold - values).sum(1)
    return Breakdown(
        kind="distribution",
        targets=scored.table("label", gold > 0, figures),
        confusions=(confusion,),
        errors=scored.errors(size, _leading(gold), _leading(values)),
        confused=scored.confused(confusion, sides, size, _leading(gold), _leading(values)),
    )


def _scores(scored: _TaskScores) -> Breakdown:
    gold = scored.gold
    values = scored.scores.values
    task = scored.task
    known = ~np.isnan(gold)
    columns = {name: np.arange(len(task.targets)) == i for i, name in enumerate(task.targets)}
    masks = {"intensity": known} if task.per_class else {name: known & own for name, own in columns.items()}
    size = np.where(known, np.abs(gold - values), 0) / np.maximum(np.ptp(task.ranges, axis=1), 1e-9)
    return Breakdown(
        kind="regression",
        targets=scored.table("score", known, _agreement(scored)),
        confusions=tuple(_binned(name, gold[mask], values[mask]) for name, mask in masks.items() if mask.any()),
        errors=scored.errors(size.max(1), known, known),
    )


def _agreement(scored: _TaskScores) -> dict[str, np.ndarray]:
    names = scored.task.targets
    found = regression.correlations(names, scored.gold, scored.scores.values).metrics()
    return {metric: np.array([found[f"{metric}_{name}"] for name in names]) for metric in ("mae", "pearson")}


def _leading(shares: np.ndarray) -> np.ndarray:
    """Return the labels that have at least a third of the strongest one's share."""
    return shares >= shares.max(1, keepdims=True) / 3


def _binned(name: str, gold: np.ndarray, values: np.ndarray) -> ReportTable:
    edges = np.histogram_bin_edges(gold, BINS)
    counts, *_ = np.histogram2d(gold, values.astype(float).clip(edges[0], edges[-1]), [edges, edges])
    digits = max(0, 1 - int(np.floor(np.log10(edges[1] - edges[0]))))
    middles = tuple(f"{middle:z.{digits}f}" for middle in (edges[:-1] + edges[1:]) / 2)
    return _matrix(f"True and predicted {name}", middles, counts, "Bands of equal width, named by their middles.")


def _pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Count, for each pair of columns, the rows that both masks mark."""
    return first.T.astype(float) @ second.astype(float)


def _matrix(title: str, names: tuple[str, ...], counts: np.ndarray, note: str = "") -> ReportTable:
    rows = [[name, *row] for name, row in zip(names, counts.astype(int).tolist(), strict=True)]
    return ReportTable(title=title, columns=["true ╲ predicted", *names], rows=rows, show="heatmap", note=note)
