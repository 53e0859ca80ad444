"""Training MEDA-FS from the bottom up: polarity, each channel's emotion, the context, MEDA, and the fusion weights."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from emolib.base.progress import say
from emolib.methods.meda.inputs import Sentences
from emolib.methods.meda.network import Meda, MedaFs
from emolib.methods.meda.params import LossConfig, MedaConfig, Params
from emolib.nn.checkpoint import History
from emolib.nn.context import fit_in_runs, in_order, run_length
from emolib.nn.losses import binary_focal_loss, multi_label_focal_loss, multi_label_loss
from emolib.nn.params import Training
from emolib.training.job import Job
from emolib.training.polarity import polarity

Criterion = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
Forward = Callable[[np.ndarray], torch.Tensor]
"""From row numbers to logits."""

FUSION_GRID = [np.array([s, c, 10 - s - c], np.float32) / 10 for s, c in product(range(1, 9), repeat=2) if s + c < 10]


def criterion(loss: LossConfig) -> Criterion:
    if loss.kind == "ml_focal":
        return partial(multi_label_focal_loss, w=loss.w, r=loss.r)
    return multi_label_loss if loss.kind == "ml" else F.binary_cross_entropy_with_logits


@dataclass
class MedaFitter:
    """It builds one MEDA-FS. `name` tells its checkpoints from another's."""

    job: Job[Params]
    sentences: Sentences
    config: MedaConfig
    name: str = ""
    histories: dict[str, History] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.device = self.sentences.general.device
        self.labels = torch.from_numpy(self.job.corpus.targets > 0).float().to(self.device)
        self.network = self._untrained()
        pretraining = self.job.params.pretraining
        self.focal = partial(binary_focal_loss, alpha=pretraining.alpha, r=pretraining.r)

    def fit(self) -> MedaFs:
        network = self.network
        job = self.job
        network.sentence.encoders.standardise.fit(self.sentences.general[job.fold.train])
        self.fit_polarity()
        self._fit("s_mc_esfe", network.sentence, partial(network.sentence, self.sentences), self.focal)
        self.fit_context()
        network.meda = self.fit_meda("meda", job.params.loss)
        levels = network.levels(self.sentences, job.fold.validation)
        fusion = job.tuned(f"fusion{self.name}")
        best = fusion(lambda: max(FUSION_GRID, key=lambda weights: job.validate(levels @ weights)))
        network.weights.copy_(torch.from_numpy(best))
        return network

    def fit_polarity(self) -> None:
        """Every channel learns to tell positive from negative, through an output layer that is then thrown away."""
        job = self.job
        model = self.network.sentence
        epochs = self.job.params.pretraining.polarity_epochs
        if not epochs:
            return
        signs = polarity(job.corpus, job.params.pretraining)
        rows = job.fold.train[signs[job.fold.train] != 0]
        if len(np.unique(signs[rows])) < 2:
            say("No pre-training on polarity: `pretraining.positive` and `negative` must each name some label.")
            return
        positive = torch.from_numpy(signs > 0).float().to(self.device)[:, None]
        fit_in_runs(
            model,
            lambda batch: self.focal(model(self.sentences, batch), positive[batch]),
            None,
            rows,
            job.params.training.model_copy(update={"epochs": epochs}),
            seed=job.seed,
            state=job.checkpoint(f"polarity{self.name}"),
        )
        model.output = self._untrained().sentence.output

    def fit_context(self) -> None:
        with torch.no_grad():
            predictions = self.network.sentence.logits(self._features.transpose(0, 1)).sigmoid()
        model = self.network.context
        windows = self.sentences.windows
        training = self.job.params.context_training
        self._fit("c_mc_esfe", model, lambda rows: model(predictions, windows[rows]), self.focal, training=training)

    def fit_meda(self, variant: str, loss: LossConfig) -> Meda:
        """Each call starts from the same weights and sees the same batches, so that only the loss differs."""
        model = self._untrained().meda
        tuned = self.job.params.fine_tune
        model.encoders.load_state_dict(self.network.sentence.encoders.state_dict())
        model.encoders.requires_grad_(tuned)
        model.ecorl.order.copy_(self.labels[self.job.fold.train].sum(0).argsort(descending=True, stable=True))
        run = run_length(self.sentences.windows) if tuned else 1
        self._fit(variant, model, partial(self.logits, model), criterion(loss), run)
        return model

    def logits(self, model: Meda, rows: np.ndarray) -> torch.Tensor:
        return model(self.sentences, rows, None if self.job.params.fine_tune else self._features)

    @cached_property
    def _features(self) -> torch.Tensor:
        """The pre-trained encoders give these (rows, channels, width) features."""
        encoders = self.network.sentence.encoders
        rows = np.arange(len(self.labels))
        features = in_order(encoders, lambda batch: encoders(self.sentences, batch).transpose(0, 1), rows)
        return torch.from_numpy(features).to(self.device)

    def _untrained(self) -> MedaFs:
        torch.manual_seed(self.job.seed)
        general_size = self.sentences.general.shape[1]
        word_size = self.sentences.table.shape[1]
        return MedaFs(self.labels.shape[1], general_size, word_size, self.config).to(self.device)

    def _fit(
        self,
        variant: str,
        model: nn.Module,
        forward: Forward,
        loss: Criterion,
        run: int = 1,
        training: Training | None = None,
    ) -> None:
        job = self.job
        self.histories[variant] = fit_in_runs(
            model,
            lambda rows: loss(forward(rows), self.labels[rows]),
            lambda: job.validate(in_order(model, lambda rows: forward(rows).sigmoid(), job.fold.validation)),
            job.fold.train,
            training or job.params.training,
            run=run,
            seed=job.seed,
            state=job.checkpoint(variant + self.name),
            epochs=job.tuned(variant + self.name),
        )
