from emolib.corpus import Corpus
from emolib.training.recipe import CURVE_UP_TO, Recipe


def recipe(corpus: Corpus) -> Recipe:
    """The encoder is left to the preset, so that changing the preset is the only edit that fine-tuning takes."""
    features: dict[str, dict] = {"images": {}} if "image" in corpus.rows else {}
    params: dict[str, object] = {"preset": "frozen", "weigh_classes": True}
    if len(corpus) > CURVE_UP_TO:
        params["learning_curve"] = []
    return Recipe(features=features, params=params)
