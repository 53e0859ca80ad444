"""The entries that train a method on a user's own corpus, for params.yaml and for Python callers alike."""

from importlib.util import find_spec
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.settings import NO_PATH, NONE
from emolib.corpus import Corpus
from emolib.methods import METHODS
from emolib.pretrained.usual import usual_encoder
from emolib.studies.entries import Document
from emolib.training.recipe import Recipe

FOR_TABLES = ("linear", "encoder")
"""A table gets the floor, and the best method that trains in minutes on a CPU."""
FOR_POSTS = ("linear", "multimodal")
NOT_PREDICTING = ("recovery", "backbone")
"""These methods serve other experiments, and give no model to score texts with."""


def suits(method: str, corpus: Corpus) -> bool:
    kinds = METHODS.load(method, "params").Params.kinds
    return all(task.kind in kinds for task in corpus.tasks)


def recipe(method: str, corpus: Corpus) -> Recipe:
    """Return a method's own recipe. One without a recipe.py gets the plainest of each input that it `needs`."""
    if method not in METHODS.names() or not suits(method, corpus):
        usable = [name for name in METHODS.names() if suits(name, corpus)]
        raise EmolibError(f"--method {method}: the methods that suit these labels are {', '.join(usable)}.")
    if find_spec(f"{METHODS.package}.{method}.recipe"):
        return METHODS.load(method, "recipe").recipe(corpus)
    needs = METHODS.load(method, "params").Params.needs
    return Recipe(
        features={"words": {}} if "features" in needs else {},
        enhancers={"onehot": {}} if "targets" in needs else {},
        mines_lexicon="lexicon" in needs,
    )


def entries(method: str, name: str, corpus: Corpus) -> Document:
    """Return, by section, the experiment `<method>-<name>` and what it rests on beside the corpus `name`."""
    wanted = recipe(method, corpus)
    key = f"{method}-{name}"
    experiment = {"method": method, "corpus": name, "lexicon": NONE, "features": NONE, "targets": NONE}
    made: Document = {}
    if wanted.features:
        build = {builder: _usual_options(builder, corpus) | options for builder, options in wanted.features.items()}
        made["features"] = {"corpus": name, "vectors": NO_PATH, "knowledge": NO_PATH, "build": build}
        experiment["features"] = key
    if wanted.enhancers:
        made["targets"] = {"corpus": name, "lexicon": NONE, "enhancers": wanted.enhancers}
        experiment["targets"] = key
    if wanted.mines_lexicon:
        made["mined_lexicons"] = {"corpus": name}
        experiment["lexicon"] = key
    made["experiments"] = experiment | wanted.params
    return {section: {key: entry} for section, entry in made.items()}


def _usual_options(builder: str, corpus: Corpus) -> dict[str, Any]:
    encoder = usual_encoder("frozen", corpus.meta.language).model_dump()
    if builder == "words":
        return {"encoder": encoder, "keep": 10_000}
    return {"encoder": encoder} if builder == "sentences" else {}
