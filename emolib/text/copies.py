"""Recognising near copies: texts that differ only by retweet marks, mentions, links, case, punctuation or spacing."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import regex

from emolib.text.clean import normalise

MIN_STEM = 40
"""The characters that a truncated retweet must share with a text to count as its copy."""
MIN_QUOTED = 4
"""The words that a retweet with a comment must quote to count as a copy of what it quotes."""

# A pattern that scans a run is anchored at the run's start and never backtracks, so the time is linear.
_LINK = r"(?:https?:/|\bwww\.|(?<![a-z0-9.-])(?:[a-z0-9-]++\.)++[a-z]{2,3}/)[!-~]*+|\b(?:http)?url\b"
_MENTION = r"(?:(?<![a-z0-9.+_-])[a-z0-9.+_-]++(?=@[\w-]++\.[a-z]{2}))?@\w++(?:\.\w++)*+|\buser\b"
"""A name, an e-mail address, or the placeholder that stands for one in posts and in anonymised corpora."""
_CREDIT = r"(?:\b(?:rt|mt|qt|via|cc|h/t|retweet(?:ed)?)\W{0,3}?)?"
_MARKS = regex.compile(rf"^\W*+rt\b|{_CREDIT}(?:{_LINK}|{_MENTION})")
_MARKS_BUT_LINKS = regex.compile(rf"^\W*+rt\b|{_CREDIT}(?:{_MENTION}):?")
_MAY_HAVE_MARKS = regex.compile(r"[@/]|www\.|rt\b|url\b|user\b")

_QUOTING = regex.compile(r"(?:\b(?:rt|mt|qt) ?|//)@\w++(?:\.\w++)*+|\brt user\b")
_SILENT = regex.compile(r"['’‘`\p{Cf}\ufe0e\ufe0f]")
_WORD = regex.compile(r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}]]++|[\p{L}\p{N}\p{So}]", regex.V1)
"""Scripts without spaces count by the character, and so do emoji."""

_ENDS_CUT = regex.compile(r"\.\.\.( ?https?:/\S{0,100}+)?$")


def copy_keys(texts: Iterable[str]) -> list[str]:
    """Return, for each clean text, a key that its near copies share. The key depends on no other text.

    >>> copy_keys(["RT @ann: So GLAD! https://t.co/x1", "so glad (via @bob)"])
    ['so glad', 'so glad']
    """
    return [_key(normalise(text)) for text in texts]


def copy_groups(texts: Sequence[str]) -> list[str]:
    """These are `copy_keys`, except that a truncated retweet takes the key of its original if that is among `texts`."""
    keys = copy_keys(texts)
    truncated = [_is_truncated(text) for text in texts]
    if not any(truncated):
        return keys
    whole = {key for key, cut in zip(keys, truncated, strict=True) if not cut}
    ordered = sorted(whole)
    return [key if key in whole else _original(key, ordered) for key in keys]


def _key(text: str) -> str:
    words = _quoted_words(text) if _MAY_HAVE_MARKS.search(text) else _words(text)
    if words:
        return " ".join(words)
    # Without words or emoji, the link or the punctuation is all that tells one text from another.
    return " ".join(_MARKS_BUT_LINKS.sub(" ", text).split()) or text


def _words(text: str) -> list[str]:
    return _WORD.findall(_SILENT.sub("", text))


def _quoted_words(text: str) -> list[str]:
    """Return the words without marks. In `comment RT @name: original`, only those of the original count."""
    words: list[str] = []
    for part in reversed(_QUOTING.split(text)):
        words = _words(_MARKS.sub(" ", part)) + words
        if len(words) >= MIN_QUOTED:
            break
    return words


def _is_truncated(text: str) -> bool:
    """Twitter cuts a long retweet with an ellipsis, and a long tweet with an ellipsis and a link."""
    if "…" not in text and "..." not in text:
        return False
    text = normalise(text)
    end = _ENDS_CUT.search(text)
    return bool(end and (end[1] or _QUOTING.search(text)))


def _original(key: str, ordered: list[str]) -> str:
    """Return the first key that begins as this one does, whose last word may be half a word or half a link."""
    for stem in (key, key.rpartition(" ")[0]):
        place = bisect_left(ordered, stem)
        if len(stem) >= MIN_STEM and place < len(ordered) and ordered[place].startswith(stem):
            return ordered[place]
    return key
