"""Label enhancement on a user's own corpus: what `emolib add --enhance` and `emolib.enhance` both decide and check."""

from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError
from emolib.corpus import Corpus
from emolib.enhancement.enhance import top_labels
from emolib.enhancement.ready import matching
from emolib.enhancement.wheel import WHEEL, places
from emolib.lexicons.table import Lexicon
from emolib.ready import catalog as ready_catalog
from emolib.ready.teacher import model_for
from emolib.stage_table import SECTIONS
from emolib.studies import catalog
from emolib.studies.entries import Document, closure
from emolib.tables.table import listing
from emolib.training.card import ModelCard

ENHANCERS = ("ewlle", "lle", "mwle", "distilled", "ready", "smoothing", "onehot")
WITH_LEXICON = ("ewlle", "lle")
ON_THE_WHEEL = ("ewlle", "lle", "mwle")
LEXICONS = ("emolex_senticnet", "nrc_emolex", "emosenticnet")
"""These English lexicons of emotions are downloaded. The first is the paper's, and the default."""

_WHEEL_NAMES = ", ".join(WHEEL).replace("expect", "anticipation")


def defaults(language: str, enhancer: str) -> dict[str, Any]:
    """Return the settings that a language calls for: outside English, `ready` reads the multilingual model."""
    is_english = ready_catalog.base_language(language) == "en"
    if enhancer != "ready" or is_english or ready_catalog.MULTILINGUAL not in ready_catalog.models():
        return {}
    return {"model": ready_catalog.MULTILINGUAL}


def check(corpus: Corpus, enhancer: str, has_lexicon: bool, settings: dict[str, Any] | None = None) -> list[str]:
    """Refuse a choice that would leave every label as it is, and return notes on the labels that it leaves so."""
    if enhancer not in ENHANCERS:
        raise EmolibError(f"No enhancer is named {enhancer!r}. The enhancers are {listing(ENHANCERS)}.")
    if has_lexicon and enhancer not in WITH_LEXICON:
        raise EmolibError(f"{enhancer} reads no lexicon. Those that do are {' and '.join(WITH_LEXICON)}.")
    labels = top_labels(corpus)[0].tasks.targets
    settings = defaults(corpus.meta.language, enhancer) | (settings or {})
    if enhancer == "ready" and not settings.get("adapt"):
        return _check_ready(corpus, labels, settings.get("model", ready_catalog.ENGLISH))
    if enhancer not in ON_THE_WHEEL:
        return []
    off = [label for label, place in zip(labels, places(labels), strict=True) if place < 0]
    if len(labels) - len(off) < 2:
        raise EmolibError(
            f"{enhancer} needs at least two labels on Plutchik's wheel ({_WHEEL_NAMES}), but the labels are "
            f"{listing(labels)}. Rename them, or use distilled or smoothing."
        )
    if enhancer in WITH_LEXICON and not has_lexicon and ready_catalog.base_language(corpus.meta.language) != "en":
        raise EmolibError(f"The usual lexicon is English, and these texts are {corpus.meta.language}. Give your own.")
    return [f"Not on Plutchik's wheel, so {enhancer} leaves them one-hot: {listing(off)}."] if off else []


def _check_ready(corpus: Corpus, labels: list[str], model: str) -> list[str]:
    same = matching(ModelCard.read(model_for(model, corpus)).tasks[0].targets, labels)
    off = [label for label, column in zip(labels, same.T, strict=True) if not column.any()]
    return [f"Not among the labels of {model}, so ready leaves them one-hot: {listing(off)}."] if off else []


def check_lexicon(lexicon: Lexicon, where: str | Path) -> None:
    """Refuse a lexicon that could cast no vote."""
    categories = sorted(set(lexicon.entries["category"]))
    if (places(categories) < 0).all():
        raise EmolibError(
            f"{where}: none of its categories ({listing(categories)}) is on Plutchik's wheel: {_WHEEL_NAMES}. "
            "Give each word an emotion, as in the row `furious,anger`."
        )


def no_such_lexicon(name: str | Path) -> EmolibError:
    return EmolibError(f"{name} is neither a file nor a lexicon. The ready-made ones are {listing(LEXICONS)}.")


def lexicon_entries(name: str) -> Document:
    """Return a ready-made lexicon's entry and all that it rests on, in the shape of params.yaml."""
    ready = catalog.entries()
    ready["lexicons"].setdefault(name, {"wordlists": [name]})
    entries: Document = {section: {} for section in SECTIONS}
    for section, key in closure(ready, "lexicons", name):
        entries[section][key] = None if section == "sources" else ready[section][key]
    return entries
