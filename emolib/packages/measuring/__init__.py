"""Measuring a package as its users load it. What is found holds no corpus text, and is all that its card says."""

from collections import Counter
from pathlib import Path
from typing import Any

from emolib.base.files import files_under
from emolib.base.settings import Settings
from emolib.corpora.audit import Audit
from emolib.corpora.ingest import read_usable
from emolib.corpus import Corpus, Tasks, parts_of
from emolib.evaluation import transfer
from emolib.evaluation.transfer import Figure, Score
from emolib.metrics import Scores
from emolib.packages.params import PackageParams
from emolib.pretrained.runtime import WEIGHTS
from emolib.ready import classifier
from emolib.training.card import ModelCard, variant_folders
from emolib.training.link import task_scores


class Measures(Settings):
    transfer: dict[str, Figure]
    variants: dict[str, dict[str, Figure]]
    """Each variant that is like a corpus has a figure for each part of it."""
    behaviour: dict[str, Figure]


class PackageRecord(Settings):
    """This is results/packages/NAME.json."""

    name: str
    params: dict[str, Any]
    """The package's entry and those that it rests on, by section."""
    commit: str | None
    weights: str
    """The SHA-256 of the network's weights."""
    bytes: int
    training_rows: dict[str, int]
    """So many rows of each part could be trained on."""
    dropped: dict[str, int]
    measures: Measures

    @classmethod
    def of(cls, folder: Path, corpus: Corpus, audit: Audit, **known: Any) -> "PackageRecord":
        card = ModelCard.read(folder)
        training = corpus.rows[corpus.rows["split"] == "train"]
        return cls(
            name=card.experiment,
            weights=card.files[WEIGHTS],
            bytes=sum(file.stat().st_size for file in files_under(folder)),
            training_rows=dict(sorted(Counter(parts_of(training, outer=True)).items())),
            dropped=audit.dropped,
            **known,
        )


def measure(folder: Path, params: PackageParams) -> Measures:
    split = params.measure_on
    headline = scoring(folder)
    targets = Tasks(ModelCard.read(folder).tasks).targets
    corpora = {name: read_usable(entry) for name, entry in params.transfer.items()}
    variants = {}
    for name, variant in params.variants.items():
        if variant.like:
            score = scoring(variant_folders(folder).get(name, folder))
            variants[name] = transfer.by_part(score, read_usable(variant.like), split, variant.parts)
    behaviour = {}
    if params.behaviour and split == "test":
        behaviour = transfer.behaviour(headline, targets, read_usable(params.behaviour))
    found = transfer.transfer(headline, targets, corpora, split)
    return Measures(transfer=found, variants=variants, behaviour=behaviour)


def scoring(folder: Path) -> Score:
    card = ModelCard.read(folder)
    tasks = Tasks(card.tasks)
    model = classifier.load(folder, tasks)

    def score(texts: list[str]) -> Scores:
        logits = model.config.readout(model.network(model.tokenizer(texts)))
        return card.decision(tasks, task_scores(model.task, logits))

    return score
