from emolib.corpus import Corpus
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """MEDA has a channel for each label, so with many rows and labels the channels are narrower."""
    params: dict[str, dict] = {}
    if corpus.targets.size > 100_000:
        params = {
            "network": {"slots": 6, "word_width": 16, "attention_width": 16, "width": 32},
            "training": {"learning_rate": 0.003, "epochs": 8},
        }
    return Recipe(features={"words": {}, "sentences": {}}, mines_lexicon=True, params=params)
