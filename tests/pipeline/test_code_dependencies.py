"""The stamps, held against the import graph as another tool reads it."""

from pathlib import Path

import grimp
import pytest

from emolib.base.files import read_json, write_text
from emolib.methods import METHODS
from emolib.stage_table import BUILDING, STAGES
from emolib.studies import catalog
from emolib.workspace import params, paths
from emolib.workspace.stage import graph, stamps

ROOT = Path(__file__).parents[2]
PLUMBING = ("emolib.workspace", "emolib.cli", "emolib.orchestration")
READERS = {spec.slot: f"emolib.{spec.reader}" for spec in STAGES.values() if spec.reader}
UNPUBLISHED = {"encoder": {"features", "targets"}}
KEYS = [*sorted(BUILDING.keys() - {"fetch", "train"}), "fetch.tec", *(f"train.{name}" for name in METHODS.names())]


@pytest.fixture(scope="module")
def imports():
    found = grimp.build_graph("emolib", cache_dir=None, exclude_type_checking_imports=True)
    for reader in READERS.values():
        found.remove_import(importer="emolib.stages.train", imported=reader)
    return found


def slots_in_use(method):
    """The optional inputs that any ready-made experiment gives a method."""
    entries = [entry for entry in catalog.entries()["experiments"].values() if entry["method"] == method]
    return {slot for slot in READERS for entry in entries if entry[slot] != "none"}


def imported(imports, module, seen):
    if module not in seen and not module.startswith(PLUMBING):
        seen.add(module)
        for other in imports.find_modules_directly_imported_by(module):
            imported(imports, other, seen)
    return seen


def package(module):
    path = Path(*module.split("."))
    if (ROOT / path).is_dir():
        return path.as_posix()
    return f"{path.as_posix()}.py" if path.parent.name in ("emolib", "stages") else path.parent.as_posix()


@pytest.mark.parametrize("key", KEYS)
def test_a_stamp_has_every_package_that_its_stage_imports_and_no_other(imports, key):
    verb, _, name = key.partition(".")
    roots = {f"emolib.stages.{verb}"}
    if STAGES[verb].loads:
        roots |= imports.find_descendants(f"emolib.{STAGES[verb].loads}")
    if verb == "train":
        roots |= {f"emolib.methods.{name}.{part}" for part in ("params", "train", "model")}
        roots |= {READERS[slot] for slot in slots_in_use(name) | UNPUBLISHED.get(name, set())}
    modules = set()
    for root in roots:
        imported(imports, root, modules)
    expected = set(map(package, modules - {"emolib", "emolib.stages"}))
    if any(module.startswith("emolib.methods.") for module in modules):
        expected.add("emolib/methods")
    assert {name for name in stamps.packages(key) if not name.endswith(".yaml")} == expected


@pytest.mark.parametrize("method", METHODS.names())
def test_a_method_declares_the_slots_that_it_needs_or_mentions(method):
    source = "".join(file.read_text("utf-8") for file in (ROOT / "emolib/methods" / method).glob("*.py"))
    mentioned = {slot for slot in READERS if f"job.{slot}" in source}
    assert set(METHODS.load(method).READS) >= mentioned | set(METHODS.load(method, "params").Params.needs)


def users(package):
    return {key for key in KEYS if f"emolib/{package}" in stamps.packages(key)}


def test_a_package_is_used_only_where_it_is_needed():
    assert users("reporting") == users("studies") == {"report"}
    linear = {"base", "corpus.py", "metrics", "text", "features/tfidf", "training", "methods", "methods/linear"}
    assert stamps.packages("train.linear").keys() == {f"emolib/{name}" for name in (*linear, "stages/train.py")}
    assert users("featurize") == {"featurize"}
    assert users("corpora/readers") == {"ingest", "package", "measure"}
    assert users("packages") == {"package", "measure"}
    assert users("methods/edl") == {"train.edl"}
    assert users("sources/cards/tec.yaml") == {"fetch.tec", "report"}
    assert users("sources/cards/isear.yaml") == users("methods/edl/about.yaml") == {"report"}
    assert users("prediction") == users("evaluation/diff") == users("posts/instagram") == set()


def test_a_plug_in_is_stamped_with_what_it_imports_and_changes_no_other_stamp(workspace):
    before = read_json(paths.STAMPS)
    folder = paths.PLUGINS / "methods/mine"
    write_text(folder / "train.py", "from . import parts\nif TYPE_CHECKING:\n    import emolib.reporting.page\n")
    write_text(folder / "parts.py", "def late():\n    from emolib.nn import loop\n    from .._common import x\n")
    write_text(folder.with_name("_common.py"), "x = 1\n")
    write_text(paths.PLUGINS / "methods/broken/train.py", "def (")
    found = stamps.packages("train.mine").keys()
    assert found >= {"plugins/methods/mine", "plugins/methods/_common.py", "emolib/nn"}
    assert found >= {"emolib/lexicons", "emolib/features", "emolib/enhancement"}
    assert not found & {"emolib/reporting", "plugins/methods/broken"}

    stamps.write()
    after = read_json(paths.STAMPS)
    assert after | {"train": {name: after["train"][name] for name in before["train"]}} == before
    write_text(folder / ".DS_Store", "")
    assert stamps.holds("train.mine")
    write_text(folder / "about.yaml", "summary: Mine.")
    assert stamps.holds("train.mine") and not stamps.holds("report")
    write_text(folder / "tables/words.txt", "joy")
    assert not stamps.holds("train.mine")


def test_dvc_yaml_wires_the_stage_table(workspace):
    defined = params.load(paths.PIPELINE.read_text("utf-8"))["stages"]
    assert list(defined) == list(STAGES)
    assert {file.stem for file in Path("tasks").glob("[a-z]*.py")} == set(STAGES)
    for verb, spec in BUILDING.items():
        assert defined[verb].get("foreach") == (f"${{{spec.section}}}" if spec.section else None)

    document = {"code": "emolib", **catalog.entries()}
    stamped = read_json(paths.STAMPS)
    for name, stage in graph.stages(document).items():
        verb = name.partition("@")[0]
        assert stage.outs[0].parent == STAGES[verb].output
        assert all(dep.parts[0] in ("data", "inputs", ".emolib", "tasks") for dep in stage.deps)
        if verb == "train":
            assert stage.stamps == [f"train.{document['experiments'][stage.key]['method']}", f"ready.{stage.key}"]
        elif verb == "enhance":
            assert stage.stamps == [verb, f"teacher.{stage.key}"]
        else:
            assert stage.stamps == [f"fetch.{stage.key}" if verb == "fetch" else verb]
        assert verb not in ("fetch", "train") or stage.stamps[0].partition(".")[2] in stamped[verb]


def test_a_new_workspace_is_small(workspace):
    tracked = workspace.run("git", "ls-files").stdout.split()
    assert len(tracked) <= 70
    assert sum(len(Path(name).read_text("utf-8").splitlines()) for name in tracked if name.endswith(".py")) <= 300
