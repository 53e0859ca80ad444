"""One run of an experiment: a method trained with one seed on one fold, and what it leaves."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from emolib.base.device import using
from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpus import Fold
from emolib.metrics import Scores, default_metric, measure
from emolib.training.card import ModelCard, seal
from emolib.training.decision import Decision, neutral_alone
from emolib.training.job import Inputs, Job, Outcome
from emolib.training.params import Experiment
from emolib.training.predictions import Predictions
from emolib.training.tuning import Choices, Tuning

NOTES = "notes.json"


class Notes(Settings):
    """A finished run leaves these beside its predictions."""

    validation: dict[str, float | None]
    curves: dict[str, dict[str, list[float | None]]]
    exhibits: tuple[ReportTable, ...]
    choices: Choices
    seconds: float


@dataclass(frozen=True)
class Finished:
    predictions: Predictions
    notes: Notes

    def write(self, folder: Path) -> None:
        self.predictions.write(folder)
        write_text(folder / NOTES, self.notes.model_dump_json())

    @classmethod
    def read(cls, folder: Path) -> Finished:
        return cls(Predictions.read(folder), Notes.model_validate_json((folder / NOTES).read_bytes()))


@dataclass(frozen=True)
class Run:
    seed: int
    fold: Fold
    saves: bool = False
    """Whether its model is the experiment's saved one."""
    folds: Sequence[Finished] = ()
    """The final fit has no rows to spare, and takes its settings and thresholds from these runs."""


@dataclass(frozen=True)
class Fitter:
    """It gives a run to the method as a job, and turns the outcomes into predictions and model cards."""

    name: str
    params: Experiment
    train: Callable[[Job], Iterator[Outcome]]
    inputs: Inputs
    cache: Path | None = field(default=None, kw_only=True)
    """With this folder, a frozen encoder's vectors are kept from run to run."""
    memo: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def metric(self) -> str:
        """The headline metric. Asking for it refuses a method or a metric that does not suit the corpus."""
        params = self.params
        tasks = self.inputs.corpus.tasks
        if unfit := [task.kind for task in tasks if task.kind not in params.kinds]:
            kinds = " or ".join(params.kinds)
            raise EmolibError(
                f"{self.name}: {params.method} learns {kinds} targets, but {params.corpus} is {unfit[0]}."
            )
        sample = self.inputs.corpus.targets[:2]
        known = measure(tasks, sample, Decision()(tasks, np.ones(sample.shape)))
        metric = params.metric or default_metric(tasks)
        if metric not in known:
            raise EmolibError(f"{self.name}: {params.corpus} has no metric {metric!r}. It has {', '.join(known)}.")
        return metric

    def fit(self, run: Run, model: Path | None = None, checkpoints: Path | None = None) -> Finished:
        started = time.monotonic()
        fold = run.fold
        job = Job(
            params=self.params,
            inputs=self.inputs.without_labels(fold.test),
            fold=fold,
            seed=int(np.random.SeedSequence([run.seed, fold.number]).generate_state(1)[0] >> 1),
            metric=self.metric,
            model=model if run.saves else None,
            state=checkpoints,
            cache=self.cache,
            tuned=Tuning([each.notes.choices for each in run.folds]),
            memo=self.memo,
        )
        if job.model:
            job.model.mkdir(parents=True, exist_ok=True)
        tasks = job.corpus.tasks
        ids = job.corpus.rows["id"].iloc[fold.test]
        gold = job.corpus.targets[fold.validation]
        parts = []
        validation = {}
        curves = {}
        tables: list[ReportTable] = []
        for outcome in self._outcomes(job):
            variant = outcome.variant
            scores = self._decide(run, job, outcome)
            parts.append(Predictions.of(variant, run.seed, fold.number, ids, tasks.targets, scores[len(gold) :]))
            validation[variant] = rounded(measure(tasks, gold, scores[: len(gold)])[self.metric])
            if outcome.curves:
                curves[variant] = {name: list(map(rounded, values)) for name, values in outcome.curves.items()}
            tables += outcome.exhibits
        if self.params.headline not in validation:
            problem = f"its headline {self.params.headline!r} is not among its variants, {', '.join(validation)}"
            raise EmolibError(f"{self.name}: {problem}.")
        if job.model:
            seal(job.model)
        notes = Notes(
            validation=validation,
            curves=curves,
            exhibits=tuple(tables),
            choices=job.tuned.found,
            seconds=time.monotonic() - started,
        )
        return Finished(Predictions.join(parts), notes)

    def _outcomes(self, job: Job) -> list[Outcome]:
        """Train with every network on the experiment's device, those that score held-out rows included."""
        with using(self.params.device):
            return list(self.train(job))

    def _decide(self, run: Run, job: Job, outcome: Outcome) -> Scores:
        """Return the held-out rows' scores and labels. A saved variant gets its card."""
        tasks = job.corpus.tasks
        values = outcome.values.astype(np.float32)
        if not np.isfinite(values).all():
            raise EmolibError(f"{self.name}: {outcome.variant} gave scores that are not numbers.")
        rows = job.fold.validation
        unseen = values[: len(rows)]
        if run.folds:
            pooled = Predictions.join([each.predictions for each in run.folds]).variant(outcome.variant)
            if len(pooled.table):
                rows = pooled.rows_in(job.corpus.rows["id"])
                unseen = pooled.scores.values
        decision = Decision.fit(tasks, job.corpus.targets[rows], unseen, self.metric)
        if folder := job.model_folder(outcome.variant):
            self._card(outcome.variant, decision).write(folder)
        if outcome.chosen is None:
            return decision(tasks, values)
        return neutral_alone(tasks, Scores(values, outcome.chosen.astype(bool)))

    def _card(self, variant: str, decision: Decision) -> ModelCard:
        meta = self.inputs.corpus.meta
        return ModelCard(
            experiment=self.name,
            method=self.params.method,
            variant=variant,
            tasks=meta.tasks,
            language=meta.language,
            tokenizer=self.inputs.tokenizer,
            decision=decision,
            notice=meta.notice,
            hashtags=meta.hashtags,
            label_hashtags=meta.label_hashtags,
            columns=meta.columns,
        )


def rounded(value: float) -> float | None:
    return round(float(value), 4) if np.isfinite(value) else None
