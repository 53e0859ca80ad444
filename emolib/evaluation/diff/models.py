"""Two versions of an experiment's headline variant, on the test rows that both have."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from emolib.base.settings import Settings
from emolib.corpus import Corpus, Task, Tasks
from emolib.evaluation import bootstrap
from emolib.evaluation.diff.data import Shift
from emolib.evaluation.diff.matching import Matching, aligned
from emolib.evaluation.diff.paired import Runs, gaps, mean_metrics
from emolib.evaluation.summary import rounded
from emolib.metrics import Scores, labels, tallies
from emolib.training.predictions import Predictions


class IncomparableError(Exception):
    """Says why two versions cannot be paired."""


class Paired(Shift):
    """One metric on the shared rows. Both models are scored on the new answers, so `change` is the model's doing."""

    low: float | None
    high: float | None
    p: float | None
    answers_change: float | None
    """What the new answers alone do to the old model's score."""
    change_on_old_answers: float | None


class Turn(Settings):
    id: str
    text: str
    answer: list[str]
    old: list[str]
    new: list[str]


class ModelDiff(Settings):
    rows: int
    documents: int | None
    """What was resampled, where that was not rows."""
    changed_answers: int
    covers_seeds: bool
    metrics: dict[str, Paired]
    labels: dict[str, Shift] = {}
    """Each label's F1, those that moved most first."""
    turned: dict[str, int] = {}
    """How many rows turned `right` and `wrong`, under the first seed."""
    examples: dict[str, list[Turn]] = {}


@dataclass(frozen=True)
class Side:
    """One version's test rows, with each seed's answers. Folds are pooled."""

    corpus: Corpus
    rows: np.ndarray
    seeds: list[Scores]

    @classmethod
    def of(cls, corpus: Corpus, predictions: Predictions) -> Self:
        """From one variant's predictions, which list the same rows in the same order for every seed."""
        runs = [Predictions(table) for _, table in predictions.table.groupby("seed", sort=False)]
        return cls(corpus, runs[0].rows_in(corpus.rows["id"]), [run.scores for run in runs])

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Where those rows of the corpus stand among the test rows, or -1."""
        places = np.full(len(self.corpus), -1)
        places[self.rows] = np.arange(len(self.rows))
        return places[rows]

    def only(self, rows: np.ndarray) -> Self:
        return type(self)(self.corpus, rows, [scores[self.places(rows)] for scores in self.seeds])

    def gold(self, targets: list[str]) -> np.ndarray:
        return aligned(self.corpus.targets[self.rows], self.corpus.tasks.targets, targets)

    def scores(self, targets: list[str]) -> list[Scores]:
        have = self.corpus.tasks.targets
        return [Scores(aligned(s.values, have, targets), aligned(s.chosen, have, targets)) for s in self.seeds]


def compare_models(old: Side, new: Side, matching: Matching, resamples: int, examples: int) -> ModelDiff:
    shared = matching.same_question(old.corpus, new.corpus)
    shared &= (old.places(matching.old) >= 0) & (new.places(matching.new) >= 0)
    if not shared.any():
        raise IncomparableError("the versions share no test rows")
    old, new = old.only(matching.old[shared]), new.only(matching.new[shared])
    units = bootstrap.units(new.corpus.rows.iloc[new.rows])
    relabelled = matching.relabelled[shared].sum()

    runs = _scored(old, new, answers=new)
    before, after = map(mean_metrics, runs)
    once_before, once_after = map(mean_metrics, _scored(old, new, answers=old)) if relabelled else (before, after)
    metrics = {
        name: Paired(
            **dict(Shift.of(before[name], after[name])),
            low=rounded(gap.low),
            high=rounded(gap.high),
            p=gap.p if np.isfinite(gap.p) else None,
            answers_change=Shift.of(once_before.get(name), before[name]).change,
            change_on_old_answers=Shift.of(once_before.get(name), once_after.get(name)).change,
        )
        for name, gap in gaps(*runs, units, resamples).items()
    }
    found = ModelDiff(
        rows=len(units),
        documents=units.max() + 1 if units.max() + 1 < len(units) else None,
        changed_answers=relabelled,
        covers_seeds=min(len(old.seeds), len(new.seeds)) > 1,
        metrics=metrics,
    )
    return found.model_copy(update=_by_label(old, new, examples)) if new.corpus.tasks.labels else found


def _scored(old: Side, new: Side, answers: Side) -> tuple[Runs, Runs]:
    tasks = Tasks(_common(old, new, answers))
    gold = answers.gold(tasks.targets)
    before, after = ([tallies(tasks, gold, scores) for scores in side.scores(tasks.targets)] for side in (old, new))
    return before, after


def _common(old: Side, new: Side, answers: Side) -> Iterator[Task]:
    """The tasks, over the targets that both models know and any other class that a shared row belongs to.

    A class that no shared row has would count as an F1 of 0 against the only model that can predict it.
    """
    if [task.kind for task in old.corpus.tasks] != [task.kind for task in new.corpus.tasks]:
        raise IncomparableError("the kind of target changed")
    both = set(old.corpus.tasks.targets) & set(new.corpus.tasks.targets)
    for task in answers.corpus.tasks:
        needed = (answers.gold(list(task.targets)).sum(0) > 0) & (task.kind in ("single", "distribution"))
        kept = tuple(target for target, need in zip(task.targets, needed, strict=True) if need or target in both)
        if not both.intersection(kept) or (task.per_class and old.corpus.tasks.targets != new.corpus.tasks.targets):
            raise IncomparableError("the versions have different targets")
        yield task.model_copy(update={"targets": kept})


def _by_label(old: Side, new: Side, examples: int) -> dict[str, object]:
    task = Tasks(_common(old, new, new)).labels
    assert task
    names, gold = list(task.targets), new.gold(list(task.targets))
    true = gold == gold.max(1, keepdims=True) if task.kind == "distribution" else gold > 0
    chosen = [[scores.chosen for scores in side.scores(names)] for side in (old, new)]
    f1 = [np.mean([labels.per_label(labels.counts(true, run).sum(0))["f1"] for run in runs], 0) for runs in chosen]
    was, now = ((runs[0] == true).all(1) if task.kind == "multi" else (runs[0] & true).any(1) for runs in chosen)
    turned = {"right": np.flatnonzero(now & ~was), "wrong": np.flatnonzero(was & ~now)}
    swing = np.abs(new.scores(names)[0].values - old.scores(names)[0].values).sum(1)

    def turn(row: int) -> Turn:
        key, text = new.corpus.rows[["id", "text"]].iloc[new.rows[row]]
        said = (np.array(side.corpus.tasks.targets)[side.seeds[0].chosen[row]].tolist() for side in (old, new))
        return Turn(id=key, text=text, answer=np.array(names)[true[row]].tolist(), old=next(said), new=next(said))

    return {
        "labels": {names[i]: Shift.of(f1[0][i], f1[1][i]) for i in np.argsort(-abs(f1[1] - f1[0]), kind="stable")},
        "turned": {way: len(rows) for way, rows in turned.items()},
        "examples": {
            way: [turn(row) for row in rows[np.argsort(-swing[rows], kind="stable")[:examples]]]
            for way, rows in turned.items()
        },
    }
