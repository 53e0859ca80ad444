"""Saving a trained network and its stacker. What is saved is what scores the test rows."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emolib.base.progress import say
from emolib.base.report_table import ReportTable
from emolib.methods.encoder import model
from emolib.methods.encoder.fitting import Learner
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import Stacker
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.methods.encoder.student import StudentBackbone
from emolib.pretrained.export import save_float, save_int8
from emolib.pretrained.runtime import GRAPH, WEIGHTS, OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.text.tokens import Tokens
from emolib.training.job import Job

CALIBRATION = (32, 32)
"""The integers' ranges are taken from this many rows and tokens of training text."""


@dataclass(frozen=True)
class Exported:
    logits: np.ndarray
    """The saved network gives these for the held-out rows."""
    int8: bool = False
    tables: tuple[ReportTable, ...] = ()


@dataclass(frozen=True)
class Exporter:
    job: Job[Params]
    tokenizer: SubwordTokenizer
    tokens: Tokens
    stacking: Stacking

    def save_network(self, learner: Learner, folder: Path) -> Exported:
        """Save the network in 8-bit integers if they cost at most `int8_cost`, and else in float32."""
        job = self.job
        allowed = job.params.int8_cost
        if isinstance(learner.network.backbone, StudentBackbone):  # too small to gain by integers
            learner.network.backbone.fold()
            allowed = None
        drawn = np.random.default_rng(job.seed).permutation(job.fold.train)[: np.prod(CALIBRATION)]
        sample = np.resize(self.tokens.take(drawn).ids, CALIBRATION)[:, : self.tokenizer.max_tokens]
        sample = np.ascontiguousarray(sample)
        if allowed is None:
            save_float(learner.network, sample, folder)
            return Exported(self._logits(folder, job.fold.held_out))

        before = self._validate(learner.logits(job.fold.validation))
        with TemporaryDirectory(dir=job.state) as scratch:
            floats = Path(scratch)
            save_float(learner.network, sample, floats)
            save_int8(floats, sample, folder)
            rounded = self._logits(folder, job.fold.validation)
            after = self._validate(rounded)
            used = before - after <= allowed
            if used:
                logits = np.concatenate([rounded, self._logits(folder, job.fold.test)])
            else:
                for file in (GRAPH, WEIGHTS):
                    shutil.copyfile(floats / file, folder / file)
                logits = self._logits(folder, job.fold.held_out)
        say(f"8-bit integers change validation {job.metric} by {after - before:+.4f}: {'' if used else 'not '}used.")
        return Exported(logits, used, (self._precision_table(before, after, used),))

    def save_rest(self, exported: Exported, stacker: Stacker, folder: Path) -> None:
        """Save what the model needs beside its network."""
        pretrained = self.job.params.pretrained(self.job.corpus.meta.language)
        config = model.EncoderConfig(
            encoder=Path(pretrained.name).name if pretrained.revision is None else pretrained.name,
            revision=pretrained.revision,
            int8=exported.int8,
            name_emoji=self.tokenizer.name_emoji,
            centre=self.stacking.centre(exported.logits).tolist(),
            stacker=stacker,
            link=self.stacking.link,
            images=self.stacking.image_encoder,
        )
        model.write(folder, config, self.tokenizer, self.stacking.tfidf, self.stacking.probes)

    def _logits(self, folder: Path, rows: np.ndarray) -> np.ndarray:
        return OnnxNetwork(folder)(self.tokens.take(rows))

    def _validate(self, logits: np.ndarray) -> float:
        _, scores = self.stacking.stack(self.stacking.base_logits(logits))
        return self.job.validate(scores)

    def _precision_table(self, before: float, after: float, used: bool) -> ReportTable:
        figures = [round(abs(value), 4) if np.isfinite(value) else None for value in (before, after)]
        return ReportTable(
            title="What 8-bit integers cost",
            columns=["precision", f"validation {self.job.metric}"],
            rows=[["as trained", figures[0]], ["8-bit integers", figures[1]]],
            note=f"The saved model uses {'8-bit integers' if used else 'float32'}.",
        )
