"""Made-up experiments of every kind, whose variants are the truth plus noise."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from emolib.corpora.audit import Audit, audit
from emolib.corpora.ingest import assemble
from emolib.corpora.params import CorpusParams, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus, Task
from emolib.evaluation.details import Evaluation
from emolib.evaluation.scored_rows import ScoredRows
from emolib.metrics import default_metric
from emolib.reporting import page
from emolib.studies import catalog
from emolib.training.decision import Decision
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord


@dataclass
class Made:
    corpus: Corpus
    audit: Audit
    predictions: Predictions
    record: RunRecord

    def evaluate(self):
        return Evaluation.of(self.corpus, self.audit, self.predictions, self.record)


@pytest.fixture
def render():
    def render(*made):
        rows = {each.record.experiment: ScoredRows.of(each.corpus, each.predictions) for each in made}
        return page.render([each.evaluate() for each in made], rows.get)

    return render


def corpus_entry(name):
    return {"reader": "isear", "path": f"inputs/{name}"}


def _targets(kind, labels, rng, rows):
    onehot = np.eye(len(labels))[rng.integers(len(labels), size=rows)]
    scores = rng.uniform(1, 5, (rows, 2))
    scores[::7, 1] = np.nan
    single = Task(kind="single", targets=labels)
    scored = Task(kind="regression", targets=("valence", "arousal"), ranges=((1, 5), (1, 5)))
    names = tuple(f"intensity_{label}" for label in labels)
    intensity = Task(kind="regression", targets=names, ranges=((0, 1),) * len(labels), per_class=True)
    return {
        "single": (onehot, (single,)),
        "multi": (1.0 * (rng.random(onehot.shape) < 0.3), (Task(kind="multi", targets=labels),)),
        "distribution": (rng.dirichlet([1] * len(labels), rows), (Task(kind="distribution", targets=labels),)),
        "regression": (scores, (scored,)),
        "mixed": (np.hstack([onehot, scores]), (single, scored)),
        "intensity": (np.hstack([onehot, np.where(onehot, rng.random((rows, 1)), np.nan)]), (single, intensity)),
    }[kind]


def _guess(tasks, gold, noise, rng):
    values = np.nan_to_num(gold, nan=0.5) + rng.normal(0, noise, gold.shape)
    if task := tasks.labels:
        own = values[:, tasks.columns(task)]
        values[:, tasks.columns(task)] = own.clip(0, 1) if task.kind == "multi" else softmax(3 * own, axis=1)
    return Decision()(tasks, values.astype(np.float32))


@pytest.fixture
def make():
    def make(name="net-posts", kind="single", *, noise=None, labels=("anger", "fear", "joy"), rows=200, **options):
        """`noise` is by variant, the headline one first. Options go to the split, the rows or the run record."""
        rng, noise, seeds = np.random.default_rng(0), noise or {"full": 0.5}, options.pop("seeds", 1)
        text = options.pop("text", "post")
        frame = pd.DataFrame({"text": [f"{text} {i}" for i in range(rows)]})
        if size := options.pop("document_size", 0):
            frame["document"] = [f"d{i // size}" for i in range(rows)]
        source = Rows(frame, *_targets(kind, labels, rng, rows), **options.pop("source", {}))
        corpus = assemble(source, SplitParams(folds=options.pop("folds", None)))
        max_folds = options.pop("max_folds", None)
        rng = np.random.default_rng(options.pop("luck")) if "luck" in options else rng
        tasks, ids = corpus.tasks, corpus.rows["id"]
        parts = [
            Predictions.of(
                variant,
                seed,
                fold.number,
                ids.iloc[fold.test],
                tasks.targets,
                _guess(tasks, corpus.targets[fold.test], level, rng),
            )
            for seed in range(seeds)
            for fold in list(corpus.folds())[:max_folds]
            for variant, level in noise.items()
        ]
        method, _, corpus_name = name.partition("-")
        corpus_name = options.get("corpus", corpus_name)
        entry = options.pop("entry", None) or corpus_entry(corpus_name.partition("_")[0])
        record = {
            "params": {
                "corpora": {corpus_name: CorpusParams(**entry).model_dump(mode="json")},
                "experiments": {name: {"method": method, "corpus": corpus_name, "max_folds": max_folds}},
            },
            "inputs": {f"data/tokens/{corpus_name}": "c0ffee" * 10},
            "commit": None,
            "versions": {"emolib": "1"},
            "experiment": name,
            "method": method,
            "corpus": corpus_name,
            "headline": next(iter(noise)),
            "metric": default_metric(tasks),
            "rivals": {},
            "runs": len(parts) // len(noise),
            "device": "cpu",
            "cores": 2,
            "seconds": 12.0,
            "validation": {},
            "curves": {},
            "exhibits": (),
            "notice": corpus.meta.notice,
        }
        return Made(corpus, audit(corpus, source), Predictions.join(parts), RunRecord(**record | options))

    return make


@pytest.fixture
def study(monkeypatch):
    """The catalogue holds one made-up study, `toy`, and a starter."""
    names = ["linear-posts", "linear-tales", "net-posts", "net-tales", "net-posts_sweep", "net-unbuilt"]
    names += ["net-posts_paper", "net-tales_paper"]
    entries = {name: dict(zip(("method", "corpus"), re.split("[-_]", name), strict=False)) for name in names}
    toy = catalog.Study(
        title="A toy study",
        params={
            "corpora": {name: corpus_entry(name) for name in ("posts", "tales")},
            "experiments": entries | {"net-posts_fewer": entries["net-posts"]},
        },
        fallbacks={"net-posts": "net-posts_fewer"},
        quotes=[
            {
                "by": "the toy paper",
                "experiments": ["net-posts"],
                "figures": {"full": {"macro_f1": 0.111}, "rumour": {"macro_f1": 0.222}},
                "same_rows": True,
                "differs": "Their vectors are lost.",
            },
            {
                "by": "a later paper",
                "experiments": ["net-posts"],
                "figures": {"full": {"macro_f1": 0.444}, "plain": {"macro_f1": 0.555}},
                "differs": "Their split is lost.",
            },
            {
                "by": "the toy paper",
                "experiments": ["net-posts", "net-tales"],
                "figures": {"full": {"macro_f1": 0.333}},
                "differs": "Only a mean is given.",
            },
        ],
    )
    starter = catalog.Study(title="Starter", starter={"experiments": {"net-starter": {"method": "net"}}})
    monkeypatch.setattr(catalog, "studies", lambda: {"starter": starter, "toy": toy})
