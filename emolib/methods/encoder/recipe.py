from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """The encoder is left to the preset, so that changing the preset is the only edit that fine-tuning takes."""
    return Recipe(features={"images": {}} if "image" in corpus.rows else {}, params={"preset": "frozen"})
