"""The four variants of MEDA, and the paper's experiments on them."""

from collections.abc import Iterator

import numpy as np
import torch

from emolib.features.bundle import required
from emolib.methods.meda import report_tables
from emolib.methods.meda.fitting import MedaFitter
from emolib.methods.meda.inputs import EmotionWords, Sentences
from emolib.methods.meda.model import save
from emolib.methods.meda.params import AT_HALF, LEVELS, Params
from emolib.nn.context import in_order
from emolib.pretrained.device import resolve
from emolib.training.decision import Decision
from emolib.training.job import Job, Outcome


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    lexicon = job.lexicon
    vectors = required(job.features.words, "words")
    general = required(job.features.sentences, "sentences")
    words = EmotionWords.find(job.tokens, lexicon.readers(), vectors, params.network.slots)
    sentences = Sentences.of(job.corpus.rows, general.values, words, params.network, resolve(params.training.device))
    fitter = MedaFitter(job, sentences, params.network)
    network = fitter.fit()
    levels = network.levels(sentences, job.fold.held_out)
    for number, variant in enumerate(LEVELS):
        yield Outcome(variant, levels[..., number], curves=vars(fitter.histories[variant]))
    meda = levels[..., LEVELS.index("meda")]
    shown = (*report_tables.correlations(job, meda), report_tables.fusion(network.weights.tolist()))
    yield Outcome("meda_fs", network.fuse(levels), exhibits=shown)
    if job.model:
        if params.headline in LEVELS:
            network.weights.copy_(torch.eye(len(LEVELS))[LEVELS.index(params.headline)])
        save(network, lexicon.whole, vectors, general.encoding, job.model)
    yield from _without_emotion_words(job, sentences)
    yield from _other_losses(job, fitter, meda)


def _without_emotion_words(job: Job[Params], sentences: Sentences) -> Iterator[Outcome]:
    if job.params.without_emotion_words:
        config = job.params.network.model_copy(update={"emotion_words": False})
        network = MedaFitter(job, sentences, config, "-bare").fit()
        levels = network.levels(sentences, job.fold.held_out)
        yield Outcome("meda_no_emotion", levels[..., LEVELS.index("meda")])
        yield Outcome("meda_fs_no_emotion", network.fuse(levels))


def _other_losses(job: Job[Params], fitter: MedaFitter, meda: np.ndarray) -> Iterator[Outcome]:
    def scores(variant: str, **changes: object) -> np.ndarray:
        loss = job.params.loss.model_copy(update=changes)
        if loss == job.params.loss:
            return meda
        model = fitter.fit_meda(variant, loss)
        return in_order(model, lambda rows: fitter.logits(model, rows).sigmoid(), job.fold.held_out)

    def at_half(variant: str, values: np.ndarray) -> Outcome:
        return Outcome(variant, values, Decision()(job.corpus.tasks, values).chosen)

    if job.params.other_losses:
        yield at_half("meda" + AT_HALF, meda)
    for kind in job.params.other_losses:
        variant = f"meda_{kind}"
        values = scores(variant, kind=kind)
        yield Outcome(variant, values)
        yield at_half(variant + AT_HALF, values)
    for w in job.params.w_sweep:
        variant = f"w={w}"
        yield at_half(variant, scores(variant, kind="ml_focal", w=w))
