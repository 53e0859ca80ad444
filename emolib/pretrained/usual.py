"""The Hugging Face encoders that are taken where an experiment names none."""

from typing import Literal

from emolib.pretrained.hub import HubModel

Preset = Literal["frozen", "cpu", "gpu"]

_REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "google-bert/bert-base-chinese": "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
}
_BY_LANGUAGE = {
    "frozen": {
        "en": "sentence-transformers/all-MiniLM-L6-v2",
        "zh": "google-bert/bert-base-chinese",
        None: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    },
    "cpu": {
        "en": "FacebookAI/roberta-base",
        "zh": "google-bert/bert-base-chinese",
        None: "FacebookAI/xlm-roberta-base",
    },
    "gpu": {"en": "FacebookAI/roberta-large", None: "FacebookAI/xlm-roberta-large"},
}


def usual_encoder(preset: Preset, language: str) -> HubModel:
    """Return the pinned Hugging Face encoder for a preset and a language."""
    name = _BY_LANGUAGE[preset].get(language, _BY_LANGUAGE[preset][None])
    return HubModel(name=name, revision=_REVISIONS[name])
