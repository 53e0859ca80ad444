"""Near copies stay in one split, and the audit counts those that an official split parts."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from emolib.corpora.audit import Audit, audit
from emolib.text.copies import copy_groups, copy_keys
from emolib.text.dealing import groups
from emolib.text.similarity import similar_in_another_part
from tests.corpora.test_splits import build, places, protocols, rows_of, seeds
from tests.versions import SLOTS

FORMS = (
    "{}",
    "RT @fan_7: {}",
    "RT @a: RT @b.c: {}",
    "rt {}",
    "RT USER: {}",
    "So true RT @fan: {}",
    "“@fan: {}”",
    "@pal @mate {}",
    "{} (via @news)",
    "{} cc: ann@mail.example",
    "{} https://t.example/Ab1?x=2",
    "{} pic.twitter.com/Ab1",
    "www.example.org {}!!!",
)
LONG = "The council has voted to close the old library, and nobody who lives here was asked about it"


def sentences(rng, count):
    words = ["".join(rng.choice(list("bdfgklmnps"), 5)) for _ in range(60)]
    return [" ".join(rng.choice(words, 7)) for _ in range(count)]


def retweets(seed, count=40, copies=4):
    rng = np.random.default_rng(seed)
    labelled = zip(sentences(rng, count), rng.choice(["anger", "fear", "joy"], count), strict=True)
    rows = [
        (form.format(text), label, text)
        for text, label in labelled
        for form in rng.choice(FORMS, copies, replace=False)
    ]
    return pd.DataFrame(rows, columns=["text", "label", "original"])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", ["I can’t believe it, WE WON 🎉", "i cant believe it - we won🎉"])
def test_a_copy_has_the_key_of_its_original(form, text):
    assert copy_keys([form.format(text)]) == ["i cant believe it we won 🎉"]


def test_chinese_copies_share_a_key():
    assert len(set(copy_keys(["今天很开心", "今天 很开心！", "转发//@小明:今天很开心 http://t.example/a"]))) == 1


def test_different_texts_have_different_keys():
    texts = [
        "😭",
        "😍",
        "😭😍",
        ":)",
        ":(",
        "@ann",
        "@bob",
        "http://a.example/1",
        "http://a.example/2",
        "ok 😭",
        "ok 😍",
    ]
    texts += ["row 1", "row 2", "no RT @ann: wow", "yes RT @ann: wow", "went via Rome", "went Rome"]
    assert len(set(copy_keys(texts))) == len(texts)
    assert copy_keys(["RT @ann: 😭", "RT @ann: http://a.example/1"]) == ["😭", "http://a.example/1"]


@pytest.mark.parametrize(
    "cut", [f"RT @ann: {LONG[:70]}…", f"RT @ann: {LONG} htt...", f"{LONG[:61]}… https://t.example/1"]
)
def test_a_truncated_retweet_joins_its_original(cut):
    assert copy_groups([cut, "The council has voted", LONG])[0] == copy_keys([LONG])[0]


def test_a_text_that_only_trails_off_or_is_short_joins_nothing():
    assert len(set(copy_groups([LONG, f"{LONG[:70]}...", "RT @ann: The council…"]))) == 3


@given(seeds, protocols)
def test_copies_stay_together_and_new_ones_move_no_row(seed, split):
    frame = retweets(seed)
    for stratify in (False, True):
        rows = build(frame, stratify=stratify, **split).rows
        assert (rows.groupby("original")[["split", "fold"]].nunique() == 1).all(axis=None)
    assert places(build(frame.sample(frac=0.5, random_state=seed), **split)) <= places(build(frame, **split))


def test_a_plain_text_keeps_the_group_that_format_1_gave_it():
    assert groups(pd.DataFrame({"text": ["So glad you came"]})).tolist() == ["tso glad you came"]


def test_random_labels_on_retweets_score_at_chance(workspace):
    (workspace.root / "inputs").mkdir(exist_ok=True)
    retweets(0, count=400).drop(columns="original").to_csv("inputs/tweets.csv", index=False)
    workspace.set(
        corpora={"tweets": {"reader": "table", "path": "inputs/tweets.csv"}},
        experiments={"linear-tweets": {"method": "linear", "corpus": "tweets", **SLOTS}},
    )
    workspace.build("ingest", "preprocess", "train", "evaluate")
    assert workspace.metrics("linear-tweets")["linear"]["macro_f1"] < 0.47


def test_the_audit_counts_near_copies_across_an_official_split():
    frame = pd.DataFrame(
        [
            (LONG, "anger", "train"),
            ("What a lovely morning", "joy", "train"),
            ("Run for it", "fear", "dev"),
            ("RT @ann: what a lovely morning!", "joy", "test"),
            (LONG.replace("old", "new"), "anger", "test"),
            ("Run for it http://t.example/1", "fear", "test"),
        ],
        columns=["text", "label", "split"],
    )
    found = audit(build(frame), rows_of(frame))
    assert (found.duplicates, found.near_copies, found.similar) == (0, 2, 2)
    assert found.overlap == {"test in dev": 1, "test in train": 1, "dev in train": 0}
    older = Audit.model_validate(found.model_dump(exclude={"near_copies", "similar"}))
    assert older.similar is None and older.overlap == found.overlap


def test_minhash_finds_what_comparing_every_pair_finds():
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.choice(500, 12, replace=False)) for _ in range(150)]
    texts += [" ".join([*text.split()[rng.integers(5) :], "more"]) for text in texts]
    parts, words = rng.integers(3, size=len(texts)), [set(text.split()) for text in texts]
    expected = np.zeros(len(texts), bool)
    for a, b in combinations(range(len(texts)), 2):
        if parts[a] != parts[b] and len(words[a] & words[b]) / len(words[a] | words[b]) >= 0.7:
            expected[[a, b]] = True
    found = similar_in_another_part(texts, parts)
    assert not (found & ~expected).any() and found.sum() >= 0.97 * expected.sum() > 50
