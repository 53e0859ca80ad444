from pathlib import Path

import pytest

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.sources import card
from emolib.studies import catalog
from emolib.workspace import params, paths
from emolib.workspace.add import pinning, remove, studies
from emolib.workspace.stage import graph


@pytest.fixture
def starter(workspace):
    studies.add("starter")
    return params.document()


def test_every_ready_made_entry_is_valid(monkeypatch):
    monkeypatch.setattr(pinning.hub, "commit_of", lambda name, revision: "a" * 40)
    document = {"code": "emolib", **catalog.entries()}
    pinning.pin(document)
    checked = params.check(document)
    assert all(name.startswith(f"{experiment.method}-") for name, experiment in checked.experiments.items())
    quoted = {name for study in catalog.studies().values() for quote in study.quotes for name in quote.experiments}
    assert quoted <= set(checked.experiments)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("experimentz", {}, "experimentz is not a known key"),
        ("targets.starter.enhancers.ewlle.lambda", 1.5, r"ewlle\.lambda is 1\.5"),
        (
            "corpora.starter.options",
            {"knd": "multi"},
            r"corpora\.starter\.options\.knd is not a known key. Did you mean kind\?",
        ),
        ("corpora.starter.split", {"shuffle": True}, "shuffle is not a known key. The keys there are folds, refit, "),
        ("targets.starter.enhancers.ewlle.lamda", 0.5, r"ewlle\.lamda is not a known key. Did you mean lambda\?"),
        ("corpora.starter.reader", "tek", "no corpus reader is named 'tek'.*tec"),
        ("corpora.a;b", {"reader": "tec", "path": "x"}, "corpora.a;b"),
        ("corpora.starter.path", "data/raw/tec", "needs 'tec', which is not listed under sources"),
        ("features.starter.build.words", {"encoder": {"name": "a/b"}}, "needs the `revision`"),
        ("experiments.edl-starter.method", "cnn", "no method is named 'cnn'"),
        ("experiments.edl-starter.targets", "none", "needs `targets`"),
        ("experiments.edl-starter.features", "gone", "needs 'gone'"),
        ("experiments.edl-starter.corpus", "starter_multi", "is for starter, not starter_multi"),
    ],
)
def test_a_mistake_is_refused_by_name(starter, key, value, message):
    *path, last = key.split(".")
    node = starter
    for part in path:
        node = node[part]
    node[last] = value
    with pytest.raises(EmolibError, match=message):
        params.check(starter)


def test_adding_and_removing_keep_edits_and_comments(workspace):
    studies.add("edl-tec")
    edited = (
        paths.PARAMS.read_text()
        .replace("corpora:\n", "corpora:\n  # mine\n")
        .replace("lambda: 0.8}", "lambda: 0.6}", 1)
    )
    paths.PARAMS.write_text(edited)
    before = params.document()
    assert "Kept your targets.tec" in workspace.emolib("add", "ewlle").stdout
    assert len(params.params().experiments) == len(catalog.experiments("ewlle"))
    for name in set(catalog.experiments("ewlle")) - {"edl-tec"}:
        remove.remove(name)
    assert params.document() == before and "# mine" in paths.PARAMS.read_text()


def test_removing_a_corpus_takes_its_experiments(starter):
    assert set(remove.remove("starter_multi").experiments) >= {"linear-starter_multi", "meda-starter_multi"}
    assert "starter_multi" not in params.document()["corpora"]


def test_removing_deletes_outputs_but_not_published_results(workspace, starter):
    outs = [out for stage in graph.stages(starter).values() if stage.key for out in stage.outs]
    for out in outs:
        write_text(out, "built")
    published = paths.METRICS / "edl-starter.json"
    workspace.run("git", "add", str(published))
    workspace.emolib("remove", "starter")
    assert [out for out in outs if out.exists()] == [published]
    assert not any(entries for section, entries in params.document().items() if section != "code")


def test_a_by_hand_source_is_asked_for_then_copied_in_and_never_replaced(workspace, tmp_path, monkeypatch):
    source = card.source("msed")
    done = workspace.emolib("add", "linear-msed", check=False)
    assert done.returncode == 1 and source.homepage in done.stdout and "inputs/msed/" in done.stdout
    assert params.document()["experiments"] == {}

    write_text(tmp_path / "mirror/msed/a.csv", "from the mirror")
    monkeypatch.setenv("EMOLIB_DATA", str(tmp_path / "mirror"))
    studies.add("linear-msed")
    own = Path("inputs/msed/a.csv")
    assert own.read_text() == "from the mirror" and Path("inputs/msed.dvc").exists()
    own.write_text("corrected")
    remove.remove("linear-msed")
    studies.add("linear-msed")
    assert own.read_text() == "corrected"


def test_a_fallback_added_by_its_own_name_goes_without_what_is_lacking(workspace):
    added = studies.add(catalog.fallbacks()["ensemble-emoint"])
    assert len(added.experiments) == 1 and not added.lacking


def test_list_shows_terms_and_what_is_at_hand(workspace):
    lines = workspace.emolib("list", env={"COLUMNS": "400"}).stdout.splitlines()
    assert any(line.startswith("tec ") and "no redistribution" in line and "downloads" in line for line in lines)
    assert any(line.startswith("starter ") and "MIT" in line and "yes" in line for line in lines)


def test_help_imports_nothing_heavy(workspace):
    imported = workspace.emolib("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    names = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "typer" in names and not names & {"numpy", "pandas", "torch", "dvc", "prefect", "pydantic"}


def test_the_checkout_lists_the_whole_starter(starter):
    committed = params.load((Path(__file__).parents[2] / paths.PARAMS).read_text())
    if "edl-starter" not in committed["experiments"]:
        pytest.skip("the starter has been removed from this checkout")
    assert set(starter["experiments"]) <= set(committed["experiments"])
