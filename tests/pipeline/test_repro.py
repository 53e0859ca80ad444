"""The graph under the real DVC."""

import re
import shutil

from emolib.base.files import digest
from emolib.workspace import paths
from emolib.workspace.editing import editing

SLOTS = {"corpus": "c", "lexicon": "none", "features": "none", "targets": "none"}


def configure(workspace, vectors):
    workspace.set(
        sources=["starter"],
        corpora={"c": {"reader": "starter", "path": "data/raw/starter"}},
        wordlists={"w": {"reader": "emolex", "path": "data/raw/starter/everyday.tsv"}},
        lexicons={"l": {"wordlists": ["w"]}},
        features={"f": {"corpus": "c", "vectors": str(vectors), "knowledge": "data/raw/none", "build": {"words": {}}}},
        targets={"t": {"corpus": "c", "lexicon": "l", "enhancers": {"ewlle": {"lambda": 0.8}, "distilled": {}}}},
        experiments={
            "linear-c": {"method": "linear", **SLOTS},
            "edl-c": {"method": "edl", **SLOTS, "features": "f", "targets": "t", "training": {"epochs": 2}},
        },
    )


def repro(workspace):
    return set(re.findall(r"Running stage '(.*)'", workspace.dvc("repro").stdout))


def test_dvc_builds_once_repeats_its_bytes_and_reruns_only_what_lambda_touches(workspace, tiny_vectors):
    configure(workspace, tiny_vectors)
    verbs = {stage.partition("@")[0] for stage in repro(workspace)}
    assert verbs >= {
        "fetch",
        "ingest",
        "preprocess",
        "parse",
        "merge",
        "featurize",
        "enhance",
        "train",
        "evaluate",
        "report",
    }
    assert repro(workspace) == set()

    with editing() as document:
        document["targets"]["t"]["enhancers"]["ewlle"]["lambda"] = 0.5
    assert repro(workspace) == {"stamp", "enhance@t", "train@edl-c", "evaluate@edl-c", "report"}

    folders = [paths.CORPORA, paths.TOKENS, paths.MODELS, paths.PREDICTIONS, paths.METRICS]
    first = list(map(digest, folders))
    for folder in folders:
        shutil.rmtree(folder)
    workspace.build()
    assert list(map(digest, folders)) == first


def test_a_bad_key_stops_the_first_stage_with_one_message(workspace, tiny_vectors):
    configure(workspace, tiny_vectors)
    paths.PARAMS.write_text(paths.PARAMS.read_text().replace("epochs", "epocs"))
    done = workspace.dvc("repro", check=False)
    assert done.returncode and "experiments.edl-c.training.epocs is not a known key" in done.stderr
    assert "Traceback" not in done.stderr and not (paths.RAW / "starter").exists()
