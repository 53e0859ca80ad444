"""A user's data of any size, and a params.yaml that takes it through every stage and method.

The rows are halves of GoEmotions comments joined at random, so that no two are alike and nothing was tuned to them.
"""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.ready_made import corpus_and_tokens
from emolib.pretrained.usual import usual_encoder
from emolib.workspace.editing import editing, put

SMALL = 1_000
LARGE = 100_000
"""The second is ten times a usual corpus."""
FOLDER = Path("inputs/all")


@cache
def reviews() -> pd.DataFrame:
    """`label` is that of the first half, and `labels` those of both."""
    corpus = corpus_and_tokens("goemotions_ekman")[0]
    rng = np.random.default_rng(0)
    words = [text.split() for text in corpus.rows["text"]]
    labels = np.array(corpus.tasks.targets)[corpus.targets.argmax(1)]
    pairs = rng.integers(len(words), size=(LARGE, 2))
    texts = [" ".join(words[a][: len(words[a]) // 2 + 1] + words[b][len(words[b]) // 2 :]) for a, b in pairs]
    both = [";".join(sorted(set(pair))) for pair in labels[pairs].tolist()]
    return pd.DataFrame({"text": texts, "label": labels[pairs[:, 0]], "labels": both})


def list_every_stage(rows: int) -> None:
    """In the current workspace. Networks have their default sizes, and learn for one epoch."""
    table = reviews()[:rows]
    FOLDER.mkdir(parents=True)
    table.to_csv(FOLDER / "reviews.csv", index=False)
    terms = table["text"].str.findall(r"[a-z]+").str[-2:].str.join(" ")
    table.assign(term=terms, flag=1)[terms != ""].to_csv(
        FOLDER / "terms.tsv", sep="\t", columns=["term", "label", "flag"], header=False, index=False
    )
    with editing() as document:
        put(document, "sources", "starter")
        for section, entries in _entries().items():
            for name, entry in entries.items():
                put(document, section, name, entry)


def _entries() -> dict[str, dict]:
    encoder = usual_encoder("frozen", "en").model_dump()
    once = {"epochs": 1}

    def corpus(label: str, kind: str) -> dict:
        options = {"file": "reviews.csv", "text": "text", "labels": [label], "kind": kind}
        return {"reader": "table", "path": FOLDER.as_posix(), "options": options}

    def features(corpus: str, **more: dict) -> dict:
        build = {"words": {"encoder": encoder, "keep": 10_000}, **more}
        return {"corpus": corpus, "vectors": "data/raw/none", "knowledge": "data/raw/none", "build": build}

    single = {"corpus": "single", "lexicon": "none", "features": "words", "targets": "none", "training": once}
    multi = single | {"corpus": "multi", "features": "sentences"}
    experiments = {
        "linear": {key: single[key] for key in single if key != "training"} | {"features": "none"},
        "encoder": single | {"features": "none", "preset": "frozen"},
        "edl": single | {"targets": "ewlle"},
        "ensemble": single | {"lexicon": "terms", "mlp_training": once},
        "multimodal": single | {"variants": ["multimodal"]},
        "meda": multi | {"lexicon": "mined"},
        "baselines": multi | {"variants": ["bp_mll"]},
    }
    return {
        "corpora": {"single": corpus("label", "single"), "multi": corpus("labels", "multi")},
        "wordlists": {"terms": {"reader": "emolex", "path": (FOLDER / "terms.tsv").as_posix()}},
        "lexicons": {"terms": {"wordlists": ["terms"]}},
        "mined_lexicons": {"mined": {"corpus": "multi"}},
        "features": {
            "words": features("single", emoji={}),
            "sentences": features("multi", sentences={"encoder": encoder}),
        },
        "targets": {"ewlle": {"corpus": "single", "lexicon": "terms", "enhancers": {"ewlle": {}}}},
        "experiments": {method: {"method": method, **entry} for method, entry in experiments.items()},
    }
