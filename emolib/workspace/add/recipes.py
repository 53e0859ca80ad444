"""Which methods a user's corpus gets, and the entries of params.yaml that each needs.

Nothing here downloads from anywhere but Hugging Face.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.settings import NO_PATH, NONE
from emolib.corpus import Corpus
from emolib.methods import METHODS
from emolib.methods.encoder.params import usual_encoder
from emolib.studies.entries import Document

Encoder = dict[str, str]

USUAL_METHODS = ("linear", "encoder")
"""The floor, and the best method that trains in minutes on a CPU."""


def suits(method: str, corpus: Corpus) -> bool:
    return all(task.kind in METHODS.load(method, "params").Params.kinds for task in corpus.tasks)


def entries(method: str, name: str, corpus: Corpus) -> Document:
    """By section: the experiment `<method>-<name>`, and what it rests on beside the corpus."""
    if method not in (usable := [each for each in _RECIPES if each in METHODS.names() and suits(each, corpus)]):
        raise EmolibError(f"--method {method}: the methods that suit these labels are {', '.join(usable)}.")
    recipe, key = (
        _RECIPES[method](usual_encoder("frozen", corpus.meta.language).model_dump(), corpus),
        f"{method}-{name}",
    )
    made: Document = {}
    if recipe.features:
        made["features"] = {"corpus": name, "vectors": NO_PATH, "knowledge": NO_PATH, "build": recipe.features}
    if recipe.enhancers:
        made["targets"] = {"corpus": name, "lexicon": NONE, "enhancers": recipe.enhancers}
    slots = {"lexicon": NONE} | {slot: key if slot in made else NONE for slot in ("features", "targets")}
    if recipe.mines:
        made["mined_lexicons"], slots["lexicon"] = {"corpus": name}, key
    made["experiments"] = {"method": method, "corpus": name, **slots, **(recipe.params or {})}
    return {section: {key: entry} for section, entry in made.items()}


@dataclass(frozen=True)
class _Recipe:
    features: dict[str, Any] | None = None
    enhancers: dict[str, Any] | None = None
    mines: bool = False
    """Whether it takes a lexicon that is mined from the training labels."""
    params: dict[str, Any] | None = None


def _words(encoder: Encoder) -> dict[str, Any]:
    return {"words": {"encoder": encoder, "keep": 10_000}}


def _encoder(encoder: Encoder, corpus: Corpus) -> _Recipe:
    """The encoder is left to the preset, so that changing that is the only edit that fine-tuning takes."""
    return _Recipe({"images": {}} if "image" in corpus.rows else None, params={"preset": "frozen"})


def _edl(encoder: Encoder, corpus: Corpus) -> _Recipe:
    """On the study's validation rows no enhancer classifies reliably better than none, and some do far worse."""
    enhancer = "given" if corpus.tasks[0].kind == "distribution" else "onehot"
    return _Recipe(_words(encoder), {enhancer: {}}, params={"headline": enhancer})


def _meda(encoder: Encoder, corpus: Corpus) -> _Recipe:
    """It has a channel for each label, so with many rows and labels the channels are narrower."""
    narrow = {
        "network": {"slots": 6, "word_width": 16, "attention_width": 16, "width": 32},
        "training": {"learning_rate": 0.003, "epochs": 8},
    }
    features = _words(encoder) | {"sentences": {"encoder": encoder}}
    return _Recipe(features, mines=True, params=narrow if corpus.targets.size > 100_000 else None)


_RECIPES: dict[str, Callable[[Encoder, Corpus], _Recipe]] = {
    "linear": lambda *_: _Recipe(),
    "encoder": _encoder,
    "edl": _edl,
    "meda": _meda,
    "ensemble": lambda encoder, _: _Recipe(_words(encoder), params={"single_task": False}),
    "multimodal": lambda encoder, _: _Recipe(_words(encoder) | {"emoji": {}, "images": {}}),
}
