"""From a trained network to its variants' scores and its saved model. What is saved is what scores the test rows."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emolib.base.progress import say
from emolib.base.report_table import ReportTable
from emolib.methods.encoder import export, model
from emolib.methods.encoder.fitting import Learner
from emolib.methods.encoder.mixing import Others, fit_mix
from emolib.methods.encoder.model import Design, Mix
from emolib.methods.encoder.objective import Objective
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.pieces import Pieces
from emolib.methods.encoder.runtime import Runtime
from emolib.methods.encoder.student import Convolution
from emolib.methods.encoder.views import CONTEXT, IMAGE, OWN, Views, context
from emolib.text.tokens import Tokens
from emolib.training.job import Job, Outcome

ABLATIONS = {"without_context": CONTEXT, "without_image": (IMAGE,)}
SAMPLE = (32, 32)
"""Rows and tokens of training text, from which the integers' ranges are taken."""


@dataclass(frozen=True)
class Finisher:
    job: Job[Params]
    objective: Objective
    pieces: Pieces
    tokens: Tokens
    others: Others

    def outcomes(self, name: str, learner: Learner) -> Iterator[Outcome]:
        job, folder = self.job, self.job.model_folder(name)
        exhibits: Sequence[ReportTable] = ()
        if folder:
            with TemporaryDirectory(dir=job.state) as scratch:
                margins, int8, exhibits = self._export(learner, folder, Path(scratch) / "float")
        else:
            margins = learner.margins(job.fold.held_out)
            int8 = False
        views = self._views(margins)
        mix, values = self._mixed(views)
        if folder:
            self._save(folder, mix, margins, int8)
        exhibits = (*exhibits, self._weights(name, mix))
        yield Outcome(name, values, curves=vars(learner.history), exhibits=exhibits)
        yield Outcome("alone" if name == "encoder" else f"{name}_alone", self._mixed({OWN: margins})[1])
        for variant, dropped in ABLATIONS.items():
            if name == "encoder" and dropped[0] in views:
                yield Outcome(variant, self._mixed({view: views[view] for view in views if view not in dropped})[1])

    def _views(self, margins: np.ndarray) -> Views:
        """Of as many held-out rows as there are margins: the validation rows, or all."""
        rows = self.job.corpus.rows.iloc[self.job.fold.held_out[: len(margins)]]
        views = {OWN: margins} | {name: view[: len(margins)] for name, view in self.others.views.items()}
        # Where a corpus's own split cuts through a document, its validation rows still see no test row.
        parts = np.split(np.arange(len(rows)), [len(self.job.fold.validation)])
        near = [context(margins[part] - self._centre(margins), rows.iloc[part]) for part in parts if len(part)]
        if any(view.any() for view in near[0].values()):
            views |= {name: np.concatenate([part[name] for part in near]) for name in CONTEXT}
        return views

    def _centre(self, margins: np.ndarray) -> np.ndarray:
        return margins[: len(self.job.fold.validation)].mean(0)

    def _mixed(self, views: Views) -> tuple[Mix, np.ndarray]:
        mix = fit_mix(views, self.objective.answers(self.job.corpus.targets[self.job.fold.validation]), self.objective)
        return mix, self.objective.values(mix(views))

    def _export(self, learner: Learner, folder: Path, floats: Path) -> tuple[np.ndarray, bool, Sequence[ReportTable]]:
        """Save the network. Returns its held-out margins, and whether it is in integers and why."""
        job, fold, most = self.job, self.job.fold, self.job.params.int8_cost
        if isinstance(learner.network.body, Convolution):  # too small to gain by integers
            learner.network.body.fold()
            most = None
        trained = None if most is None else learner.margins(fold.validation)
        drawn = np.random.default_rng(job.seed).permutation(fold.train)[: np.prod(SAMPLE)]
        sample = np.resize(self.tokens.take(drawn).ids, SAMPLE)[:, : self.pieces.limit]
        export.save_float(learner.network, np.ascontiguousarray(sample), floats)
        exhibits = []
        if trained is not None and most is not None:
            export.save_int8(floats, sample, folder)
            runtime = Runtime(folder)
            rounded = runtime(self.tokens.take(fold.validation))
            before, after = (job.validate(self._mixed(self._views(each))[1]) for each in (trained, rounded))
            used = before - after <= most
            say(
                f"8-bit integers change validation {job.metric} by {after - before:+.4f}: {'' if used else 'not '}used."
            )
            exhibits = [self._precision(before, after, used)]
            if used:
                return np.concatenate([rounded, runtime(self.tokens.take(fold.test))]), True, exhibits
            del runtime
        shutil.copytree(floats, folder, dirs_exist_ok=True)
        return Runtime(folder)(self.tokens.take(fold.held_out)), False, exhibits

    def _save(self, folder: Path, mix: Mix, margins: np.ndarray, int8: bool) -> None:
        params, others = self.job.params, self.others
        source = params.source(self.job.corpus.meta.language)
        design = Design(
            encoder=Path(source.name).name if source.revision is None else source.name,
            revision=source.revision,
            int8=int8,
            name_emoji=params.name_emoji,
            centre=self._centre(margins).tolist(),
            mix=mix,
            link=self.objective.link,
            images=others.images,
        )
        model.write(folder, design, self.pieces, others.tfidf, others.probes)

    def _precision(self, before: float, after: float, used: bool) -> ReportTable:
        figures = [round(abs(value), 4) if np.isfinite(value) else None for value in (before, after)]
        return ReportTable(
            title="What 8-bit integers cost",
            columns=["precision", f"validation {self.job.metric}"],
            rows=[["as trained", figures[0]], ["8-bit integers", figures[1]]],
            note=f"The saved model uses {'8-bit integers' if used else 'float32'}.",
        )

    def _weights(self, name: str, mix: Mix) -> ReportTable:
        source = self.job.params.source(self.job.corpus.meta.language)
        return ReportTable(
            title=f"The weight of each view in {name}",
            columns=["view", "mean weight"],
            rows=[[view, round(float(np.mean(weights)), 3)] for view, weights in mix.weights.items()],
            note=f"The encoder is {source.name}" + (f" at revision {source.revision}." if source.revision else "."),
        )
