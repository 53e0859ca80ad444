from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    return Recipe(features={"words": {}}, params={"single_task": False})
