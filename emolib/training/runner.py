"""Running a method over an experiment's folds and seeds, side by side, keeping what is finished across a kill."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, delete, write_text
from emolib.base.parallel import cores, spread
from emolib.base.progress import say, track
from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpus import Fold
from emolib.metrics import Scores, default_metric, measure
from emolib.training.card import ModelCard, seal
from emolib.training.decision import Decision, neutral_alone
from emolib.training.job import Inputs, Job, Outcome
from emolib.training.params import Experiment
from emolib.training.predictions import Predictions
from emolib.training.record import Provenance, RunRecord

NOTES = "notes.json"
MODEL = "model"


class _Notes(Settings):
    """A finished job leaves these beside its predictions."""

    validation: dict[str, float | None]
    curves: dict[str, dict[str, list[float | None]]]
    exhibits: tuple[ReportTable, ...]
    seconds: float


@dataclass(frozen=True)
class Runner:
    """A runner trains one experiment on values in memory."""

    name: str
    params: Experiment
    train: Callable[[Job], Iterator[Outcome]]
    inputs: Inputs
    state: Path | None = None
    """With this folder, which must belong to these inputs and this code, a killed run resumes."""
    cache: Path | None = None
    """With this folder, a frozen encoder's vectors are kept from run to run."""

    def run(self, model: Path | None = None, provenance: Provenance | None = None) -> tuple[Predictions, RunRecord]:
        """Train every fold and seed, and return the test rows' predictions with the run record.

        `model` is a folder to save the first job's model into. `provenance` begins the record.
        """
        params = self.params
        metric = self.metric
        device = params.device_name()
        folds = list(islice(self.inputs.corpus.folds(), params.max_folds))
        jobs = [(seed, fold) for seed in params.seeds for fold in folds]
        workers = min(cores(), len(jobs)) if device == "cpu" else 1
        if self.state:
            results = self._run_resumably(jobs, workers, self.state, model)
        else:
            results = list(track(spread(partial(self._train, model=model), jobs, workers), self.name, len(jobs)))

        predictions = Predictions.join([part for part, _ in results])
        notes = [note for _, note in results]
        variants = predictions.variants
        record = RunRecord(
            **dict(provenance or Provenance.of(self.name, params)),
            experiment=self.name,
            method=params.method,
            corpus=params.corpus,
            headline=params.headline,
            metric=metric,
            rivals={name: rival for name in variants if (rival := params.rival(name)) in variants},
            runs=len(jobs),
            device=device,
            cores=cores(),
            seconds=round(sum(note.seconds for note in notes) / workers, 1),
            validation={name: _mean_validation(notes, name) for name in variants},
            curves=notes[0].curves,
            exhibits=notes[0].exhibits,
            notice=self.inputs.corpus.meta.notice,
        )
        return predictions, record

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

    def _run_resumably(
        self, jobs: list[tuple[int, Fold]], workers: int, state: Path, model: Path | None
    ) -> list[tuple[Predictions, _Notes]]:
        """Train the jobs that `state` lacks. `workers` goes by all jobs, so a resumed run has the same threads."""
        folders = [state / f"seed{seed}-fold{fold.number}" for seed, fold in jobs]
        pending = [(job, folder) for job, folder in zip(jobs, folders, strict=True) if not folder.exists()]
        if len(pending) < len(jobs):
            say(f"{self.name}: resuming, with {len(jobs) - len(pending)} of {len(jobs)} runs finished.")
        list(track(spread(self._train_into, pending, workers), self.name, len(pending)))
        if model:
            shutil.copytree(folders[0] / MODEL, model, dirs_exist_ok=True)
        return [(Predictions.read(one), _Notes.model_validate_json((one / NOTES).read_bytes())) for one in folders]

    def _train_into(self, pending: tuple[tuple[int, Fold], Path]) -> None:
        which, finished = pending
        checkpoints = finished.with_suffix(".checkpoints")
        checkpoints.mkdir(parents=True, exist_ok=True)
        with atomic_folder(finished) as folder:
            predictions, notes = self._train(which, folder / MODEL, checkpoints)
            predictions.write(folder)
            write_text(folder / NOTES, notes.model_dump_json())
        delete(checkpoints)

    def _train(
        self, which: tuple[int, Fold], model: Path | None, checkpoints: Path | None = None
    ) -> tuple[Predictions, _Notes]:
        """Train one seed on one fold. Only the first job saves its model."""
        started = time.monotonic()
        seed, fold = which
        is_first = seed == self.params.seeds[0] and fold.number == 0
        job = Job(
            params=self.params,
            inputs=self.inputs.without_labels(fold.test),
            fold=fold,
            seed=int(np.random.SeedSequence([seed, fold.number]).generate_state(1)[0] >> 1),
            metric=self.metric,
            model=model if is_first else None,
            state=checkpoints,
            cache=self.cache,
        )
        if job.model:
            job.model.mkdir(parents=True, exist_ok=True)
        ids = job.corpus.rows["id"].iloc[fold.test]
        parts = []
        validation = {}
        curves = {}
        tables: list[ReportTable] = []
        for outcome in self.train(job):
            variant = outcome.variant
            scores, value = self._decide(job, outcome)
            say(f"{self.name} fold {fold.number} seed {seed} {variant}: validation {job.metric} {value:.4f}")
            parts.append(Predictions.of(variant, seed, fold.number, ids, job.corpus.tasks.targets, scores))
            validation[variant] = _rounded(value)
            if outcome.curves:
                curves[variant] = {name: list(map(_rounded, values)) for name, values in outcome.curves.items()}
            tables += outcome.exhibits
        if self.params.headline not in validation:
            problem = f"its headline {self.params.headline!r} is not among its variants, {', '.join(validation)}"
            raise EmolibError(f"{self.name}: {problem}.")
        if job.model:
            seal(job.model)
        notes = _Notes(validation=validation, curves=curves, exhibits=tuple(tables), seconds=time.monotonic() - started)
        return Predictions.join(parts), notes

    def _decide(self, job: Job, outcome: Outcome) -> tuple[Scores, float]:
        """Return the test rows' scores and labels, and the validation metric. A saved variant gets its card."""
        tasks = job.corpus.tasks
        meta = job.corpus.meta
        gold = job.corpus.targets[job.fold.validation]
        values = outcome.values.astype(np.float32)
        if not np.isfinite(values).all():
            raise EmolibError(f"{self.name}: {outcome.variant} gave scores that are not numbers.")
        decision = Decision.fit(tasks, gold, values[: len(gold)], job.metric)
        if outcome.chosen is None:
            scores = decision(tasks, values)
        else:
            scores = neutral_alone(tasks, Scores(values, outcome.chosen.astype(bool)))
        if folder := job.model_folder(outcome.variant):
            ModelCard(
                experiment=self.name,
                method=self.params.method,
                variant=outcome.variant,
                tasks=tasks,
                language=meta.language,
                tokenizer=self.inputs.tokenizer,
                decision=decision,
                notice=meta.notice,
                hashtags=meta.hashtags,
                label_hashtags=meta.label_hashtags,
                columns=meta.columns,
            ).write(folder)
        return scores[len(gold) :], measure(tasks, gold, scores[: len(gold)])[job.metric]


def _mean_validation(notes: list[_Notes], variant: str) -> float | None:
    return _rounded(np.array([note.validation.get(variant) for note in notes], float).mean())


def _rounded(value: float) -> float | None:
    return round(float(value), 4) if np.isfinite(value) else None
