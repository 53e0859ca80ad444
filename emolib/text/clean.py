"""Mending text the same way for training and for prediction."""

import re
import unicodedata
from collections.abc import Iterable

# An HTML entity, a control character, half of a cut emoji, or a lead byte of UTF-8 that was read as Latin-1.
# ftfy is slow, and has nothing to do on other texts.
_SUSPECT = re.compile(r"&#?\w+;|[\x00-\x08\x0e-\x1f\x7f-\x9f\xc2-\xf4\ud800-\udfff\ufeff]")


def clean(texts: Iterable[str]) -> list[str]:
    """Undo HTML entities and double encoding, compose accents, and collapse white space."""
    mended = (_mend(text) if _SUSPECT.search(text) else text for text in texts)
    return [unicodedata.normalize("NFC", " ".join(text.split())) for text in mended]


def _mend(text: str) -> str:
    import ftfy

    repairs = ftfy.TextFixerConfig(
        unescape_html=True, fix_character_width=False, uncurl_quotes=False, fix_line_breaks=False, explain=False
    )
    return ftfy.fix_text(text, repairs)


def normalise(text: str) -> str:
    """Return the form in which two clean texts count as duplicates."""
    return unicodedata.normalize("NFKC", text).casefold()
