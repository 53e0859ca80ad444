from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError
from emolib.corpora.audit import audit
from emolib.corpora.ingest import assemble, check_trainable, usable
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus

seeds = st.integers(0, 2**31)
protocols = st.sampled_from([{}, {"folds": 5}])


def table(seed, rows=300):
    rng = np.random.default_rng(seed)
    texts = [f"note {number}" for number in rng.integers(rows * 2, size=rows)]  # with duplicates
    return pd.DataFrame({"text": texts, "label": rng.choice(["joy", "fear", "anger"], rows, p=[0.6, 0.3, 0.1])})


def rows_of(frame):
    return usable(Rows.single(frame.drop(columns="label").reset_index(drop=True), frame["label"].tolist()))


def build(frame, **split):
    return assemble(rows_of(frame), SplitParams(**split))


def places(corpus):
    return set(corpus.rows[["id", "text", "split", "fold"]].itertuples(index=False))


@given(seeds, protocols)
def test_relabelling_and_adding_rows_move_no_other_row(seed, split):
    before = table(seed)
    after = pd.concat([before.assign(label=table(seed + 1)["label"]), table(seed + 2, 40)])
    assert places(build(before, **split)) <= places(build(after, **split))


@given(seeds, protocols, st.booleans())
def test_the_order_of_rows_changes_nothing(seed, split, stratify):
    frame = table(seed)
    one, other = (build(f, stratify=stratify, **split) for f in (frame, frame.sample(frac=1, random_state=seed)))
    assert one.rows["id"].is_unique
    assert one.rows.equals(other.rows) and np.array_equal(one.targets, other.targets)


@given(seeds, protocols, st.booleans())
def test_folds_part_the_rows_and_keep_duplicates_together(seed, split, stratify):
    frame = table(seed)
    frame.loc[::3, "text"] = frame["text"].str.upper() + "  "
    corpus = build(frame, stratify=stratify, **split)
    text = corpus.rows["text"].str.lower().to_numpy()
    for fold in corpus.folds():
        assert sorted([*fold.train, *fold.validation, *fold.test]) == list(range(len(frame)))
        parts = [set(text[rows]) for rows in (fold.train, fold.validation, fold.test)]
        assert sum(map(len, parts)) == len(set(text))
    if split:
        assert sorted(np.concatenate([fold.test for fold in corpus.folds()])) == list(range(len(frame)))


@given(seeds)
def test_stratified_folds_share_each_label_evenly(seed):
    corpus = build(table(seed).drop_duplicates("text"), folds=10, stratify=True)
    counts = np.array([corpus.targets[fold.test].sum(0) for fold in corpus.folds()])
    assert np.ptp(counts, axis=0).max() <= 1


def test_a_document_stays_together_and_in_reading_order():
    frame = table(0).assign(document=[f"d{row % 60}" for row in range(300)])
    rows = build(frame).rows
    assert rows.groupby("document")["split"].nunique().max() == 1
    assert rows.loc[rows["document"] == "d7", "text"].tolist() == frame["text"][7::60].tolist()


def test_an_official_split_is_kept_and_validation_comes_from_its_training_rows():
    frame = table(0).assign(id=range(300), split=["train"] * 250 + ["test"] * 50)
    rows = build(frame).rows
    assert set(rows.loc[rows["split"] == "test", "id"]) == set(map(str, range(250, 300)))
    assert 10 < (rows["split"] == "dev").sum() < 45


def test_only_a_repeated_id_is_replaced():
    rows = build(table(0).assign(id=["same", "same", *map(str, range(298))])).rows
    assert set(map(str, range(298))) < set(rows["id"]) and "same" not in set(rows["id"])


def test_the_audit_counts_what_is_wrong():
    frame = pd.DataFrame(
        [
            ("So glad", "joy", "train"),
            ("so  GLAD", "fear", "test"),
            ("Run!", "fear", "train"),
            ("Run!", "fear", "train"),
            ("Lovely", "joy", "dev"),
            (" ", "joy", "train"),
            ("Hm", "", "train"),
        ],
        columns=["text", "label", "split"],
    )
    found = audit(build(frame), rows_of(frame))
    assert (found.rows, found.duplicates, found.conflicts) == (5, 2, 1)
    assert found.labels == {"fear": 3, "joy": 2}
    assert found.overlap == {"test in dev": 0, "test in train": 1, "dev in train": 0}
    assert found.dropped == Counter({"no text": 1, "no label": 1})
    assert (found.lengths["min"], found.lengths["max"]) == (4, 7)


@pytest.mark.parametrize(
    ("frame", "message"), [(table(0, 2), "too few|every row"), (table(0).assign(label="joy"), "every row")]
)
def test_a_corpus_that_cannot_train_is_refused(frame, message):
    with pytest.raises(EmolibError, match=message):
        check_trainable(build(frame))


def test_labels_named_like_columns_survive_writing(tmp_path):
    corpus = build(table(0).replace({"label": {"joy": "text", "fear": "image"}}))
    corpus.write(tmp_path)
    again = Corpus.read(tmp_path)
    assert (
        again.meta == corpus.meta and again.rows.equals(corpus.rows) and np.array_equal(again.targets, corpus.targets)
    )


def test_hiding_answers_takes_annotations_too():
    corpus = build(table(0).assign(polarity="positive"))
    fold = next(corpus.folds())
    hidden = corpus.without_labels(fold.test)
    assert np.isnan(hidden.targets[fold.test]).all() and hidden.rows["polarity"][fold.test].isna().all()
    assert np.array_equal(hidden.targets[fold.train], corpus.targets[fold.train])
    assert hidden.rows["text"].equals(corpus.rows["text"])
