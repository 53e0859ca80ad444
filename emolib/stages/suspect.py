"""The stage `suspect`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from emolib.base.progress import say
from emolib.base.settings import NONE
from emolib.corpora import corrections, splits
from emolib.corpora.params import SMALL, SplitParams
from emolib.corpus import Corpus
from emolib.evaluation import suspects
from emolib.methods.encoder import frozen
from emolib.methods.encoder.params import Params
from emolib.methods.linear.train import teach
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens
from emolib.training.job import Inputs
from emolib.training.runner import Runner
from emolib.workspace import paths
from emolib.workspace.stage.context import Context

BALANCED = "macro_f1"
"""The judge aims at this metric, so that it does not dispute a label for being rare."""


def suspect(context: Context) -> None:
    """List the rows of a corpus that are most likely mislabelled, as a spreadsheet."""
    name = context.key
    sheet = paths.SUSPECTS / f"{name}.xlsx"
    folder = Path(context.params.corpora[name].path)
    source = paths.TOKENS / name
    corpus = Corpus.read(source)
    table = suspects.suspects(corpus, _out_of_fold(name, Inputs(corpus, Tokenizer.read(source), Tokens.read(source))))
    if table.empty:
        say(f"{name}: no label looks wrong to a model that is better than chance, so {sheet.as_posix()} lists none.")
    else:
        say(f"{name}: {sheet.as_posix()} lists the {len(table):,} most doubtful labels.")
    suspects.write(suspects.with_corrections(table, corpus, corrections.read(folder)), sheet)


def _out_of_fold(name: str, inputs: Inputs) -> np.ndarray:
    """On few rows `linear` is close to chance, so a ready model's encoder judges them where one knows the language."""
    corpus = inputs.corpus
    slots = dict.fromkeys(("lexicon", "features", "targets"), NONE)
    params = Params.model_validate(
        {"method": "encoder", "corpus": name, "preset": "frozen", "learning_curve": (), **slots}
    )
    dealt = splits.plan(corpus.rows, SplitParams(official=False), SMALL, is_own=True)
    if not dealt.refit or not params.ready(corpus.meta.language):
        return suspects.out_of_fold(partial(teach, metric=BALANCED), corpus, inputs.tokens)
    split, fold = splits.assign(corpus.rows, np.zeros(len(corpus), np.int64), dealt)
    meta = corpus.meta.model_copy(update={"folds": dealt.folds, "refit": True})
    folded = Corpus(corpus.rows.assign(split=split, fold=fold), corpus.targets, meta)
    predictions, _ = Runner(name, params, frozen.train, replace(inputs, corpus=folded), cache=paths.CACHE).run()
    tested = predictions.variant(params.headline)
    return tested.scores.values[np.argsort(tested.rows_in(corpus.rows["id"]))]
