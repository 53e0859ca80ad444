"""Sharing the cores and the GPU among stages that run side by side.

A network's last digits depend on its thread count. So a stage's share follows from the machine and params.yaml alone,
never from what else happens to be stale or running: a run after a kill then repeats an undisturbed one.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec

from emolib.base.device import requested
from emolib.nn.params import NeuralExperiment
from emolib.stage_table import STAGES
from emolib.workspace.params import Params

MOST_LANES = 4
"""More long stages at once would crowd the memory, and leave a lone one with too little of the machine."""


@dataclass(frozen=True)
class Allocation:
    cores: int
    gpu: bool = False


def allocation_for(stage: str, params: Params, cores: int) -> Allocation:
    """Short stages get one core. A training with enough folds and seeds to fill the machine gets all of it."""
    verb, _, key = stage.partition("@")
    if verb not in STAGES or not STAGES[verb].long:
        return Allocation(1)
    lane = cores // max(1, min(cores, MOST_LANES, len(params.experiments)))
    if verb != "train":
        return Allocation(lane, gpu=verb == "featurize" and _on_gpu(params.features_device(key)))
    spec = params.experiments[key]
    if isinstance(spec, NeuralExperiment) and _on_gpu(spec.training.device):
        return Allocation(lane, gpu=True)
    folds = params.corpora[spec.corpus].split.folds or 1
    return Allocation(cores if len(spec.seeds) * min(folds, spec.max_folds or folds) >= cores else lane)


def _on_gpu(device: str) -> bool:
    device = requested(device)
    if device != "auto":
        return device != "cpu"
    if not find_spec("torch"):
        return False
    from emolib.pretrained.device import resolve

    return resolve(device).type != "cpu"


class ResourcePool:
    """The pool hands each thread its allocation as soon as that is free."""

    def __init__(self, cores: int) -> None:
        self.cores = cores
        self._held: list[Allocation] = []
        self._released = threading.Condition()

    @contextmanager
    def acquire(self, wanted: Allocation) -> Iterator[None]:
        with self._released:
            self._released.wait_for(lambda: self.has_free(wanted))
            self._held.append(wanted)
        try:
            yield
        finally:
            with self._released:
                self._held.remove(wanted)
                self._released.notify_all()

    def has_free(self, wanted: Allocation) -> bool:
        together = [*self._held, wanted]
        return sum(each.cores for each in together) <= self.cores and sum(each.gpu for each in together) <= 1
