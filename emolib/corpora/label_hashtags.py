"""Hashtags that give a row's label away. A model would learn to read them, and its score would mean nothing."""

from dataclasses import replace

import pandas as pd
import regex

from emolib.corpora.rows import Rows
from emolib.corpus import Tasks
from emolib.posts.hashtags import default_hashtags
from emolib.text.captions import HASHTAG, spelling, without_hashtags

COLLECTED_SHARE = 0.5
"""People seldom tag their emotion. If this share of the texts do, the rows were collected by those hashtags."""


def remove_label_hashtags(rows: Rows) -> Rows:
    """Take the hashtags that give a label away out of a user's texts. Call it on rows that have their ids."""
    texts = rows.frame["text"].tolist()
    if not (hashtags := _giveaways(texts, Tasks(rows.tasks).targets)):
        return rows
    frame = rows.frame.assign(text=pd.array(without_hashtags(texts, hashtags), "str"))
    changed = int((frame["text"] != rows.frame["text"]).sum())
    note = f"Texts with a hashtag that gives the label away, which is removed here and at prediction: {changed:,}."
    rows = replace(rows, frame=frame, label_hashtags=hashtags, notes=(*rows.notes, note))
    return rows.drop(frame["text"] == "", "nothing but emotion hashtags")


def _giveaways(texts: list[str], labels: list[str]) -> tuple[str, ...]:
    """Return the labels' names, and all emotion hashtags if those collected the rows. No row's label is looked at."""
    tagged = [set(map(spelling, HASHTAG.findall(text))) for text in texts if "#" in text or "＃" in text]
    if not tagged:
        return ()
    names = {spelling(form) for label in labels for form in _as_hashtags(label)}
    emotions = names | {spelling(tag) for tags in default_hashtags().values() for tag in tags}
    if sum(not emotions.isdisjoint(tags) for tags in tagged) >= COLLECTED_SHARE * len(texts):
        return tuple(sorted(emotions))
    if any(not names.isdisjoint(tags) for tags in tagged):
        return tuple(sorted(names))
    return ()


def _as_hashtags(label: str) -> tuple[str, ...]:
    """`Very happy` is #veryhappy or #very_happy. A code has none, since #1 is no label."""
    if not any(map(str.isalpha, label)):
        return ()
    words = regex.findall(r"[\p{L}\p{N}\p{M}]+", label)
    return "".join(words), "_".join(words)
