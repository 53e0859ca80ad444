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
from emolib.studies.entries import Document

Encoder = dict[str, str]

ENCODERS = {
    "en": ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    "zh": ("google-bert/bert-base-chinese", "8f23c25b06e129b6c986331a13d8d025a92cf0ea"),
}
MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)


def usual_methods(corpus: Corpus) -> list[str]:
    """The floor, and the best method that suits the kind and trains in minutes on a CPU."""
    kind = corpus.tasks[-1].kind
    best = {"single": "edl", "distribution": "edl", "multi": "meda", "regression": "ensemble"}[kind]
    return ["linear", "multimodal" if "image" in corpus.rows and suits("multimodal", corpus) else best]


def suits(method: str, corpus: Corpus) -> bool:
    return all(task.kind in METHODS.load(method, "params").Params.kinds for task in corpus.tasks)


def entries(method: str, name: str, corpus: Corpus) -> Document:
    """By section: the experiment `<method>-<name>`, and what it rests on beside the corpus."""
    if method not in (usable := [each for each in _RECIPES if each in METHODS.names() and suits(each, corpus)]):
        raise EmolibError(f"--method {method}: the methods that suit these labels are {', '.join(usable)}.")
    model, revision = ENCODERS.get(corpus.meta.language, MULTILINGUAL)
    recipe, key = _RECIPES[method]({"name": model, "revision": revision}, corpus), f"{method}-{name}"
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


def _edl(encoder: Encoder, corpus: Corpus) -> _Recipe:
    """On the study's validation rows no enhancer classifies reliably better than none, and some do far worse."""
    enhancer = "distilled" if corpus.tasks[0].kind == "distribution" else "onehot"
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
    "edl": _edl,
    "meda": _meda,
    "ensemble": lambda encoder, _: _Recipe(_words(encoder), params={"single_task": False}),
    "multimodal": lambda encoder, _: _Recipe(_words(encoder) | {"emoji": {}, "images": {}}),
}
