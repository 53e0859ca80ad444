from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """The encoder is left to the preset, so that changing the preset is the only edit that fine-tuning takes."""
    features: dict[str, dict] = {"images": {}} if "image" in corpus.rows else {}
    return Recipe(features=features, params={"preset": "frozen", "weigh_classes": True})
