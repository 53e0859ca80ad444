"""Labelling posts by their emotion hashtag, with the filters of Illendula & Sheth (2019)."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain

import numpy as np
import pandas as pd
import regex
from pydantic import Field, PositiveInt

from emolib.base.parallel import cores, spread
from emolib.base.progress import track
from emolib.base.settings import Settings
from emolib.corpora.labelled_posts import report_tables
from emolib.corpora.rows import Rows
from emolib.corpus import Task
from emolib.posts.hashtags import Hashtags, default_hashtags
from emolib.posts.language import is_english
from emolib.text.captions import HASHTAG, MENTION, rewrite, spelling
from emolib.text.clean import clean

RULES = NO_EMOTION, SEVERAL_EMOTIONS, LINK, NOT_ENGLISH, NO_TEXT = (
    "no emotion hashtag",
    "hashtags of several emotions",
    "holds a URL",
    "not in English",
    "nothing but emotion hashtags",
)
"""In the order in which they apply. A post is counted under the first that drops it."""

CHUNK = 25_000

_URL = regex.compile(r"(?i)https?:/|\bwww\.\w|\w\.(?:com|org|net)\b|\w\.[a-z]{2,3}/\w")


class Labelling(Settings):
    hashtags: Hashtags = Field(default_factory=default_hashtags)
    min_posts: PositiveInt = 1
    """An emotion with fewer posts is dropped."""


@dataclass(frozen=True)
class _Labelled:
    texts: pd.Series
    emotions: np.ndarray
    """Numbers in the list of emotions."""
    rules: np.ndarray
    """The number of the rule that drops each post, or -1."""


def label(frame: pd.DataFrame, options: Labelling, dropped: Counter[str] | None = None) -> Rows:
    """Return the posts that pass every filter, with rewritten texts.

    `dropped` counts those that the reader left out.
    """
    listed = dict(sorted(options.hashtags.items()))
    min_posts = options.min_posts
    chunks = [frame["text"].iloc[start : start + CHUNK] for start in range(0, len(frame) or 1, CHUNK)]
    work = spread(partial(_label, hashtags=listed), chunks, min(cores(), len(chunks) // 2))
    parts = list(track(work, "Labelling posts", len(chunks)))
    rules = np.concatenate([part.rules for part in parts])
    funnel = Counter(dropped) + Counter({rule: int((rules == number).sum()) for number, rule in enumerate(RULES)})

    emotions = np.concatenate([part.emotions for part in parts])
    sizes = np.bincount(emotions[rules < 0], minlength=len(listed))
    funnel += {
        f"fewer than {min_posts} posts: {name}": int(n) for name, n in zip(listed, sizes, strict=True) if n < min_posts
    }
    classes = np.flatnonzero(sizes >= min_posts)
    kept = (rules < 0) & np.isin(emotions, classes)
    rows = Rows(
        frame.assign(text=pd.concat([part.texts for part in parts]).array)[kept].reset_index(drop=True),
        (emotions[kept, None] == classes).astype(float),
        (Task(kind="single", targets=tuple(list(listed)[number] for number in classes)),),
        funnel,
        hashtags=tuple(chain.from_iterable(listed.values())),
    )
    return replace(rows, exhibits=(report_tables.funnel(rows), *report_tables.emoji_use(rows, listed)))


def _label(captions: pd.Series, hashtags: Hashtags) -> _Labelled:
    emotion_of = {spelling(tag): number for number, tags in enumerate(hashtags.values()) for tag in tags}

    @cache  # each distinct space-free piece is searched once
    def findings(piece: str) -> tuple[int | str, ...]:
        piece = MENTION.sub(" ", piece)
        tags = [emotion_of[tag] for tag in map(spelling, HASHTAG.findall(piece)) if tag in emotion_of]
        return (*tags, LINK) if _URL.search(piece) else tuple(tags)

    texts = clean(captions.tolist())
    emotions = np.zeros(len(texts), np.int64)
    rules = np.full(len(texts), -1)
    for row, text in enumerate(texts):
        found = set(chain.from_iterable(map(findings, text.split())))
        own = found - {LINK}
        if len(own) != 1:
            rules[row] = RULES.index(SEVERAL_EMOTIONS if own else NO_EMOTION)
        elif LINK in found:
            rules[row] = RULES.index(LINK)
        elif not is_english(text):
            rules[row] = RULES.index(NOT_ENGLISH)
        else:
            emotions[row] = own.pop()
    passed = (text if rule < 0 else "" for text, rule in zip(texts, rules, strict=True))
    rewritten = pd.Series(rewrite(passed, emotion_of), dtype="str")
    rules[(rules < 0) & (rewritten == "").to_numpy()] = RULES.index(NO_TEXT)
    return _Labelled(rewritten, emotions, rules)
