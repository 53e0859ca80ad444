"""Finding the saved model that a user names."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError, explaining_imports
from emolib.base.progress import say
from emolib.corpus import Columns
from emolib.prediction.model import Model
from emolib.ready import catalog
from emolib.training import card
from emolib.workspace import paths

HUB_PREFIX = "hf:"


@dataclass(frozen=True)
class FoundModel:
    folder: Path
    columns: Columns | None = None
    """params.yaml names these columns of the user's table. A model of format 1 does not know them itself."""

    @explaining_imports()
    def load(self, variant: str | None = None) -> Model:
        model = Model.load(self.folder, variant)
        if model.card.columns.text or self.columns is None:
            return model
        return replace(model, card=model.card.model_copy(update={"columns": self.columns}))


@explaining_imports()
def find(model: str, rev: str | None = None) -> FoundModel:
    """Find a folder, an experiment of the workspace that holds the current folder, a ready model, or one on the hub.

    They are tried in that order. `rev` is a git revision of the workspace.
    """
    folder = Path(model).expanduser()
    root = paths.find_root()
    can_only_be_folder = folder.name != model or (root is None and model not in catalog.models())
    if not rev and ((folder / card.FILE).is_file() or (folder.is_dir() and can_only_be_folder)):
        return _in_folder(folder)
    if model.startswith(HUB_PREFIX) or (model in catalog.models() and not _is_experiment(model, root)):
        return _published(model, rev)
    if root is None:
        raise EmolibError(
            f"{model} is not a saved model's folder, and {Path.cwd()} is not in a workspace. "
            f"Change into one, or name the folder: WORKSPACE/{(paths.MODELS / folder.name).as_posix()}.{_others(model)}"
        )
    from emolib.workspace import params
    from emolib.workspace.history import freshness

    with paths.at(root):
        name = folder.name
        if rev:
            return _at_revision(name, rev)
        document = params.document()
        experiments = document.get("experiments") or {}
        if model not in experiments:
            raise EmolibError(
                f"No experiment or folder is named {model}. The experiments are {', '.join(experiments) or 'none yet'}."
                f"{_others(model)}"
            )
        if not (root / paths.MODELS / name).is_dir():
            if failure := freshness.failure(name, document):
                raise EmolibError(f"{failure} It has left no model: build again, or name an earlier one with --rev.")
            raise EmolibError(
                f"{model} has not been built. Run `dvc repro`, or `dvc pull` if it was pushed to a remote."
            )
        for notice in freshness.notices(name, document):
            say(notice)
    return FoundModel(root / paths.MODELS / name, _columns(name, document))


def _at_revision(experiment: str, rev: str) -> FoundModel:
    """dvc.lock keeps the last model of an experiment that was removed, even one that the gate refused."""
    from emolib.workspace.dvc.artifacts import materialise
    from emolib.workspace.history.versions import Version

    version = Version.at(rev)
    listed = version.listed("experiments")
    if experiment not in listed:
        raise EmolibError(
            f"{experiment} was not built at {rev}, whose experiments are {', '.join(listed) or 'none'}. "
            "`emolib run --record` commits what is built."
        )
    return FoundModel(materialise(rev, paths.MODELS / experiment).resolve(), _columns(experiment, version.params))


def _is_experiment(name: str, root: Path | None) -> bool:
    if root is None:
        return False
    from emolib.workspace import params

    with paths.at(root):
        return name in (params.document().get("experiments") or {})


def _published(model: str, rev: str | None) -> FoundModel:
    """Find a ready model, or one on the hub. It has one version, which therefore counts as the accepted one."""
    on_hub = model.startswith(HUB_PREFIX)
    if rev not in (None, "accepted"):
        remedy = f"Write {model}@REVISION for one on the hub." if on_hub else "Leave it out."
        raise EmolibError(f"--rev names a version of a workspace, and {model} is no experiment of one. {remedy}")
    if not on_hub:
        return FoundModel(catalog.models()[model])
    from emolib.prediction.hub_classifier import converted

    return FoundModel(converted(model.removeprefix(HUB_PREFIX)))


def _others(model: str) -> str:
    """Say which models need no workspace."""
    if model.count("/") == 1 and not Path(model).parent.exists():
        return f" For the classifier of that name on Hugging Face, write {HUB_PREFIX}{model}."
    ready = catalog.models()
    return f" The ready models are {', '.join(ready)}." if ready else ""


def _in_folder(folder: Path) -> FoundModel:
    """Treat a folder that lies in a workspace's data/models as that experiment, wherever the current folder is."""
    place = folder.resolve()
    for model in (place, place.parent):  # a variant's folder lies inside its experiment's
        root = model.parent.parent.parent
        if model.parent == root / paths.MODELS and (root / paths.PIPELINE).is_file():
            from emolib.workspace import params
            from emolib.workspace.history import freshness

            with suppress(EmolibError, OSError), paths.at(root):  # a model works without its workspace
                document = params.document()
                for notice in freshness.notices(model.name, document):
                    say(notice)
                return FoundModel(folder, _columns(model.name, document))
    return FoundModel(folder)


def _columns(experiment: str, document: dict[str, Any]) -> Columns:
    entry = (document.get("experiments") or {}).get(experiment, {})
    corpus = (document.get("corpora") or {}).get(entry.get("corpus"), {})
    options = corpus.get("options") or {}
    return Columns(**{key: options[key] for key in ("text", "document", "image") if isinstance(options.get(key), str)})
