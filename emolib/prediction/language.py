"""Noticing texts in another language than the model's, whose scores look like any others and mean little."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import regex

from emolib.ready import catalog
from emolib.text.captions import WORD
from emolib.training.card import CLASSIFIER, ModelCard

SAMPLE = 60
LEAST_TEXTS = 3
"""Fewer are no evidence but by their script, so one English text never waits for the language identifier to load."""
LEAST_BYTES = 60
LEAST_SCRIPT_BYTES = 12
FOREIGN_SHARE = 0.6
ODDS = 1000
"""How much likelier than the model's language another must be, for a text to count as foreign."""
NAMED = 2
NAMED_SHARE = 0.15
"""A notice names so many languages, each of which has at least this share of the texts."""

_NOT_LATIN = regex.compile(r"(?![\p{Latin}\p{Common}\p{Inherited}])[\p{L}\p{M}]")
_NOT_PROSE = regex.compile(r"https?://\S+|[#@]\w+")
_ONLY_ENGLISH = regex.compile(
    r"\b(?:the|and|you|that|this|with|have|it|my|are|not|but|they|what|just|when|about|would|been|from|your|i'm)\b"
)
_KIN = [
    {"zh", "yue", "wuu"},
    {"ar", "ary", "arz"},
    {"id", "ms", "jv"},
    {"su", "jv"},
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
    "mr": "Marathi",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sv": "Swedish",
    "uk": "Ukrainian",
    "zh": "Chinese",
}


def language_notice(card: ModelCard, texts: Sequence[str]) -> str | None:
    """Say what the user should know, if most of these texts are clearly not in the model's language."""
    expected = _languages(card)
    if not expected or not (found := other_languages(texts, *expected)):
        return None
    subject = "This text seems" if len(texts) == 1 else "These texts seem"
    seem = f"{subject} to be in {' and '.join(map(_name, found[:NAMED]))}"
    if len(found) > NAMED:
        seem += ", among others"
    if len(expected) > 1:
        return f"{seem}, which {card.experiment} was not trained on. Check its scores with `emolib evaluate`."
    remedy = "train a model on such texts"
    multilingual = catalog.models().get(catalog.MULTILINGUAL)
    if multilingual and not _with_kin(_languages(ModelCard.read(multilingual))).isdisjoint(found):
        remedy = f"use {catalog.MULTILINGUAL}" + ("" if card.method == CLASSIFIER else f", or {remedy}")
    return (
        f"{seem}, but {card.experiment} was trained on {_name(expected[0])}. "
        f"Its scores mean little in another language: {remedy}."
    )


def _languages(card: ModelCard) -> list[str]:
    return [catalog.base_language(tag) for tag in card.language.split(",") if tag]


def _with_kin(languages: Collection[str]) -> set[str]:
    return set(languages).union(*(kin for kin in _KIN if not kin.isdisjoint(languages)))


def other_languages(texts: Sequence[str], *expected: str) -> list[str]:
    """Name a sample's languages, commonest first, if it is foreign both taken together and, mostly, text by text."""
    filled = [text for text in texts if text]
    spread = filled[:: max(1, math.ceil(len(filled) / SAMPLE))]
    prose = (" ".join(WORD.findall(_NOT_PROSE.sub(" ", text[:300].lower()))) for text in spread)
    sample = [text for text in dict.fromkeys(prose) if text]
    together = " ".join(sample)
    is_enough = len(sample) >= LEAST_TEXTS and len(together.encode()) >= LEAST_BYTES
    if not is_enough and not (expected == ("en",) and _is_other_script(together)):
        return []
    plainly_english = sum(bool(_ONLY_ENGLISH.search(text)) for text in sample)
    if "en" in expected and plainly_english > (1 - FOREIGN_SHARE) * len(sample):
        return []

    import py3langid  # its first use takes half a second

    own = _with_kin(expected)
    ranked = py3langid.rank(together)
    overall = ranked[0][0]
    if overall in own or overall == "zxx" or own.isdisjoint(dict(ranked)):  # zxx is no language at all
        return []
    foreign: Counter[str] = Counter()
    for text in sample:
        scores = dict(py3langid.rank(text))
        least = max(scores[code] for code in own & scores.keys()) + math.log(ODDS)
        best = max(scores, key=scores.__getitem__)
        if best != "zxx" and scores[best] > least:
            foreign[overall if best in _with_kin([overall]) else best] += 1
    if foreign.total() < FOREIGN_SHARE * len(sample):
        return []
    common = [code for code, count in foreign.most_common() if count >= max(2, NAMED_SHARE * len(sample))]
    return common or [overall]


def _is_other_script(text: str) -> bool:
    """Tell whether most letters are not Latin, and are too many for a face such as ಠ_ಠ."""
    letters = "".join(_NOT_LATIN.findall(text))
    return len(letters.encode()) >= LEAST_SCRIPT_BYTES and 2 * len(letters) > len(text)


def _name(code: str) -> str:
    return f"{_NAMES[code]} ({code})" if code in _NAMES else f'the language "{code}"'
