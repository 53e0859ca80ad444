"""How the method is set up for a user's own corpus."""

from emolib.corpus import Corpus
from emolib.pretrained.usual import usual_encoder
from emolib.training.recipe import Recipe


def recipe(corpus: Corpus) -> Recipe:
    """It starts from the small encoder for the corpus's language."""
    return Recipe(params={"encoder": usual_encoder("frozen", corpus.meta.language).model_dump(), "layers": 3})
