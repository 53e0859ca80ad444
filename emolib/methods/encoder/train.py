"""Train the encoder, and distil it into a student if one is asked for."""

from collections.abc import Iterator

import numpy as np

from emolib.base.errors import EmolibError
from emolib.methods.encoder import fitting, mixing, student
from emolib.methods.encoder.finishing import Finisher
from emolib.methods.encoder.objective import Objective
from emolib.methods.encoder.params import Params
from emolib.methods.encoder.pieces import Pieces
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    params, corpus, rows = job.params, job.corpus, job.fold.train
    objective = Objective(corpus.tasks, corpus.targets[rows])
    answers, texts = _answers(job, objective), corpus.rows["text"].tolist()
    unlabelled = job.features.unlabelled if job.inputs.features else None
    extra = unlabelled.texts if params.student and unlabelled else []
    pieces = Pieces.of(params.source(corpus.meta.language), params.max_tokens, params.name_emoji)
    tokens = pieces(texts + extra)

    teacher = fitting.teacher(job, tokens)
    teacher.fit(job, "encoder", objective, rows, answers)
    learners = {"encoder": teacher}
    if params.student:
        taught = np.concatenate([rows, len(texts) + np.arange(len(extra))])
        soft = objective.soft_answers(teacher.margins(taught))
        soft[: len(rows)] += (1 - params.student.teacher_share) * np.nan_to_num(answers - soft[: len(rows)])
        learners["student"] = student.pupil(teacher, pieces, params.student, job.seed)
        learners["student"].fit(job, "student", objective, taught, soft)
    finisher = Finisher(job, objective, pieces, tokens, mixing.others(job, objective))
    for name, learner in learners.items():
        yield from finisher.outcomes(name, learner)


def _answers(job: Job[Params], objective: Objective) -> np.ndarray:
    """The training rows' labels, or what an enhancer made of them."""
    tasks, enhancer = job.corpus.tasks, job.params.enhancer
    answers = objective.answers(job.corpus.targets[job.fold.train])
    if enhancer:
        targets = job.targets
        if enhancer not in targets.variants or tasks.labels is None:
            raise EmolibError(f"`enhancer` is {enhancer}, but {job.params.targets} has {', '.join(targets.variants)}.")
        answers[:, tasks.columns(tasks.labels)] = targets.get(enhancer, job.fold.number)[job.fold.train]
    return answers
