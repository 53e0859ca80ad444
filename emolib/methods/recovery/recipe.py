from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """These are the enhancers that need no lexicon."""
    enhancers: dict[str, dict] = {"onehot": {}, "smoothing": {"epsilon": 0.6}, "mwle": {}, "distilled": {}}
    return Recipe(enhancers=enhancers, params={"headline": "distilled"})
