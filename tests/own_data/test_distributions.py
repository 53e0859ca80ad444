"""What the two distributions need, and what is said where a library is left out."""

import re
import subprocess
import sys
import tomllib

import pandas as pd
import pytest

from emolib import train
from emolib.base.errors import EmolibError, explaining_imports
from emolib.base.files import digest
from emolib.featurize.builders import fasttext
from emolib.text.tokenizer import Tokenizer
from emolib.workspace import paths
from tests import versions
from tests.installing import CHECKOUT

SCORING_ONLY = """
import re, sys
from importlib.metadata import packages_distributions
from emolib.cli import main

left_out = sys.argv.pop(1).split(",")
for module, distributions in packages_distributions().items():
    if all(name.lower() in left_out for name in distributions):
        sys.modules[module] = None
main()
"""


def requirements(folder):
    listed = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return {re.split("[<>=;]", line)[0].lower(): line for line in listed}


FULL = requirements(CHECKOUT)
LIGHT = requirements(CHECKOUT / "packaging/emolib-predict")


def test_the_light_distribution_has_the_same_floors_and_nothing_for_training():
    assert LIGHT.items() <= FULL.items()
    assert not LIGHT.keys() & {"torch", "transformers", "prefect", "dvc", "scikit-learn", "pyarrow"}


def test_its_libraries_are_enough_to_score_and_other_commands_say_what_they_need(workspace):
    def emolib(*args):
        command = [sys.executable, "-c", SCORING_ONLY, ",".join(FULL.keys() - LIGHT.keys()), *map(str, args)]
        return subprocess.run(command, input="a sunny gift\n", capture_output=True, encoding="utf-8")

    versions.set_up(workspace)
    workspace.build("ingest", "preprocess", "train")
    scored = emolib("predict", paths.MODELS / versions.EXPERIMENT)
    assert "joy" in scored.stdout.splitlines()[1], scored.stderr
    rows = pd.DataFrame(versions.diary(40), columns=["label", "text"])
    train(rows, text="text", label="label", learning_curve=[]).save("encoder")
    scored = emolib("predict", "encoder", "-o", "scored.csv")
    assert scored.returncode == 0, scored.stderr
    summary = emolib("summarize", "scored.csv")
    assert "joy" in summary.stdout, summary.stderr
    assert "`pip install pyarrow`" in emolib("predict", "emotions-en", "-o", "scored.parquet").stderr
    refused = emolib("run")
    assert refused.returncode == 1 and re.fullmatch("`emolib run` needs the full emolib.*\n", refused.stderr)


def test_fasttext_says_that_it_needs_gensim(monkeypatch):
    for module in ("gensim", "gensim.models"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(EmolibError, match=r"fastText.* need gensim"), explaining_imports():
        fasttext.fit(Tokenizer()(["a sunny gift"]), fasttext.Options())


def test_what_a_file_browser_leaves_in_a_folder_changes_no_hash(workspace):
    before = digest(paths.PLUGINS)
    for name in (".DS_Store", "Thumbs.db"):
        (paths.PLUGINS / name).write_bytes(b"\0")
        assert name in (workspace.root / ".dvcignore").read_text().split()
    assert digest(paths.PLUGINS) == before
    assert not workspace.run("git", "status", "--porcelain").stdout
