"""Several raters' rows become one, with their agreement."""

import numpy as np
import pandas as pd
import pytest

from emolib.corpora.inspection import labelled_rows
from emolib.corpora.user_table.raters import agreement
from tests.tables.labelled import LABELS, NAMES, ROWS, TEXTS, TRUTH, read


def test_raters_of_a_plain_table_and_their_flag(save):
    records = [
        {"text": text, "rater_id": rater, "example_very_unclear": rater == 2 and i < 5}
        | {name: int(name == label and (rater < 2 or i >= 5)) for name in NAMES}
        for i, text, label in ROWS
        for rater in range(3)
    ]
    assert read(save(records, "raters.csv"), None) == (TRUTH, {})


def test_a_tie_is_counted_and_one_raters_copies_stay(save):
    ratings = [(text, rater, label) for _, text, label in ROWS for rater in "ab"]
    ratings += [("a close call", "a", "joy"), ("a close call", "b", "fear"), (TEXTS[0], "a", LABELS[0])]
    rows, _ = labelled_rows(pd.DataFrame(ratings, columns=["text", "annotator", "label"]), {"language": "en"})
    assert (len(rows.frame), rows.dropped, rows.agreement.unanimous) == (31, {"no majority": 1}, 30)


def test_alpha_has_the_values_of_krippendorffs_example():
    """These are the four observers and twelve units of "Computing Krippendorff's Alpha-Reliability" (2011)."""
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    items = np.array([i for i, unit in enumerate(units) for _ in unit])
    values = np.array([int(value) for unit in units for value in unit])
    assert agreement(np.eye(6)[values], items).alpha == pytest.approx(0.743, abs=5e-4)
    assert agreement(values[:, None].astype(float), items).alpha == pytest.approx(0.849, abs=5e-4)
