from emolib.corpus import Corpus
from emolib.training.recipe import CURVE_UP_TO, Recipe


def recipe(corpus: Corpus) -> Recipe:
    curve = [0.25, 0.5] if len(corpus) <= CURVE_UP_TO else []
    return Recipe(params={"weigh_classes": True, "learning_curve": curve})
