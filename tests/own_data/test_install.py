"""The guide to a user's own data, from each way of installing."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from emolib.base.files import read_json
from emolib.pretrained.usual import usual_encoder
from tests.installing import CHECKOUT, OFFLINE, Installation


@pytest.mark.skipif(not shutil.which("bash"), reason="the guide is written for a POSIX shell")
def test_the_guide_works_from_a_wheel(repository, tiny_encoder, tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", tmp_path, repository], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert "emolib/sources/bundled/starter/sentences.tsv" in zipfile.ZipFile(wheel).namelist()
    installed = Installation(tmp_path, wheel)
    installed.check()
    usual = usual_encoder("frozen", "en")  # the tiny encoder stands in the hub's cache under its name
    name, revision = usual.name, usual.revision
    shutil.copytree(tiny_encoder, tmp_path / "hub" / f"models--{name.replace('/', '--')}" / "snapshots" / revision)
    installed.env["PATH"] = os.pathsep.join([str(installed.scripts), sysconfig.get_path("scripts"), os.environ["PATH"]])

    train, explain, record, *rest = re.findall(
        r"```sh\n(.*?)```", (CHECKOUT / "docs/own-data.md").read_text("utf-8"), re.S
    )
    installed.run("bash", "-ec", train)
    study = tmp_path / "study"
    scored = pd.read_csv(study / "scored.csv", dtype={"id": str})
    assert scored[["id", "review"]].equals(pd.read_csv(study / "new.csv", dtype=str))
    assert scored.filter(like="score_").sum(axis=1).tolist() == pytest.approx([1] * 20, abs=1e-5)
    assert "encoder-reviews" in (study / "data/report/index.html").read_text("utf-8")
    assert installed.run("bash", "-ec", explain, cwd="study").splitlines()[0].endswith(",explanation")

    # As after `pipx install`: emolib is on PATH, and nothing else of its environment.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/emolib").symlink_to(installed.scripts / "emolib")
    elsewhere = [str(tmp_path / "bin"), *(str(Path(shutil.which(tool)).parent) for tool in ("git", "cp"))]
    installed.run("bash", "-ec", f"PATH='{os.pathsep.join(elsewhere)}'\n{record}", cwd="study")

    lock = (study / "dvc.lock").read_text()
    installed.run("bash", "-ec", "".join(rest), cwd="study")
    assert (study / "dvc.lock").read_text() != lock  # ingest has read the corrections
    shutil.rmtree(study / "data/models")
    assert "score_joy" in installed.run("bash", "-ec", "emolib predict linear-reviews new.csv --rev HEAD", cwd="study")
    before = pd.read_excel(study / "before.xlsx", engine="openpyxl")
    assert before.filter(like="score_").equals(scored.filter(like="score_"))


def test_a_users_file_and_the_starters_work_from_a_git_url(repository, tmp_path):
    installed = Installation(tmp_path, f"git+{repository.as_uri()}")
    installed.check()
    installed.env["PATH"] = os.pathsep.join([str(installed.scripts), os.environ["PATH"]])
    emolib = installed.scripts / "emolib"
    installed.run(emolib, "init", "study", "--example")
    installed.run(emolib, "add", "reviews.xlsx", "--method", "linear", cwd="study")
    installed.run(emolib, "add", "linear-starter", cwd="study")
    installed.run(installed.scripts / "python", "-m", "dvc", "repro", cwd="study")
    assert read_json(tmp_path / "study/results/metrics/linear-starter.json")["linear"]["accuracy"] > 0.25
    assert len(installed.run(emolib, "predict", "linear-reviews", "new.csv", cwd="study").splitlines()) == 21
