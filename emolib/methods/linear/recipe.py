from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    return Recipe(params={"weigh_classes": True, "learning_curve": [0.25, 0.5]})
