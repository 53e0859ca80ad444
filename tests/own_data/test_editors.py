"""Commands that change params.yaml lose nothing of each other's, or of the user's."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from emolib.base.errors import EmolibError
from emolib.corpora.inspection import Request
from emolib.workspace import params, paths
from emolib.workspace.add import own_data, provenance, remove, studies
from emolib.workspace.editing import editing
from emolib.workspace.template import pipeline_files


def test_commands_at_once_all_take_effect(workspace, dvc_calls, reviews, tmp_path):
    studies.add("linear-goemotions")
    commands = [partial(remove.remove, "linear-goemotions"), pipeline_files.refresh]
    for name in "abc":
        reviews[["review", "feeling"]].to_csv(tmp_path / f"{name}.csv", index=False)
        commands.append(partial(own_data.add, Request(tmp_path / f"{name}.csv"), None, ["linear"]))
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(lambda command: command(), commands))
    assert set(params.document()["experiments"]) == {"linear-a", "linear-b", "linear-c"}
    assert set(provenance.in_use()) == set("abc")


def test_what_the_user_saves_during_a_command_stays(workspace):
    mine = paths.PARAMS.read_text() + "# mine\n"
    with pytest.raises(EmolibError, match="was saved while this command ran"), editing():
        paths.PARAMS.write_text(mine)
    assert paths.PARAMS.read_text() == mine


def test_remove_keeps_what_the_user_wrote_until_it_is_named(workspace):
    studies.add("linear-starter")
    with editing() as document:
        document["experiments"]["linear-starter"]["lexicon"] = "mine"
        document["mined_lexicons"]["mine"] = {"corpus": "starter"}
    with pytest.raises(EmolibError, match=r"mine is used by experiments\.linear-starter"):
        remove.remove("mine")
    assert remove.remove("linear-starter") == remove.Removed(["linear-starter"], [], ["mined_lexicons.mine"])
    assert remove.remove("mined_lexicons.mine").entries == [
        "sources.starter",
        "corpora.starter",
        "mined_lexicons.mine",
    ]
