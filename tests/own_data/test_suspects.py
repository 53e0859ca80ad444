"""Which rows the sheet of doubtful labels may list."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from emolib.corpora.ingest import assemble
from emolib.corpora.params import SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Task
from emolib.evaluation import suspects
from emolib.methods.linear.train import teach
from emolib.text.tokenizer import Tokenizer
from emolib.workspace import params, paths
from emolib.workspace.add import remove
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.editing import editing
from tests.versions import diary

ROWS = pd.DataFrame(diary(306)[:300], columns=["label", "text"])


def listed(labels, kind="single"):
    rows = Rows.single(ROWS[["text"]], list(labels))
    names = rows.tasks[0].targets
    task = Task(kind=kind, targets=names, ranges=((0, 1),) * len(names) if kind == "regression" else ())
    corpus = assemble(Rows(rows.frame, rows.targets, (task,)), SplitParams())
    tokens = Tokenizer()(corpus.rows["text"].tolist())
    return suspects.suspects(corpus, suspects.out_of_fold(partial(teach, metric="macro_f1"), corpus, tokens))


@pytest.mark.parametrize("kind", ["single", "multi"])
def test_a_new_label_that_the_model_cannot_learn_is_not_condemned_but_slips_are_found(kind):
    labels = ROWS["label"].copy()
    labels[:28] = "shame"
    slips = labels.index[labels == "joy"][:5]
    labels[slips] = "fear"
    found = listed(labels, kind)
    assert (found["label"] == "shame").sum() <= 28 / 3
    assert set(ROWS["text"][slips]) <= set(found["text"])


@pytest.mark.parametrize("kind", ["single", "multi", "distribution", "regression"])
def test_a_model_at_chance_lists_nothing(kind):
    assert listed(np.random.default_rng(0).permutation(ROWS["label"]), kind).empty


def test_only_the_users_own_corpora_have_the_stage(workspace):
    def searched():
        return [name for name in Pipeline().names if name.startswith("suspect")]

    own = {"reader": "table", "path": "inputs/mine", "options": {"file": "a.csv", "text": "a", "labels": ["b"]}}
    download = {"reader": "starter", "path": "data/raw/starter"}
    by_hand = {"reader": "rencecps", "path": "inputs/rencecps"}
    workspace.set(sources=["starter"], corpora={"mine": own, "download": download, "by_hand": by_hand})
    assert searched() == ["suspect@mine"]

    remove.remove("suspects.mine")
    workspace.set(corpora={"other": download})
    assert not params.params().suspects

    paths.PARAMS.write_text(paths.PARAMS.read_text().replace("suspects: {}\n", ""))  # as 0.1.0 wrote the file
    assert not searched()
    with editing():
        pass
    assert list(params.params().suspects) == ["mine"]
    remove.remove("corpora.mine")
    assert not params.params().suspects
