from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """These are the enhancers that need no lexicon."""
    return Recipe(enhancers={"onehot": {}, "mwle": {}, "distilled": {}}, params={"headline": "distilled"})
