"""A ready model as the source of label distributions."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.enhancement.ready import Reading
from emolib.ready import catalog, classifier
from emolib.ready.encoder import ReadyEncoder
from emolib.training.link import task_scores


def model_for(model: str, corpus: Corpus) -> Path:
    """Return a ready model's folder, and refuse one that was not taught the corpus's language."""
    folder = catalog.models().get(model)
    if folder is None:
        raise EmolibError(f"No ready model is named {model!r}. They are {', '.join(catalog.models())}.")
    language = corpus.meta.language
    if catalog.base_language(language) not in classifier.read_config(folder).languages:
        raise EmolibError(f"{model} was not taught {language}. Name another ready `model`, or use distilled.")
    return folder


def read_corpus(model: str, corpus: Corpus, cache: Path | None = None) -> Reading:
    """Run a ready model over a corpus's texts. With a `cache` folder, only new texts are encoded."""
    encoder = ReadyEncoder.load(model_for(model, corpus))
    encoded = encoder(corpus.rows["text"].tolist(), cache)
    tasks, readout = encoder.readouts()[0]
    return Reading(tasks.targets, task_scores(tasks[0], readout(encoded.logits)), encoded.vectors)
