"""Each baseline in turn, on the same rows and features."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch

from emolib.features.bundle import required
from emolib.methods.baselines import naive_bayes
from emolib.methods.baselines.base import Baseline, BaselineConfig, Examples
from emolib.methods.baselines.model import NETWORKS, save
from emolib.methods.baselines.params import Params
from emolib.metrics import Scores, merit
from emolib.nn.checkpoint import History
from emolib.nn.context import fit_in_runs, run_length
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.text.hashing import word_digest
from emolib.training.job import Job, Outcome
from emolib.training.polarity import polarity


def train(job: Job[Params]) -> Iterator[Outcome]:
    params = job.params
    rows = job.fold.train
    encoded = required(job.features.sentences, "sentences")
    vectors = required(job.features.words, "words")
    counts = np.bincount(job.tokens.take(rows).ids, minlength=len(job.tokens.words))
    frequent = [job.tokens.words[i] for i in np.flatnonzero(counts >= params.network.min_count)]
    config = BaselineConfig(
        variant=params.headline,
        network=params.network,
        labels=job.corpus.targets.shape[1],
        sentence_size=encoded.values.shape[1],
        word_size=vectors.width,
        vocabulary=tuple(sorted(map(word_digest, frequent))),
        hashed=True,
        name_emoji=True,
    )
    sentences = torch.from_numpy(encoded.values).to(resolve(params.training.device))
    examples = Examples.of(config, job.corpus.rows, job.tokens, vectors, sentences)
    signs = torch.tensor(polarity(job.corpus, params.polarity)).long()
    examples = replace(examples, polarity=signs.to(sentences.device))
    for variant in dict.fromkeys(params.variants):
        if variant not in NETWORKS:
            yield _naive_bayes(job, variant, encoded.values.astype(np.float32))
            continue
        torch.manual_seed(job.seed)
        network = NETWORKS[variant](config).to(sentences.device)
        history = _fit(job, variant, network, examples)
        if folder := job.model_folder(variant):
            save(config, network, vectors, encoded.encoding, folder)
        yield Outcome(variant, *network.predict(examples, job.fold.held_out), curves=vars(history))


def _naive_bayes(job: Job[Params], variant: str, features: np.ndarray) -> Outcome:
    problem = features[job.fold.train], job.corpus.targets[job.fold.train] > 0, features[job.fold.held_out]
    if variant == "lp":
        return Outcome(variant, *naive_bayes.label_powerset(*problem))
    if variant == "br":
        return Outcome(variant, naive_bayes.binary_relevance(*problem))
    return Outcome(variant, naive_bayes.classifier_chain(*problem))


def _fit(job: Job[Params], variant: str, network: Baseline, examples: Examples) -> History:
    rows = job.fold.train
    training = job.params.training
    state = job.checkpoint(variant)
    epochs = job.tuned(variant)
    labels = torch.from_numpy(job.corpus.targets > 0).float().to(examples.sentences.device)
    network.prepare(examples, rows, labels[rows])

    def loss(batch: np.ndarray) -> torch.Tensor:
        return network.loss(examples, batch, labels[batch])

    def validate() -> float:
        values, chosen = network.predict(examples, job.fold.validation)
        if chosen is None:
            return job.validate(values)
        return merit(job.metric, job.corpus.tasks, job.corpus.targets[job.fold.validation], Scores(values, chosen))

    run = run_length(examples.windows)
    if variant == "han" and run > 1:
        return fit_in_runs(network, loss, validate, rows, training, run=run, seed=job.seed, state=state, epochs=epochs)
    lengths = examples.tokens.lengths[rows]
    return fit(
        network, lambda batch: loss(rows[batch]), validate, lengths, training, seed=job.seed, state=state, epochs=epochs
    )
