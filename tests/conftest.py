"""Tiny stand-ins for the large downloads, and workspaces to build in."""

import os
import shutil
import string
import subprocess
import sys
from importlib import import_module
from pathlib import Path

# Before the numeric libraries load: tests run side by side, and folds then run in this process.
os.environ.update(OMP_NUM_THREADS="1", DO_NOT_TRACK="1", HF_HUB_OFFLINE="1")
os.environ.pop("EMOLIB_DATA", None)

import numpy as np
import pytest
from hypothesis import settings

from emolib.base.files import read_json
from emolib.sources.card import BUNDLED
from emolib.text.tokenizer import split
from emolib.workspace import git, params
from emolib.workspace.dvc import commands
from emolib.workspace.editing import editing, put
from emolib.workspace.stage import context, graph, stamps
from emolib.workspace.template import create

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

STARTER_WORDS = sorted(set(split((BUNDLED / "starter/sentences.tsv").read_text("utf-8"))))


class Workspace:
    """A real git and DVC workspace, which is the current folder while a test runs."""

    def __init__(self, root):
        self.root = root

    def set(self, **sections):
        """Put entries into params.yaml: `set(sources=["starter"], corpora={"name": {...}})`."""
        with editing() as document:
            for section, entries in sections.items():
                for name in entries:
                    put(document, section, name, None if section == "sources" else entries[name])

    def build(self, *only):
        """Run every stage, or those named (`train`, `train@name`), in this process: quick, but DVC knows nothing."""
        if stamps.STAGE in only:
            stamps.write()
        document = params.document()
        for name, found in graph.stages(document).items():
            verb = name.partition("@")[0]
            if not only or verb in only or name in only:
                getattr(import_module(f"emolib.stages.{verb}"), verb)(context.Context(params.check(document), found))

    def run(self, *command, check=True, env=None, **options):
        env = commands.environment() | (env or {})
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True, encoding="utf-8", **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def dvc(self, *args, **options):
        return self.run(*commands.command(*args), **options)

    def emolib(self, *args, **options):
        return self.run(sys.executable, "-m", "emolib", *map(str, args), **options)

    def metrics(self, experiment):
        return read_json(self.root / "results/metrics" / f"{experiment}.json")


@pytest.fixture(scope="session")
def blank_workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("blank")
    create.init(root)
    return root


@pytest.fixture
def workspace(blank_workspace, tmp_path, monkeypatch):
    root = Path(shutil.copytree(blank_workspace, tmp_path / "workspace"))
    monkeypatch.chdir(root)
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "dvc-site-cache"))
    return Workspace(root)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The checkout as it is now, as a git repository."""
    folder = tmp_path_factory.mktemp("source") / "emolib"
    built = shutil.ignore_patterns(".git", ".*venv", ".*_cache", "__pycache__", "cache", "tmp", "data", "inputs")
    shutil.copytree(Path(__file__).parents[1], folder, ignore=built)
    git.run("init", cwd=folder)
    git.commit("As it is", ".", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def tiny_vectors(tmp_path_factory):
    """A GloVe text file with random 16-wide vectors for the starter's words, and for `zeppelin`, which it lacks."""
    path = tmp_path_factory.mktemp("vectors") / "tiny.txt"
    words = ["zeppelin", *STARTER_WORDS]
    table = np.random.default_rng(0).normal(0, 0.4, (len(words), 16)).round(3)
    path.write_text("".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(words, table, strict=True)), "utf-8")
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a random two-layer BERT, 16 wide, that knows the starter's words and a little Chinese."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    pieces += [
        *string.punctuation,
        *"我你他很不好开心难过生气害怕喜欢今天了的是，。！",
        *filter(str.isalpha, STARTER_WORDS),
    ]
    vocabulary = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder
