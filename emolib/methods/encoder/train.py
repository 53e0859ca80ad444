"""Train a head on a frozen encoder, or fine-tune the encoder."""

from collections.abc import Iterator
from dataclasses import replace

from emolib.methods.encoder import frozen
from emolib.methods.encoder.params import EncoderSource, Params
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    if job.inputs.features and job.features.backbone:
        encoder = EncoderSource(name=str(job.features.backbone.path))
        job = replace(job, params=job.params.model_copy(update={"encoder": encoder}))
    if job.params.head_only:
        return frozen.train(job)
    from emolib.methods.encoder import fine_tuning  # it imports torch

    return fine_tuning.train(job)
