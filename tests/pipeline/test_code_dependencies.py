"""dvc.yaml's code dependencies, held against the import graph."""

from pathlib import Path

import grimp
import pytest

from emolib.studies import catalog
from emolib.workspace.stage import graph

ROOT = Path(__file__).parents[2]

# They find a stage's params and paths, and decide nothing in its output.
PLUMBING = ("emolib.workspace", "emolib.base")
PLUGINS = {
    "ingest": "emolib.corpora.readers",
    "parse": "emolib.lexicons.readers",
    "featurize": "emolib.featurize.builders",
}


@pytest.fixture(scope="module")
def stages():
    document = {"code": "emolib", **catalog.entries()}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        return document, graph.stages(document)


def imported(imports, module, seen):
    if module not in seen and not module.startswith(PLUMBING):
        seen.add(module)
        for other in imports.find_modules_directly_imported_by(module):
            imported(imports, other, seen)
    return seen


def test_a_stage_depends_on_all_the_code_that_it_imports(stages):
    document, found = stages
    imports = grimp.build_graph("emolib", cache_dir=None)
    missing = set()
    for name, stage in found.items():
        verb, modules = name.partition("@")[0], set()
        loaded = (
            f"emolib.methods.{document['experiments'][stage.key]['method']}" if verb == "train" else PLUGINS.get(verb)
        )
        for module in (f"emolib.stages.{verb}", *(imports.find_descendants(loaded) if loaded else ())):
            imported(imports, module, modules)
        for module in modules - {"emolib", "emolib.methods"}:
            path = Path(*module.split("."))
            path = path if (ROOT / path).is_dir() else path.with_suffix(".py")
            if not any(path.is_relative_to(dep) for dep in stage.deps):
                missing.add((verb, path.as_posix()))
    assert missing == set()


def test_changing_the_report_or_a_method_reruns_nothing_else(stages):
    document, found = stages

    def affected(path):
        return {name for name, stage in found.items() if any(Path(path).is_relative_to(dep) for dep in stage.deps)}

    assert affected("emolib/reporting/__init__.py") == {"report"}
    edl = {f"train@{name}" for name, entry in document["experiments"].items() if entry["method"] == "edl"}
    assert affected("emolib/methods/edl/model.py") == edl
    assert all((ROOT / dep).exists() for stage in found.values() for dep in stage.deps if dep.parts[0] == "emolib")
