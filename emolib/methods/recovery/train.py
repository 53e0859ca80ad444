"""Each enhancer is given a row's top label, and its distribution is taken as the prediction."""

from collections.abc import Iterator

from emolib.methods.recovery.params import Params
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    targets = job.targets
    for variant in targets.variants:
        values = targets.get(variant, job.fold.number)[job.fold.held_out]
        yield Outcome(variant, values, exhibits=targets.exhibits if variant == job.params.headline else ())
