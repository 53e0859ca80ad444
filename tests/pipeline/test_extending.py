"""A user's own reader, method and stage, pasted from docs/extending.md."""

import os
import re
import shutil
import sys
import sysconfig
from contextlib import chdir
from pathlib import Path

import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_text
from emolib.corpus import Corpus
from emolib.features.bundle import Features
from emolib.methods import METHODS
from emolib.workspace import params, paths
from emolib.workspace.dvc.pipeline import Pipeline
from emolib.workspace.stage import graph, stamps
from tests.installing import CHECKOUT, Installation
from tests.versions import SLOTS, diary

GUIDE = (CHECKOUT / "docs/extending.md").read_text("utf-8")
OWN_STAGES = """
  listed:
    foreach: [a, b]
    do:
      cmd: echo ${item} ${greeting} > ${item}.out
      outs: ["${item}.out"]
  grid:
    matrix: {size: [1, 2]}
    cmd: echo ${item.size} > grid${item.size}.out
    params: [{other.yaml: [greeting]}]
    outs: ["grid${item.size}.out"]
"""


def follow_the_guide(root):
    write_text(root / "inputs/moods/all.txt", "".join(f"{label}: {text}\n" for label, text in diary()))
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", GUIDE, re.S):
        file = root / name
        before = file.read_text() if file.exists() else ""
        for section in re.findall(r"(?m)^(\w+):$", text):
            before = before.replace(f"{section}: {{}}\n", "")
        write_text(file, before + text)


def append(file, text):
    file.write_text(file.read_text("utf-8") + text, "utf-8")


@pytest.mark.skipif(not shutil.which("bash"), reason="the guide is written for a POSIX shell")
def test_the_guide_works_from_a_pip_install_and_only_what_uses_edited_code_reruns(repository, tmp_path):
    installed = Installation(tmp_path, str(repository))
    installed.env["PATH"] = os.pathsep.join([str(installed.scripts), sysconfig.get_path("scripts"), os.environ["PATH"]])
    study = tmp_path / "study"

    def shell(script, cwd="study", **options):
        return installed.run("bash", "-ec", script, cwd=cwd, **options)

    def ran(script):
        return set(re.findall(r"Running stage '(.*)'", shell(script)))

    start, build = re.findall(r"```sh\n(.*?)```", GUIDE, re.S)
    shell(start, cwd=".")
    follow_the_guide(study)
    pipeline = study / paths.PIPELINE
    pipeline.write_text(pipeline.read_text().replace("vars:\n", "vars:\n  - other.yaml\n") + OWN_STAGES)
    write_text(study / "other.yaml", "greeting: hello\n")
    assert "score_joy" in shell(build)
    assert "prior-moods" in (study / paths.REPORT).read_text("utf-8")
    assert len((study / "prior-moods.txt").read_text().splitlines()) == 3
    assert [(study / name).read_text() for name in ("b.out", "grid2.out")] == ["b hello\n", "2\n"]

    append(installed.packages / "emolib/nn/loop.py", "# an upgrade\n")
    append(installed.packages / "emolib/reporting/page.py", "# an upgrade\n")
    refusal = shell("dvc repro --force --single-item report", fails=True)
    assert "emolib refresh" in refusal and "Traceback" not in refusal
    assert ran("emolib refresh; dvc repro") == {"stamp", "report"}

    append(study / "plugins/methods/prior/train.py", "# an edit\n")
    assert ran("dvc repro train") == {"stamp", "train@prior-moods"}


def test_a_plug_in_trains_in_worker_processes(workspace):
    follow_the_guide(workspace.root)
    workspace.set(experiments={"prior-moods": {"method": "prior", "corpus": "moods", **SLOTS, "seeds": [0, 1]}})
    stamps.write()
    workspace.build("ingest", "preprocess")
    workspace.run(sys.executable, "-m", "tasks.train", "prior-moods", env={"OMP_NUM_THREADS": "2"})
    assert "plugins/methods/prior" in read_json(paths.RUNS / "prior-moods.json")["inputs"]
    scores = emolib.load(paths.MODELS / "prior-moods").predict(["Anything"]).filter(like="score_")
    assert scores.iloc[0].tolist() == pytest.approx([1 / 3] * 3, abs=0.1)


def test_a_plug_in_builds_features(workspace):
    follow_the_guide(workspace.root)
    entry = {"corpus": "moods", "vectors": "data/raw/none", "knowledge": "data/raw/none", "build": {"lengths": {}}}
    workspace.set(features={"moods": entry})
    workspace.build("ingest", "preprocess", "featurize")
    lengths = Features.read(paths.FEATURES / "moods").arrays["lengths"]["characters"]
    assert lengths.tolist() == [len(text) for text in Corpus.read(paths.TOKENS / "moods").rows["text"]]
    with pytest.raises(EmolibError, match="lengths must return a dict of NumPy arrays"):
        Features.of({"lengths": lengths})


def test_a_models_folder_never_supplies_code(workspace, tmp_path):
    follow_the_guide(workspace.root)
    workspace.build("ingest", "preprocess", "train")
    model = Path(shutil.copytree(paths.MODELS / "prior-moods", tmp_path / "sent"))
    shutil.copytree(paths.PLUGINS, model / paths.PLUGINS)
    append(model / "plugins/methods/prior/__init__.py", "raise SystemExit('it ran')\n")
    for file in (paths.PARAMS, paths.PIPELINE):
        shutil.copy(file, model)
    for folder in (tmp_path, model, model / paths.PLUGINS):
        with chdir(folder), pytest.raises(EmolibError, match=r"no method is named 'prior'.*plugins/methods"):
            emolib.load(model)
    assert len(emolib.load(model).predict(["This workspace has the method"])) == 1


def test_a_plug_in_that_is_incomplete_or_takes_our_name_is_refused(workspace):
    write_text(paths.PLUGINS / "methods/half/train.py", "import a_missing_package\n")
    write_text(paths.PLUGINS / "methods/linear/params.py", "")
    with pytest.raises(ValueError, match=r"needs the file plugins/methods/half/params\.py"):
        METHODS.load("half", "params")
    with pytest.raises(EmolibError, match="imports a_missing_package, which is not installed"):
        METHODS.load("half", "train")
    with pytest.raises(ValueError, match="another name"):
        METHODS.load("linear", "params")


def test_our_stages_resolve_beside_a_users_own_and_with_the_users_variables(workspace):
    before = graph.stages(params.document())
    pipeline = paths.PIPELINE.read_text().replace("- tasks/report.py", "- tasks/report.py\n      - ${logo[0]}")
    paths.PIPELINE.write_text(pipeline + OWN_STAGES)
    assert graph.stages(params.document()) == before
    assert graph.stage("report", params.document()) == before["report"]
    with pytest.raises(EmolibError, match="go under `custom`"):
        params.check(params.document() | {"lines": 3})


def test_only_the_stages_that_run_edited_code_count_as_stale(workspace):
    follow_the_guide(workspace.root)
    stamps.write()
    workspace.build()
    pipeline = Pipeline()
    names = list(pipeline.plan(["evaluate@prior-moods"]))
    for name in names:
        pipeline._stages[name].save()
        pipeline._stages[name].dump(update_pipeline=False)
    write_text(paths.PLUGINS / "methods/other/train.py", "")
    assert Pipeline().stale(names) == []
    append(paths.PLUGINS / "methods/prior/model.py", "# an edit\n")
    assert Pipeline().stale(names) == ["train@prior-moods"]
