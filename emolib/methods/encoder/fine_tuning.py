"""Train the encoder, and distil it into a student if one is asked for."""

from collections.abc import Iterator

import numpy as np

from emolib.methods.encoder.export import Exporter
from emolib.methods.encoder.fitting import new_encoder
from emolib.methods.encoder.outcomes import outcomes, training_labels
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.methods.encoder.student import new_student
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.job import Job, Outcome
from emolib.training.link import Link


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    rows = job.fold.train
    tasks = job.corpus.tasks
    link = Link.fit(tasks, job.corpus.targets[rows])
    labels = training_labels(job, link)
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
    stacking = Stacking(job, link)
    exporter = Exporter(stacking, tokenizer, tokens)
    for learner in learners:
        if folder := job.model_folder(learner.variant):
            exported = exporter.save(learner.network, learner.logits, folder)
        else:
            exported = exporter.unsaved(learner.logits(job.fold.held_out))
        yield from outcomes(stacking, learner.variant, exported, vars(learner.history))
