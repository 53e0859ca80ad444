"""Whether a caption is in English."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from emolib.text.captions import HASHTAG, MENTION, WORD

ODDS = 20
"""How much likelier another language must be. Short English texts often come second by a little."""


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_english(text: str) -> bool:
    """Hashtags count only where there is no prose, since posts in every language carry English ones."""
    if "@" in text:
        text = MENTION.sub(" ", text)
    words = " ".join(WORD.findall(HASHTAG.sub(" ", text)) or WORD.findall(text))
    if not words or _identifier().classify(words)[0] == "en":
        return True
    ranked = _identifier().rank(words)
    return ranked[0][1] < ODDS * dict(ranked)["en"]
