"""Noticing texts in another language than the model's, whose scores look like any others and mean little."""

import math
from collections.abc import Sequence

import regex

from emolib.ready import catalog
from emolib.text.captions import WORD
from emolib.training.card import CLASSIFIER, ModelCard

SAMPLE = 60
LEAST_TEXTS = 3
"""Fewer are no evidence, so scoring a single text never waits for the language identifier to load."""
LEAST_BYTES = 60
FOREIGN_SHARE = 0.6
ODDS = 1000
"""How much likelier than the model's language another must be, for a text to count as foreign."""

_NOT_PROSE = regex.compile(r"https?://\S+|[#@]\w+")
_ONLY_ENGLISH = regex.compile(
    r"\b(?:the|and|you|that|this|with|have|it|my|are|not|but|they|what|just|when|about|would|been|from|your|i'm)\b"
)
_KIN = [
    {"zh", "yue", "wuu"},
    {"ar", "ary", "arz"},
    {"id", "ms", "jv"},
    {"no", "nb", "nn", "da"},
    {"hr", "bs", "sr"},
    {"es", "ext", "an", "gl"},
    {"en", "pcm"},
]
"""Languages that the identifier takes for one another."""
_NAMES = {
    "ar": "Arabic",
    "de": "German",
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "hi": "Hindi",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ru": "Russian",
    "zh": "Chinese",
}


def language_notice(card: ModelCard, texts: Sequence[str]) -> str | None:
    """Say what the user should know, if most of these texts are clearly not in the model's language."""
    expected = _languages(card)
    if not expected or (found := other_language(texts, *expected)) is None:
        return None
    seem = f"These texts seem to be in {_name(found)}"
    if len(expected) > 1:
        return f"{seem}, which {card.experiment} was not trained on. Check its scores with `emolib evaluate`."
    remedy = "train a model on texts in this one"
    multilingual = catalog.models().get(catalog.MULTILINGUAL)
    if multilingual and not _kin(found).isdisjoint(_languages(ModelCard.read(multilingual))):
        remedy = f"use {catalog.MULTILINGUAL}" + ("" if card.method == CLASSIFIER else f", or {remedy}")
    return (
        f"{seem}, but {card.experiment} was trained on {_name(expected[0])}. "
        f"Its scores mean little in another language: {remedy}."
    )


def _languages(card: ModelCard) -> list[str]:
    return [catalog.base_language(tag) for tag in card.language.split(",") if tag]


def _kin(language: str) -> set[str]:
    return next((kin for kin in _KIN if language in kin), {language})


def other_language(texts: Sequence[str], *expected: str) -> str | None:
    """Name the language of a sample, if its texts are foreign both taken together and, mostly, one by one."""
    filled = [text for text in texts if text]
    spread = filled[:: max(1, math.ceil(len(filled) / SAMPLE))]
    prose = (" ".join(WORD.findall(_NOT_PROSE.sub(" ", text[:300].lower()))) for text in spread)
    sample = [text for text in dict.fromkeys(prose) if text]
    together = " ".join(sample)
    if len(sample) < LEAST_TEXTS or len(together.encode()) < LEAST_BYTES:
        return None
    plainly_english = sum(bool(_ONLY_ENGLISH.search(text)) for text in sample)
    if "en" in expected and plainly_english > (1 - FOREIGN_SHARE) * len(sample):
        return None

    import py3langid  # its first use takes half a second

    own = set().union(*map(_kin, expected))
    ranked = py3langid.rank(together)
    found = ranked[0][0]
    if found in own or found == "zxx" or own.isdisjoint(dict(ranked)):  # zxx is no language at all
        return None

    def is_foreign(text: str) -> bool:
        scores = dict(py3langid.rank(text))
        return scores[found] - max(scores[code] for code in own & scores.keys()) > math.log(ODDS)

    return found if sum(map(is_foreign, sample)) >= FOREIGN_SHARE * len(sample) else None


def _name(code: str) -> str:
    return f"{_NAMES[code]} ({code})" if code in _NAMES else f'the language "{code}"'
