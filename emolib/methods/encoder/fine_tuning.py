"""Train the encoder, and distil it into a student if one is asked for."""

from collections.abc import Iterator

import numpy as np

from emolib.base.errors import EmolibError
from emolib.methods.encoder.earlier_rows import separator, with_earlier_rows
from emolib.methods.encoder.export import Exporter
from emolib.methods.encoder.fitting import new_encoder, new_transformer_student
from emolib.methods.encoder.outcomes import outcomes, training_labels
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.stacking_fit import Stacking
from emolib.methods.encoder.student import new_student
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.training.job import Job, Outcome
from emolib.training.link import Link


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    if params.earlier_rows and "document" not in job.corpus.rows:
        raise EmolibError(f"`earlier_rows` needs documents, and {params.corpus} has none. Name its `document` column.")
    rows = job.fold.train
    tasks = job.corpus.tasks
    link = Link.fit(tasks, job.corpus.targets[rows])
    labels = training_labels(job, link)
    texts = job.corpus.rows["text"].tolist()
    unlabelled = job.features.unlabelled if job.inputs.features else None
    extra = unlabelled.texts if params.student and unlabelled else []
    language = job.corpus.meta.language
    tokenizer = SubwordTokenizer.from_pretrained(params.pretrained(language), params.max_tokens, params.name_emoji)
    tokens = with_earlier_rows(tokenizer(texts + extra), job.corpus.rows, params.earlier_rows, tokenizer.max_tokens)
    small = params.student.pretrained(language) if params.student else None
    if small:  # before the teacher is trained, so that a wrong name is found at once
        small_tokenizer = SubwordTokenizer.from_pretrained(small, params.max_tokens, params.name_emoji)

    encoder = new_encoder(job, tokens, separator(tokenizer) if params.earlier_rows else None)
    encoder.fit(job, link, rows, labels)
    stacking = Stacking(job, link)
    exporter = Exporter(stacking, tokenizer, tokens)
    learners = [(encoder, exporter)]
    if params.student:
        taught = np.concatenate([rows, len(texts) + np.arange(len(extra))])
        soft = link.soft_labels(tasks, encoder.logits(taught))
        soft[: len(rows)] += (1 - params.student.teacher_share) * np.nan_to_num(labels - soft[: len(rows)])
        if small:
            exporter = Exporter(stacking, small_tokenizer, small_tokenizer(texts + extra), small)
            student = new_transformer_student(job, small, exporter.tokens, params.student.training)
        else:
            student = new_student(encoder, tokenizer, params.student, job.seed)
        student.fit(job, link, taught, soft)
        learners.append((student, exporter))
    for learner, exporter in learners:
        if folder := job.model_folder(learner.variant):
            exported = exporter.save(learner.network, learner.logits, folder)
        else:
            exported = exporter.unsaved(learner.logits(job.fold.held_out))
        yield from outcomes(stacking, learner.variant, exported, vars(learner.history))
