"""Running a method over an experiment's folds and seeds, side by side, keeping what is finished across a kill."""

from __future__ import annotations

import shutil
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from emolib.base.files import atomic_folder, delete
from emolib.base.parallel import cores, spread
from emolib.base.progress import say, track
from emolib.corpus import Fold
from emolib.metrics import direction, measure
from emolib.text.dealing import groups, uniform
from emolib.training.predictions import Predictions
from emolib.training.record import CurvePoint, Provenance, RunRecord
from emolib.training.run import Finished, Fitter, Run, rounded

MODEL = "model"
LEAST_CURVE_ROWS = 8


@dataclass(frozen=True)
class Runner(Fitter):
    """A runner fits all the runs of one experiment, on values in memory."""

    state: Path | None = None
    """With this folder, which must belong to these inputs and this code, a killed run resumes."""

    def run(self, model: Path | None = None, provenance: Provenance | None = None) -> tuple[Predictions, RunRecord]:
        """Train every fold and seed, and return the test rows' predictions with the run record.

        `model` is a folder to save a model into: the final fit's where the corpus has one, and else the first fold's.
        `provenance` begins the record.
        """
        params = self.params
        corpus = self.inputs.corpus
        metric = self.metric  # which refuses an unsuitable corpus before any worker starts
        device = params.device_for(corpus.meta.language)
        folds = list(islice(corpus.folds(), params.max_folds))
        runs = [Run(seed, self._as_used(fold)) for seed in params.seeds for fold in folds]
        runs[0] = replace(runs[0], saves=not corpus.meta.refit)
        workers = min(cores(), len(runs))
        if device != "cpu" or (params.quick and corpus.meta.refit):  # a worker takes longer to start than such a fit
            workers = 1
        finished = self._finish(runs, workers, model, self.name)
        predictions = Predictions.join([each.predictions for each in finished])
        notes = [each.notes for each in finished]

        saved = notes[0]
        seconds = sum(note.seconds for note in notes) / workers
        if corpus.meta.refit and model:
            final = Run(params.seeds[0], self._as_used(corpus.final_fold()), saves=True, folds=finished[: len(folds)])
            saved = self._finish([final], 1, model, f"{self.name}, on all rows")[0].notes
            seconds += saved.seconds
        validation = {name: _mean_validation(finished, name) for name in predictions.variants}
        record = RunRecord(
            **dict(provenance or Provenance.of(self.name, params)),
            experiment=self.name,
            method=params.method,
            corpus=params.corpus,
            headline=params.headline,
            metric=metric,
            rivals=self._rivals(validation),
            runs=len(runs),
            device=device,
            cores=cores(),
            seconds=round(seconds, 1),
            validation=validation,
            curves=notes[0].curves,
            learning_curve=self._learning_curve(folds, finished[: len(folds)]),
            exhibits=saved.exhibits,
            notice=corpus.meta.notice,
        )
        return predictions, record

    def _rivals(self, validation: dict[str, float | None]) -> dict[str, str]:
        """Give each variant the rival that is best on validation, among those of its rivals that were trained."""

        def merit(variant: str) -> float:
            score = validation[variant]
            return -np.inf if score is None else direction(self.metric) * score

        trained = {name: [rival for rival in self.params.rivals(name) if rival in validation] for name in validation}
        return {name: max(rivals, key=merit) for name, rivals in trained.items() if rivals}

    def _as_used(self, fold: Fold) -> Fold:
        """Give a method as many rows to train on as it can use without fooling its own validation."""
        if not self.inputs.corpus.meta.refit:
            return fold
        if self.params.quick:
            rows = np.union1d(fold.train, fold.validation)
            return replace(fold, train=rows, validation=rows)
        if self.params.refits:
            return fold
        return replace(fold, train=np.setdiff1d(fold.train, fold.validation))

    def _finish(self, runs: list[Run], workers: int, model: Path | None, description: str) -> list[Finished]:
        """Train the runs that `state` lacks. `workers` goes by all runs, so a resumed one has the same threads."""
        if not self.state:
            return list(track(spread(partial(self.fit, model=model), runs, workers), description, len(runs)))
        folders = [self.state / f"seed{run.seed}-fold{run.fold.number}" for run in runs]
        pending = [(run, folder) for run, folder in zip(runs, folders, strict=True) if not folder.exists()]
        if len(pending) < len(runs):
            say(f"{description}: resuming, with {len(runs) - len(pending)} of {len(runs)} runs finished.")
        list(track(spread(partial(_train_into, self), pending, workers), description, len(pending)))
        if model and runs[0].saves:
            shutil.copytree(folders[0] / MODEL, model, dirs_exist_ok=True)
        return [Finished.read(folder) for folder in folders]

    def _learning_curve(self, folds: list[Fold], whole: list[Finished]) -> tuple[CurvePoint, ...]:
        """Score the same test rows after training on shares of the rows. The last point is the experiment's own."""
        if not self.params.learning_curve:
            return ()
        draws = uniform(groups(self.inputs.corpus.rows), "learning curve")
        points = []
        for share in sorted(self.params.learning_curve):
            runs = [Run(self.params.seeds[0], _thinned(self._as_used(fold), draws, share)) for fold in folds]
            if min(len(run.fold.train) for run in runs) >= LEAST_CURVE_ROWS:
                finished = [self.fit(run) for run in track(runs, f"{self.name}, on {share:.0%} of the rows")]
                points.append(self._point(share, finished))
        return (*points, self._point(1.0, whole))

    def _point(self, share: float, finished: list[Finished]) -> CurvePoint:
        corpus = self.inputs.corpus
        pooled = Predictions.join([each.predictions for each in finished]).variant(self.params.headline)
        gold = corpus.targets[pooled.rows_in(corpus.rows["id"])]
        return CurvePoint(share=share, score=rounded(measure(corpus.tasks, gold, pooled.scores)[self.metric]))


def _train_into(fitter: Fitter, pending: tuple[Run, Path]) -> None:
    run, finished = pending
    checkpoints = finished.with_suffix(".checkpoints")
    checkpoints.mkdir(parents=True, exist_ok=True)
    with atomic_folder(finished) as folder:
        fitter.fit(run, folder / MODEL, checkpoints).write(folder)
        meta = fitter.inputs.corpus.meta
        if meta.folds and not run.folds and not (meta.refit and fitter.params.quick):
            say(f"{fitter.name}: finished fold {run.fold.number + 1} of {meta.folds}.")
    delete(checkpoints)


def _thinned(fold: Fold, draws: np.ndarray, share: float) -> Fold:
    """Keep that share of a fold's training rows. Copies and documents stay or go together."""
    own = draws[fold.train]
    train = fold.train[own <= np.quantile(own, share)]
    return replace(fold, train=train, validation=train if fold.nested else fold.validation)


def _mean_validation(finished: list[Finished], variant: str) -> float | None:
    return rounded(np.array([each.notes.validation.get(variant) for each in finished], float).mean())
