"""Running a method over an experiment's folds and seeds, side by side, keeping what is finished across a kill."""

import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, delete, write_text
from emolib.base.parallel import cores, spread
from emolib.base.progress import say, track
from emolib.base.report_table import ReportTable
from emolib.base.settings import Settings
from emolib.corpus import Corpus, Fold
from emolib.metrics import Scores, default_metric, measure
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens
from emolib.training.card import ModelCard, seal
from emolib.training.decision import Decision, neutral_alone
from emolib.training.job import Inputs, Job, Outcome
from emolib.training.params import Experiment, NeuralExperiment
from emolib.training.predictions import Predictions
from emolib.training.record import Provenance, RunRecord

NOTES = "notes.json"


class _Notes(Settings):
    """What a finished job leaves beside its predictions."""

    validation: dict[str, float | None]
    curves: dict[str, dict[str, list[float | None]]]
    exhibits: tuple[ReportTable, ...]
    seconds: float


@dataclass(frozen=True)
class Runner:
    name: str
    params: Experiment
    train: Callable[[Job], Iterator[Outcome]]
    inputs: Inputs
    state: Path
    """A folder that belongs to these inputs and this code."""

    def run(self, provenance: Provenance, model: Path) -> tuple[Predictions, RunRecord]:
        """Train, and copy the first job's saved model into the folder `model`."""
        corpus = Corpus.read(self.inputs.tokens)
        metric, device = self._metric(corpus), self._device()
        jobs = [(seed, fold) for seed in self.params.seeds for fold in islice(corpus.folds(), self.params.max_folds)]
        pending = [job for job in jobs if not self._done(*job).exists()]
        if len(pending) < len(jobs):
            say(f"{self.name}: resuming, with {len(jobs) - len(pending)} of {len(jobs)} runs finished.")
        workers = (
            min(cores(), len(jobs)) if device == "cpu" else 1
        )  # by all jobs, so a resumed run has the same threads
        for _ in track(spread(self._work, pending, workers), self.name, len(pending)):
            pass

        folders = [self._done(*job) for job in jobs]
        notes = [_Notes.model_validate_json((folder / NOTES).read_bytes()) for folder in folders]
        predictions = Predictions.join([Predictions.read(folder) for folder in folders])
        shutil.copytree(folders[0] / "model", model, dirs_exist_ok=True)
        variants = predictions.variants
        record = RunRecord(
            **dict(provenance),
            experiment=self.name,
            method=self.params.method,
            corpus=self.params.corpus,
            headline=self.params.headline,
            metric=metric,
            rivals={name: rival for name in variants if (rival := self.params.rival(name)) in variants},
            runs=len(jobs),
            device=device,
            cores=cores(),
            seconds=round(sum(note.seconds for note in notes) / workers, 1),
            validation={v: _plain(np.array([n.validation.get(v) for n in notes], float).mean()) for v in variants},
            curves=notes[0].curves,
            exhibits=notes[0].exhibits,
            notice=corpus.meta.notice,
        )
        return predictions, record

    def _done(self, seed: int, fold: Fold) -> Path:
        return self.state / f"seed{seed}-fold{fold.number}"

    def _device(self) -> str:
        if not isinstance(self.params, NeuralExperiment):
            return "cpu"
        from emolib.pretrained.device import describe, resolve

        return describe(resolve(self.params.training.device))

    def _metric(self, corpus: Corpus) -> str:
        """The headline metric, once it is sure that the method and the metric suit the corpus."""
        params, tasks = self.params, corpus.tasks
        if unfit := [task.kind for task in tasks if task.kind not in params.kinds]:
            kinds = " or ".join(params.kinds)
            raise EmolibError(
                f"{self.name}: {params.method} learns {kinds} targets, but {params.corpus} is {unfit[0]}."
            )
        sample = corpus.targets[:2]
        known = measure(tasks, sample, Decision()(tasks, np.ones(sample.shape)))
        if (metric := params.metric or default_metric(tasks)) not in known:
            raise EmolibError(f"{self.name}: {params.corpus} has no metric {metric!r}. It has {', '.join(known)}.")
        return metric

    def _work(self, which: tuple[int, Fold]) -> None:
        started, (seed, fold) = time.monotonic(), which
        corpus = Corpus.read(self.inputs.tokens).without_answers(fold.test)
        scratch = self._done(seed, fold).with_suffix(".checkpoints")
        scratch.mkdir(parents=True, exist_ok=True)
        with atomic_folder(self._done(seed, fold)) as folder:
            model = folder / "model" if (seed, fold.number) == (self.params.seeds[0], 0) else None
            if model:
                model.mkdir()
            job_seed = int(np.random.SeedSequence([seed, fold.number]).generate_state(1)[0] >> 1)
            tokens, metric = Tokens.read(self.inputs.tokens), self._metric(corpus)
            job = Job(self.params, corpus, tokens, self.inputs, fold, job_seed, metric, scratch, model)
            outcomes, parts, validation = [], [], {}
            for outcome in self.train(job):
                scores, value = self._decide(job, outcome)
                say(f"{self.name} fold {fold.number} seed {seed} {outcome.variant}: validation {metric} {value:.4f}")
                ids = corpus.rows["id"].iloc[fold.test]
                parts.append(Predictions.of(outcome.variant, seed, fold.number, ids, corpus.tasks.targets, scores))
                validation[outcome.variant] = _plain(value)
                outcomes.append(outcome)
            if model and self.params.headline not in validation:
                problem = f"its headline {self.params.headline!r} is not among its variants, {', '.join(validation)}"
                raise EmolibError(f"{self.name}: {problem}.")
            if model:
                seal(model)
            Predictions.join(parts).write(folder)
            notes = _Notes(
                validation=validation,
                curves={
                    o.variant: {k: list(map(_plain, v)) for k, v in o.curves.items()} for o in outcomes if o.curves
                },
                exhibits=tuple(table for outcome in outcomes for table in outcome.exhibits),
                seconds=time.monotonic() - started,
            )
            write_text(folder / NOTES, notes.model_dump_json())
        delete(scratch)

    def _decide(self, job: Job, outcome: Outcome) -> tuple[Scores, float]:
        """The test rows' scores and labels, and the validation rows' metric. Writes the card of a saved variant."""
        tasks, cut = job.corpus.tasks, len(job.fold.validation)
        values, gold = outcome.values.astype(np.float32), job.corpus.targets[job.fold.validation]
        if not np.isfinite(values).all():
            raise EmolibError(f"{self.name}: {outcome.variant} gave scores that are not numbers.")
        decision = Decision.fit(tasks, gold, values[:cut], job.metric)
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
                language=job.corpus.meta.language,
                tokenizer=Tokenizer.read(self.inputs.tokens),
                decision=decision,
                notice=job.corpus.meta.notice,
                hashtags=job.corpus.meta.hashtags,
                label_hashtags=job.corpus.meta.label_hashtags,
                columns=job.corpus.meta.columns,
            ).write(folder)
        return scores[cut:], measure(tasks, gold, scores[:cut])[job.metric]


def _plain(value: float) -> float | None:
    return round(float(value), 4) if np.isfinite(value) else None
