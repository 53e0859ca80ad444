"""Saving a trained network for ONNX Runtime. What is saved is what scores the test rows."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emolib.base.report_table import ReportTable
from emolib.methods.encoder.outcomes import Exported
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.methods.encoder.student import StudentBackbone
from emolib.nn.batching import infer
from emolib.nn.encoder import Collator, EncoderNetwork
from emolib.pretrained.device import device_of
from emolib.pretrained.export import sample_of, save_float, save_int8
from emolib.pretrained.hub import HubModel
from emolib.pretrained.runtime import GRAPH, WEIGHTS, OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.text.tokens import Tokens
from emolib.training.tuning import ENOUGH_TO_CHOOSE

COMPARED_ROWS = 256
MOST_ERROR = 0.1
"""Where no metric can judge them, integers may move the logits by this share of their standard deviation."""

Logits = Callable[[np.ndarray], np.ndarray]
"""It takes row numbers, and returns a network's logits for them."""


@dataclass(frozen=True)
class Exporter:
    stacking: Stacking
    tokenizer: SubwordTokenizer
    tokens: Tokens
    source: HubModel | None = None
    """The network was made from this pretrained model, if not from the experiment's encoder."""

    def unsaved(self, logits: np.ndarray) -> Exported:
        job = self.stacking.job
        source = self.source or job.params.pretrained(job.corpus.meta.language)
        name = Path(source.name).name if source.revision is None else source.name
        return Exported(logits, self.tokenizer, name, source.revision)

    def save(self, network: EncoderNetwork, as_trained: Logits, folder: Path) -> Exported:
        """Save the network in 8-bit integers if they cost at most `int8_cost`, and else in float32."""
        job = self.stacking.job
        allowed = job.params.int8_cost
        if isinstance(network.backbone, StudentBackbone):  # too small to gain by integers
            network.backbone.fold()
            allowed = None
        drawn = np.random.default_rng(job.seed).permutation(job.fold.train)
        sample = sample_of(self.tokens, drawn, self.tokenizer.max_tokens)
        if allowed is None:
            device = device_of(network)
            save_float(network, sample, folder)
            if device.type == "cpu":
                return self.unsaved(self._logits(folder, job.fold.held_out))
            return self.unsaved(float32_logits(network, Collator(self.tokens.take(job.fold.held_out), device)))

        by_metric = len(job.fold.validation) >= ENOUGH_TO_CHOOSE and not job.corpus.meta.refit
        rows = job.fold.validation if by_metric else np.sort(drawn[:COMPARED_ROWS])
        exact = as_trained(rows)
        with TemporaryDirectory(dir=job.state) as scratch:
            floats = Path(scratch)
            save_float(network, sample, floats)
            save_int8(floats, sample, folder)
            rounded = self._logits(folder, rows)
            used, table = self._by_metric(exact, rounded, allowed) if by_metric else _by_error(exact, rounded)
            if not used:
                for file in (GRAPH, WEIGHTS):
                    shutil.copyfile(floats / file, folder / file)
        table = table.model_copy(update={"note": f"The saved model uses {'8-bit integers' if used else 'float32'}."})
        return replace(self.unsaved(self._logits(folder, job.fold.held_out)), int8=used, tables=(table,))

    def _logits(self, folder: Path, rows: np.ndarray) -> np.ndarray:
        return OnnxNetwork(folder)(self.tokens.take(rows))

    def _by_metric(self, exact: np.ndarray, rounded: np.ndarray, allowed: float) -> tuple[bool, ReportTable]:
        stacking = self.stacking
        scores = (stacking.stack(stacking.base_logits(logits), "precision")[1] for logits in (exact, rounded))
        before, after = map(stacking.job.validate, scores)
        figures = [round(abs(value), 4) if np.isfinite(value) else None for value in (before, after)]
        return before - after <= allowed, ReportTable(
            title="What 8-bit integers cost",
            columns=["precision", f"validation {stacking.job.metric}"],
            rows=[["as trained", figures[0]], ["8-bit integers", figures[1]]],
        )


def float32_logits(network: EncoderNetwork, texts: Collator) -> np.ndarray:
    """Return what the saved float graph gives, worked out in torch, since ONNX Runtime may lack the GPU."""
    network.to(texts.device)
    return infer(network, texts.feeding(network), texts.lengths, texts.inference_tokens)


def _by_error(exact: np.ndarray, rounded: np.ndarray) -> tuple[bool, ReportTable]:
    """This reads no label, so a few rows are enough for it, and they may be training rows."""
    error = float(np.sqrt(np.square(rounded - exact).mean() / (exact.var(0).mean() + 1e-12)))
    return error <= MOST_ERROR, ReportTable(
        title="What 8-bit integers cost",
        columns=["precision", "error of the logits, in their standard deviations"],
        rows=[["8-bit integers", round(error, 4)]],
    )
