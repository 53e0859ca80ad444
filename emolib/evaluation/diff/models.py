"""Two versions of an experiment's headline variant, on the test rows that both have."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from pydantic import computed_field

from emolib.base.settings import Settings
from emolib.corpus import Corpus, Task, Tasks
from emolib.evaluation import bootstrap
from emolib.evaluation.diff import leakage
from emolib.evaluation.diff.data import Shift
from emolib.evaluation.diff.matching import Matching, aligned
from emolib.evaluation.paired import Runs, gaps, mean_metrics
from emolib.evaluation.summary import rounded
from emolib.metrics import Scores, labels, tallies
from emolib.training.predictions import Predictions


class IncomparableError(Exception):
    """Says why two versions cannot be paired."""


class Paired(Shift):
    """One metric of two models on the same rows and answers, with the 95% interval of the change."""

    low: float | None
    high: float | None
    p: float | None


class FlippedRow(Settings):
    id: str
    text: str
    answer: list[str]
    old: list[str]
    new: list[str]


class ModelDiff(Settings):
    rows: int
    documents: int | None
    """What was resampled, where that was not rows."""
    covers_seeds: bool
    metrics: dict[str, Paired]
    """Both models are scored on the new answers, so a change is the model's doing."""
    changed_answers: int
    on_old_answers: dict[str, Shift]
    on_unchanged_answers: dict[str, Paired]
    """Both are empty unless answers changed."""
    labels: dict[str, Shift] = {}
    """Each label's F1, those that moved most first."""
    turned: dict[str, int] = {}
    """How many rows turned `right` and `wrong`, under the first seed."""
    examples: dict[str, list[FlippedRow]] = {}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def answers_change(self) -> dict[str, float | None]:
        """Return what the new answers alone do to each of the old model's scores."""
        common = [name for name in self.on_old_answers if name in self.metrics]
        return {name: Shift.of(self.on_old_answers[name].old, self.metrics[name].old).change for name in common}


@dataclass(frozen=True)
class ScoredRows:
    """One version's test rows, with each seed's scores. Folds are pooled."""

    corpus: Corpus
    rows: np.ndarray
    seeds: list[Scores]

    @classmethod
    def of(cls, corpus: Corpus, predictions: Predictions) -> Self:
        """Read one variant's predictions, which list the same rows in the same order for every seed."""
        runs = [Predictions(table) for _, table in predictions.table.groupby("seed", sort=False)]
        if not runs:
            raise IncomparableError("its predictions lack the headline variant")
        return cls(corpus, runs[0].rows_in(corpus.rows["id"]), [run.scores for run in runs])

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Return where those rows of the corpus stand among the test rows, or -1."""
        places = np.full(len(self.corpus), -1)
        places[self.rows] = np.arange(len(self.rows))
        return places[rows]

    def only(self, rows: np.ndarray) -> Self:
        return type(self)(self.corpus, rows, [scores[self.places(rows)] for scores in self.seeds])

    def units(self) -> np.ndarray:
        return bootstrap.units(self.corpus.rows.filter(["document"]).iloc[self.rows])

    def gold(self, targets: list[str]) -> np.ndarray:
        return aligned(self.corpus.targets[self.rows], self.corpus.tasks.targets, targets)

    def scores(self, targets: list[str]) -> list[Scores]:
        have = self.corpus.tasks.targets
        return [Scores(aligned(s.values, have, targets), aligned(s.chosen, have, targets)) for s in self.seeds]


def compare_models(
    old: ScoredRows, new: ScoredRows, matching: Matching, resamples: int, examples: int
) -> ModelDiff | None:
    """Compare the two, or return None if they share no test row that neither model has trained on."""
    if [task.kind for task in old.corpus.tasks] != [task.kind for task in new.corpus.tasks]:
        raise IncomparableError("the kind of target changed")
    shared = matching.same_question(old.corpus, new.corpus)
    shared &= (old.places(matching.old) >= 0) & (new.places(matching.new) >= 0)
    shared &= ~leakage.leaked(old.corpus, matching.old_copies)[matching.old]
    shared &= ~leakage.leaked(new.corpus, matching.new_copies)[matching.new]
    if not shared.any():
        return None

    def on(pairs: np.ndarray) -> tuple[ScoredRows, ScoredRows]:
        return old.only(matching.old[pairs]), new.only(matching.new[pairs])

    def on_new_gold(pairs: np.ndarray) -> dict[str, Paired]:
        before, after = on(pairs)
        return paired_metrics(before, after, after, resamples)

    sides = on(shared)
    kept = shared & ~matching.relabelled
    rows = shared.sum()
    units = sides[1].units().max() + 1
    changed = (shared & matching.relabelled).sum()
    return ModelDiff(
        rows=rows,
        documents=units if units < rows else None,
        covers_seeds=min(len(old.seeds), len(new.seeds)) > 1,
        metrics=on_new_gold(shared),
        changed_answers=changed,
        on_old_answers=_on_old_gold(*sides) if changed else {},
        on_unchanged_answers=on_new_gold(kept) if changed and kept.any() else {},
        **(_by_label(*sides, examples) if new.corpus.tasks.labels else {}),
    )


def label_f1(side: ScoredRows) -> dict[str, float]:
    """Return each label's F1 on a version's own test rows and answers, as a mean over seeds."""
    task = side.corpus.tasks.labels
    if task is None:
        return {}
    f1 = _f1(_true(task, side), [scores.chosen for scores in side.scores(list(task.targets))])
    return dict(zip(task.targets, f1.round(6).tolist(), strict=True))


def paired_metrics(old: ScoredRows, new: ScoredRows, gold_from: ScoredRows, resamples: int) -> dict[str, Paired]:
    """Return every metric of two models that scored the same rows, with the answers of one of the two versions."""
    runs = _scored(old, new, gold_from)
    before, after = map(mean_metrics, runs)
    return {
        name: Paired(
            **dict(Shift.of(before[name], after[name])),
            low=rounded(gap.low),
            high=rounded(gap.high),
            p=gap.p if np.isfinite(gap.p) else None,
        )
        for name, gap in gaps(*runs, gold_from.units(), resamples).items()
    }


def _on_old_gold(old: ScoredRows, new: ScoredRows) -> dict[str, Shift]:
    before, after = map(mean_metrics, _scored(old, new, gold_from=old))
    return {name: Shift.of(before[name], after[name]) for name in before}


def _scored(old: ScoredRows, new: ScoredRows, gold_from: ScoredRows) -> tuple[Runs, Runs]:
    tasks = Tasks(_common(old, new, gold_from))
    gold = gold_from.gold(tasks.targets)
    before, after = ([tallies(tasks, gold, scores) for scores in side.scores(tasks.targets)] for side in (old, new))
    return before, after


def _common(old: ScoredRows, new: ScoredRows, gold_from: ScoredRows) -> Iterator[Task]:
    """Return the tasks, over the targets that both models know and any other class that a shared row belongs to.

    A class that no shared row has would count as an F1 of 0 against the only model that can predict it.
    """
    both = set(old.corpus.tasks.targets) & set(new.corpus.tasks.targets)
    for task in gold_from.corpus.tasks:
        needed = (gold_from.gold(list(task.targets)).sum(0) > 0) & (task.kind in ("single", "distribution"))
        kept = tuple(target for target, need in zip(task.targets, needed, strict=True) if need or target in both)
        if not both.intersection(kept) or (task.per_class and old.corpus.tasks.targets != new.corpus.tasks.targets):
            raise IncomparableError("the versions have different targets")
        yield task.model_copy(update={"targets": kept})


def _true(task: Task, side: ScoredRows) -> np.ndarray:
    gold = side.gold(list(task.targets))
    return gold == gold.max(1, keepdims=True) if task.kind == "distribution" else gold > 0


def _f1(true: np.ndarray, runs: list[np.ndarray]) -> np.ndarray:
    return np.mean([labels.per_label(labels.counts(true, run).sum(0))["f1"] for run in runs], 0)


def _by_label(old: ScoredRows, new: ScoredRows, examples: int) -> dict[str, Any]:
    task = Tasks(_common(old, new, new)).labels
    assert task
    names = list(task.targets)
    true = _true(task, new)
    chosen = [[scores.chosen for scores in side.scores(names)] for side in (old, new)]
    f1 = [_f1(true, runs) for runs in chosen]
    was, now = ((runs[0] == true).all(1) if task.kind == "multi" else (runs[0] & true).any(1) for runs in chosen)
    turned = {"right": np.flatnonzero(now & ~was), "wrong": np.flatnonzero(was & ~now)}
    swing = np.abs(new.scores(names)[0].values - old.scores(names)[0].values).sum(1)

    def flipped(row: int) -> FlippedRow:
        key, text = new.corpus.rows[["id", "text"]].iloc[new.rows[row]]
        was, now = (np.array(side.corpus.tasks.targets)[side.seeds[0].chosen[row]].tolist() for side in (old, new))
        return FlippedRow(id=key, text=text, answer=np.array(names)[true[row]].tolist(), old=was, new=now)

    return {
        "labels": {names[i]: Shift.of(f1[0][i], f1[1][i]) for i in np.argsort(-abs(f1[1] - f1[0]), kind="stable")},
        "turned": {way: len(rows) for way, rows in turned.items()},
        "examples": {
            way: [flipped(row) for row in rows[np.argsort(-swing[rows], kind="stable")[:examples]]]
            for way, rows in turned.items()
        },
    }
