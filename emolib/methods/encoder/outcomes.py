"""From a trained network's logits to its variants' scores, and to the rest of its saved model."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.report_table import ReportTable
from emolib.methods.encoder import model
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import CONTEXT, HEAD, IMAGE, NGRAMS, Probe, Stacker
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.job import Job, Outcome
from emolib.training.link import Link

_OTHERS = (NGRAMS, IMAGE, *CONTEXT)
ABLATIONS = {
    "encoder": {"alone": _OTHERS, "without_context": CONTEXT, "without_image": (IMAGE,)},
    "student": {"student_alone": _OTHERS},
}
"""Each network's further variants, and the base models that they leave out."""


@dataclass(frozen=True)
class Exported:
    """A trained network, which is in its folder already if this job saves it."""

    logits: np.ndarray
    """It gives these for the held-out rows."""
    tokenizer: SubwordTokenizer
    encoder: str
    revision: str | None = None
    int8: bool = False
    head: Probe | None = None
    """This turns the network's outputs into logits, where the network does not end in the head itself."""
    tables: tuple[ReportTable, ...] = ()


def training_labels(job: Job[Params], link: Link) -> np.ndarray:
    """Return the training rows' labels, or what an enhancer made of them."""
    tasks = job.corpus.tasks
    enhancer = job.params.enhancer
    labels = link.labels(tasks, job.corpus.targets[job.fold.train])
    if enhancer:
        targets = job.targets
        if enhancer not in targets.variants or tasks.labels is None:
            raise EmolibError(f"`enhancer` is {enhancer}, but {job.params.targets} has {', '.join(targets.variants)}.")
        labels[:, tasks.columns(tasks.labels)] = targets.get(enhancer, job.fold.number)[job.fold.train]
    return labels


def outcomes(
    stacking: Stacking, variant: str, exported: Exported, curves: dict[str, list[float]] | None = None
) -> Iterator[Outcome]:
    """Score a trained network with all base models and without some, and finish saving it if this job's is kept."""
    base_logits = stacking.base_logits(exported.logits)
    stacker, scores = stacking.stack(base_logits, variant)
    if folder := stacking.job.model_folder(variant):
        _save_rest(stacking, exported, stacker, folder)
    tables = (*exported.tables, _weights_table(exported, variant, stacker))
    yield Outcome(variant, scores, curves=curves or {}, exhibits=tables)
    for ablation, dropped in ABLATIONS[variant].items():
        if not base_logits.keys().isdisjoint(dropped):
            kept = {name: logits for name, logits in base_logits.items() if name not in dropped}
            yield Outcome(ablation, stacking.stack(kept, ablation)[1])


def _save_rest(stacking: Stacking, exported: Exported, stacker: Stacker, folder: Path) -> None:
    config = model.EncoderConfig(
        encoder=exported.encoder,
        revision=exported.revision,
        int8=exported.int8,
        name_emoji=exported.tokenizer.name_emoji,
        earlier_rows=stacking.job.params.earlier_rows,
        centre=stacking.centre(exported.logits).tolist(),
        stacker=stacker,
        link=stacking.link,
        images=stacking.image_encoder,
    )
    probes = stacking.probes | ({HEAD: exported.head} if exported.head else {})
    model.write(folder, config, exported.tokenizer, stacking.tfidf, probes)


def _weights_table(exported: Exported, variant: str, stacker: Stacker) -> ReportTable:
    revision = f" at revision {exported.revision}" if exported.revision else ""
    return ReportTable(
        title=f"The weight of each base model in {variant}",
        columns=["base model", "mean weight"],
        rows=[[name, round(float(np.mean(weights)), 3)] for name, weights in stacker.weights.items()],
        note=f"The encoder is {exported.encoder}{revision}.",
    )
