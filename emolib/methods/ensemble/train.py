"""The three networks, then the two ensembles on their frozen representations: for all tasks at once, then for each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.features.bundle import required
from emolib.features.handcrafted import Handcrafted
from emolib.features.tfidf import Tfidf
from emolib.lexicons.table import Lexicon
from emolib.methods.ensemble.model import FORMAT, EnsembleConfig, group_scores
from emolib.methods.ensemble.networks import EnsembleInputs, EnsembleMlp, MultiTask, WordInputs, fit_scaler
from emolib.methods.ensemble.objectives import Objective, ObjectiveLoss, objectives
from emolib.methods.ensemble.params import ARCHITECTURES, DEEP, ENCODERS, FULL, SINGLE, NetworkTraining, Params
from emolib.methods.ensemble.ridge import RidgePath
from emolib.nn.checkpoint import History
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.training.job import Job, Outcome
from emolib.training.tuning import ENOUGH_TO_CHOOSE

LEAST_STEPS = 16
"""A small corpus gets smaller batches, so that an epoch has this many. Or patience would end before learning began."""


@dataclass(frozen=True)
class Trained:
    network: MultiTask
    history: History
    representations: np.ndarray  # of every row of the corpus


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    fitter = EnsembleFitter(job)
    shared = params.model_dump(include={"network", "mlp", "one_intensity"})
    suffixes = [""]
    if params.single_task and len(objectives(job.corpus.tasks)) > 1:
        suffixes.append(SINGLE)
    for suffix in suffixes:
        configs = [EnsembleConfig(variant=name + suffix, **shared) for name in ARCHITECTURES]
        trained = [fitter.fit_members(configs[0], group) for group in configs[0].groups(job.corpus.tasks)]
        for config in configs:
            yield fitter.outcome(config, trained)


def _lexicon(job: Job[Params]) -> Lexicon | None:
    params = job.params
    if job.inputs.lexicons is None:
        return None
    found = job.lexicon
    if found.without:
        raise EmolibError(
            f"The lexicon {params.lexicon} is mined from {params.corpus} itself, so its scores would give away the "
            "training rows' answers, and ensemble would learn to trust them. Name another lexicon, or none."
        )
    return found.whole


class EnsembleFitter:
    """It holds what all of a job's networks read, and fits each."""

    def __init__(self, job: Job[Params]) -> None:
        rows = job.fold.train
        self.job = job
        self.device = resolve(job.params.training.device)
        self.vectors = required(job.features.words, "words")
        table = self.vectors.lookup(job.tokens.words)
        self.words = WordInputs.of(table, job.tokens, job.params.network.max_tokens, self.device)
        self.handcrafted = Handcrafted(Tfidf.fit(job.tokens.take(rows), job.params.tfidf), _lexicon(job))
        self.features = self.handcrafted.transform(job.corpus.rows["text"], job.tokens, table)
        self.sizes = self.handcrafted.sizes(self.vectors.width)
        learnt = objectives(job.corpus.tasks, job.params.one_intensity)
        self.regressions = [one for one in learnt if one.task.kind == "regression"]
        self.stops_early = len(job.fold.validation) >= ENOUGH_TO_CHOOSE
        """On fewer rows one lucky epoch would end the training, long before a network has learnt the classes."""
        self.ridge = None
        if self.regressions and job.params.ridge:
            targets = job.corpus.targets[rows]
            self.ridge = RidgePath.fit(self.features[rows], self.sizes, self.regressions, targets, job.params.ridge)

    def outcome(self, config: EnsembleConfig, trained: Sequence[dict[str, Trained]]) -> Outcome:
        """Score one variant, and save it if it is the headline."""
        job = self.job
        held_out = job.fold.held_out
        tops = [members[config.architecture] for members in trained]
        pairs = zip(tops, config.groups(job.corpus.tasks), strict=True)
        scores = np.hstack([group_scores(top.network, group, top.representations[held_out]) for top, group in pairs])
        ridge = self.ridge if config.architecture == FULL else None
        if ridge:
            rows = job.fold.validation
            weighed = ridge.weighed(
                scores[: len(rows)], self.features[rows], self.regressions, job.corpus.targets[rows]
            )
            ridge = replace(ridge, share=job.tuned(f"ridge in {config.variant}")(lambda: weighed.share))
            scores = ridge.blend(scores, self.features[held_out])
        if folder := job.model_folder(config.variant):
            networks = [{name: member.network for name, member in members.items()} for members in trained]
            FORMAT.save(folder, config, config.bundle(networks))
            self.vectors.write(folder)
            if config.architecture == FULL:
                self.handcrafted.write(folder)
            if ridge:
                ridge.write(folder)
        curves = vars(tops[0].history) if self.stops_early else {"loss": tops[0].history.loss}
        return Outcome(config.variant, scores, curves=curves if len(tops) == 1 else {})

    def fit_members(self, config: EnsembleConfig, group: Sequence[Objective]) -> dict[str, Trained]:
        members = {name: self._fit(config, name, group, self.words) for name in ENCODERS}
        inputs = EnsembleInputs.of([members[name].representations for name in ENCODERS], self.features, self.device)
        return members | {name: self._fit(config, name, group, inputs) for name in (DEEP, FULL)}

    def _fit(
        self, config: EnsembleConfig, name: str, group: Sequence[Objective], inputs: WordInputs | EnsembleInputs
    ) -> Trained:
        """An architecture's multi-task and single-task networks start from the same shared layers and batches."""
        job = self.job
        fold = job.fold
        targets = job.corpus.targets
        seed = job.seed + ARCHITECTURES.index(name)
        losses = [ObjectiveLoss(objective, targets[fold.train], self.device) for objective in group]
        torch.manual_seed(seed)
        network = config.build(name, group, self.vectors.width, self.handcrafted)
        network.start_from([loss.prior for loss in losses])
        if isinstance(network, EnsembleMlp) and network.projection:
            network.projection.scaler = fit_scaler(self.features.dense[fold.train], self.sizes)
        network.to(self.device)

        def total_loss(batch: np.ndarray) -> torch.Tensor:
            pairs = zip(losses, network(inputs, fold.train[batch]), strict=True)
            return torch.stack([loss(logits, batch) for loss, logits in pairs]).sum()

        def mean_merit() -> float:
            pairs = zip(group, network.logits(network.represent(inputs, fold.validation)), strict=True)
            return float(np.mean([one.merit(targets[fold.validation], logits, job.metric) for one, logits in pairs]))

        key = f"{name}-{group[0].columns.start}-{group[-1].columns.stop}"
        history = fit(
            network,
            total_loss,
            mean_merit if self.stops_early else None,
            inputs.lengths[fold.train],
            self._training(name),
            seed=seed,
            state=job.checkpoint(key),
            epochs=job.tuned(key),
        )
        return Trained(network, history, network.represent(inputs, np.arange(len(targets))))

    def _training(self, name: str) -> NetworkTraining:
        """Return an architecture's settings, suited to the number of rows."""
        params = self.job.params
        training = params.training if name in ENCODERS else params.mlp_training
        size = min(training.batch_size, math.ceil(len(self.job.fold.train) / LEAST_STEPS))
        epochs = training.epochs if self.stops_early else min(training.epochs, training.unvalidated_epochs)
        return training.model_copy(update={"batch_size": size, "epochs": epochs})
