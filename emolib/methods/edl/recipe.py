from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """On the study's validation rows no enhancer classifies reliably better than none, and some do far worse."""
    enhancer = "given" if corpus.tasks[0].kind == "distribution" else "onehot"
    return Recipe(features={"words": {}}, enhancers={enhancer: {}}, params={"headline": enhancer})
