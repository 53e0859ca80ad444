"""`emolib refresh`, with an upgrade played by a changed copy of the pipeline's files."""

from pathlib import Path

import pytest

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.workspace import params, paths
from emolib.workspace.stage import stamps
from emolib.workspace.template import pipeline_files


@pytest.fixture
def upgrade(workspace, monkeypatch):
    files = pipeline_files.current()
    monkeypatch.setattr(pipeline_files, "current", lambda: files)
    return files


def test_edits_survive_an_upgrade(upgrade):
    old = dict(upgrade)
    Path("dvc.yaml").write_text("# mine\n" + old["dvc.yaml"])
    Path(".gitignore").write_text(old[".gitignore"] + "mine/\n")
    Path("tasks/fetch.py").write_text("# all mine\n")
    for name in ("dvc.yaml", ".gitignore", "tasks/train.py", "tasks/new.py"):
        upgrade[name] = old.get(name, "") + "# new\n"
    del upgrade["tasks/merge.py"]

    done = pipeline_files.refresh()
    assert done == pipeline_files.Refreshed(
        ["tasks/new.py", "tasks/train.py"], [".gitignore", "dvc.yaml"], ["tasks/merge.py"]
    )
    assert Path("dvc.yaml").read_text() == "# mine\n" + upgrade["dvc.yaml"]
    assert Path(".gitignore").read_text().endswith("mine/\n# new\n")
    assert Path("tasks/fetch.py").read_text() == "# all mine\n"
    assert pipeline_files.refresh() == pipeline_files.Refreshed()


def test_a_conflict_leaves_the_users_file_until_it_is_settled(upgrade):
    file, both = Path("tasks/train.py"), Path("tasks/train.py.merge")
    file.write_text(mine := upgrade["tasks/train.py"] + "# mine\n")
    upgrade["tasks/train.py"] += "# new\n"
    assert pipeline_files.refresh().conflicts == pipeline_files.refresh().conflicts == ["tasks/train.py"]
    assert file.read_text() == mine
    assert "<<<<<<< yours\n# mine\n=======\n# new\n>>>>>>> emolib" in both.read_text()
    both.unlink()
    assert pipeline_files.refresh().conflicts == []


def test_an_edited_file_that_emolib_no_longer_has_stays_and_is_named(upgrade):
    Path("tasks/merge.py").write_text("# mine\n")
    del upgrade["tasks/merge.py"]
    assert pipeline_files.refresh().left == ["tasks/merge.py"]
    assert Path("tasks/merge.py").read_text() == "# mine\n"


def test_only_a_workspace_of_the_first_release_keeps_resnet_as_its_image_encoder(workspace):
    def encoder():
        pipeline_files.refresh()
        options = params.params().features["f"].build["images"]
        return options.source.name, options.size

    entry = {"corpus": "c", "vectors": "data/raw/none", "knowledge": "data/raw/none", "build": {"images": {"size": 64}}}
    workspace.set(corpora={"c": {"reader": "msed", "path": "inputs/msed"}}, features={"f": entry})
    assert encoder() == ("google/siglip-base-patch16-224", 64)
    given = read_json(pipeline_files.BASE)
    del given["tasks/stamp.py"]
    write_json(pipeline_files.BASE, given)
    assert encoder() == encoder() == ("microsoft/resnet-50", 64)


def test_stamps_are_renewed(upgrade):
    for file in (*paths.CODE.iterdir(), paths.STAMPS):
        file.write_text("{}")
    assert not stamps.holds("train.linear")
    with pytest.raises(EmolibError, match="emolib refresh"):
        stamps.check_pin(paths.CODE)
    pipeline_files.refresh()
    stamps.check_pin(paths.CODE)
    assert stamps.holds("train.linear")
