"""The three networks, then the two ensembles on their frozen representations: for all tasks at once, then for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.features.bundle import required
from emolib.features.handcrafted import Handcrafted
from emolib.features.tfidf import Tfidf
from emolib.lexicons.table import Lexicon
from emolib.methods.ensemble.model import Blueprint, values
from emolib.methods.ensemble.networks import Ensemble, MultiTask, Views, Words
from emolib.methods.ensemble.objectives import Loss, Objective, objectives
from emolib.methods.ensemble.params import DEEP, DESIGNS, ENCODERS, FULL, SINGLE, Params
from emolib.methods.ensemble.ridge import RidgePath
from emolib.nn.checkpoint import History
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.training.job import Job, Outcome

LEAST_STEPS = 16
"""A small corpus gets smaller batches, so that an epoch has this many. Or patience would end before learning began."""


@dataclass(frozen=True)
class Trained:
    network: MultiTask
    history: History
    representations: np.ndarray  # of every row of the corpus


def train(job: Job[Params]) -> Iterator[Outcome]:
    params, trainer = job.params, Trainer(job)
    several = len(objectives(job.corpus.tasks)) > 1
    for suffix in ("", SINGLE) if params.single_task and several else ("",):
        blueprints = [Blueprint(variant=name + suffix, network=params.network, mlp=params.mlp) for name in DESIGNS]
        teams = [trainer.team(blueprints[0], group) for group in blueprints[0].groups(job.corpus.tasks)]
        yield from (trainer.outcome(blueprint, teams) for blueprint in blueprints)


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


class Trainer:
    """What all of a job's networks read, and the way each is fitted."""

    def __init__(self, job: Job[Params]) -> None:
        self.job, self.device = job, resolve(job.params.training.device)
        self.vectors = required(job.features.words, "words")
        vectors = self.vectors.lookup(job.tokens.words)
        self.words = Words.of(vectors, job.tokens, job.params.network.max_tokens, self.device)
        self.handcrafted = Handcrafted(Tfidf.fit(job.tokens.take(job.fold.train), job.params.tfidf), _lexicon(job))
        self.features = self.handcrafted.transform(job.corpus.rows["text"], job.tokens, vectors)
        self.scores = [one for one in objectives(job.corpus.tasks) if one.task.kind == "regression"]
        self.ridge = None
        if self.scores and job.params.ridge:
            rows, sizes = job.fold.train, self.handcrafted.sizes(vectors.shape[1])
            self.ridge = RidgePath.fit(
                self.features[rows], sizes, self.scores, job.corpus.targets[rows], job.params.ridge
            )

    def outcome(self, blueprint: Blueprint, teams: Sequence[dict[str, Trained]]) -> Outcome:
        """One variant's answers. It is saved if it is the headline."""
        job, fold, full = self.job, self.job.fold, blueprint.design == FULL
        members, groups = [team[blueprint.design] for team in teams], blueprint.groups(job.corpus.tasks)
        pairs = zip(members, groups, strict=True)
        answers = np.hstack([values(one.network, group, one.representations[fold.held_out]) for one, group in pairs])
        if ridge := self.ridge if full else None:
            rows = fold.validation
            ridge = ridge.weighed(answers[: len(rows)], self.features[rows], self.scores, job.corpus.targets[rows])
            answers = ridge.blend(answers, self.features[fold.held_out])
        if folder := job.model_folder(blueprint.variant):
            blueprint.write([{name: team[name].network for name in team} for team in teams], folder)
            self.vectors.write(folder)
            if full:
                self.handcrafted.write(folder)
            if ridge:
                ridge.write(folder)
        return Outcome(blueprint.variant, answers, curves=vars(members[0].history) if len(members) == 1 else {})

    def team(self, blueprint: Blueprint, group: Sequence[Objective]) -> dict[str, Trained]:
        team = {name: self.member(blueprint, name, group, self.words) for name in ENCODERS}
        views = Views.of([team[name].representations for name in ENCODERS], self.features, self.device)
        return team | {name: self.member(blueprint, name, group, views) for name in (DEEP, FULL)}

    def member(self, blueprint: Blueprint, design: str, group: Sequence[Objective], inputs: Words | Views) -> Trained:
        """Multi-task and single-task networks of one design start from the same shared layers, on the same batches."""
        job, fold, targets = self.job, self.job.fold, self.job.corpus.targets
        seed, losses = job.seed + DESIGNS.index(design), [Loss(one, targets[fold.train], self.device) for one in group]
        torch.manual_seed(seed)
        network = blueprint.build(design, group, self.words.table.shape[1], self.handcrafted)
        network.start_from([loss.prior for loss in losses])
        if isinstance(network, Ensemble) and network.projection:
            network.projection.standardise(self.features.dense[fold.train])
        network.to(self.device)

        def total_loss(batch: np.ndarray) -> torch.Tensor:
            pairs = zip(losses, network(inputs, fold.train[batch]), strict=True)
            return torch.stack([loss(logits, batch) for loss, logits in pairs]).sum()

        def mean_merit() -> float:
            pairs = zip(group, network.logits(network.represent(inputs, fold.validation)), strict=True)
            return float(np.mean([one.merit(targets[fold.validation], logits, job.metric) for one, logits in pairs]))

        training = job.params.training if design in ENCODERS else job.params.mlp_training
        size = min(training.batch_size, -(-len(fold.train) // LEAST_STEPS))
        training = training.model_copy(update={"batch_size": size})
        state = job.checkpoint(f"{design}-{group[0].columns.start}-{group[-1].columns.stop}")
        history = fit(network, total_loss, mean_merit, inputs.lengths[fold.train], training, seed=seed, state=state)
        return Trained(network, history, network.represent(inputs, np.arange(len(targets))))
