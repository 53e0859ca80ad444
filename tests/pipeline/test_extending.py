"""The corpus and the method of docs/extending.md, pasted from it."""

import re
from pathlib import Path

import pytest

import emolib
from emolib import methods
from emolib.corpora import readers
from emolib.workspace import paths
from tests.versions import SLOTS, diary

GUIDE = Path(__file__).parents[2] / "docs/extending.md"


def test_a_corpus_is_one_file_and_a_method_one_folder(workspace, tmp_path, monkeypatch):
    reader, *modules = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    files = {"readers/moods.py": reader} | {f"methods/prior/{text.split()[1]}": text for text in modules}
    files["workspace/inputs/moods/all.txt"] = "".join(f"{label}: {text}\n" for label, text in diary())
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(readers, "__path__", [*readers.__path__, str(tmp_path / "readers")])
    monkeypatch.setattr(methods, "__path__", [*methods.__path__, str(tmp_path / "methods")])

    workspace.set(
        corpora={"moods": {"reader": "moods", "path": "inputs/moods"}},
        experiments={"prior-moods": {"method": "prior", "corpus": "moods", **SLOTS}},
    )
    workspace.build()
    assert "prior-moods" in paths.REPORT.read_text("utf-8")
    scores = emolib.load(paths.MODELS / "prior-moods").predict(["Anything"]).filter(like="score_")
    assert scores.iloc[0].tolist() == pytest.approx([1 / 3] * 3, abs=0.1)
