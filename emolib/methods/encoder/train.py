"""Train the encoder, and distil it into a student if one is asked for."""

from collections.abc import Iterator

import numpy as np

from emolib.base.errors import EmolibError
from emolib.base.report_table import ReportTable
from emolib.methods.encoder.export import Exported, Exporter
from emolib.methods.encoder.fitting import Learner, new_encoder
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking import CONTEXT, IMAGE, NGRAMS, Stacker
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.methods.encoder.student import new_student
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.job import Job, Outcome
from emolib.training.link import Link

_OTHERS = (NGRAMS, IMAGE, *CONTEXT)
ABLATIONS = {
    "encoder": {"alone": _OTHERS, "without_context": CONTEXT, "without_image": (IMAGE,)},
    "student": {"student_alone": _OTHERS},
}
"""Each network's further variants, and the base models that they leave out."""


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    rows = job.fold.train
    tasks = job.corpus.tasks
    link = Link.fit(tasks, job.corpus.targets[rows])
    labels = _labels(job, link)
    texts = job.corpus.rows["text"].tolist()
    unlabelled = job.features.unlabelled if job.inputs.features else None
    extra = unlabelled.texts if params.student and unlabelled else []
    pretrained = params.pretrained(job.corpus.meta.language)
    tokenizer = SubwordTokenizer.from_pretrained(pretrained, params.max_tokens, params.name_emoji)
    tokens = tokenizer(texts + extra)

    encoder = new_encoder(job, tokens)
    encoder.fit(job, link, rows, labels)
    learners = [encoder]
    if params.student:
        taught = np.concatenate([rows, len(texts) + np.arange(len(extra))])
        soft = link.soft_labels(tasks, encoder.logits(taught))
        soft[: len(rows)] += (1 - params.student.teacher_share) * np.nan_to_num(labels - soft[: len(rows)])
        student = new_student(encoder, tokenizer, params.student, job.seed)
        student.fit(job, link, taught, soft)
        learners.append(student)
    exporter = Exporter(job, tokenizer, tokens, Stacking(job, link))
    for learner in learners:
        yield from _outcomes(job, learner, exporter)


def _labels(job: Job[Params], link: Link) -> np.ndarray:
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


def _outcomes(job: Job[Params], learner: Learner, exporter: Exporter) -> Iterator[Outcome]:
    """Score a trained network with all base models and without some, and save it if this job's is kept."""
    stacking = exporter.stacking
    folder = job.model_folder(learner.variant)
    exported = exporter.save_network(learner, folder) if folder else Exported(learner.logits(job.fold.held_out))
    base_logits = stacking.base_logits(exported.logits)
    stacker, scores = stacking.stack(base_logits)
    if folder:
        exporter.save_rest(exported, stacker, folder)
    tables = (*exported.tables, _weights_table(job, learner.variant, stacker))
    yield Outcome(learner.variant, scores, curves=vars(learner.history), exhibits=tables)
    for variant, dropped in ABLATIONS[learner.variant].items():
        if not base_logits.keys().isdisjoint(dropped):
            _, scores = stacking.stack({name: logits for name, logits in base_logits.items() if name not in dropped})
            yield Outcome(variant, scores)


def _weights_table(job: Job[Params], variant: str, stacker: Stacker) -> ReportTable:
    encoder = job.params.pretrained(job.corpus.meta.language)
    return ReportTable(
        title=f"The weight of each base model in {variant}",
        columns=["base model", "mean weight"],
        rows=[[name, round(float(np.mean(weights)), 3)] for name, weights in stacker.weights.items()],
        note=f"The encoder is {encoder.name}" + (f" at revision {encoder.revision}." if encoder.revision else "."),
    )
