"""Finding the saved model that a user names."""

from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from emolib.base.errors import EmolibError
from emolib.corpora.tables.columns import Roles
from emolib.training import card
from emolib.workspace import paths


class Saved(NamedTuple):
    folder: Path
    columns: Roles = Roles()
    """Those of the user's table that it was trained on."""


def find(model: str, rev: str | None = None) -> Saved:
    """A folder, or an experiment of the workspace that holds the current folder, now or at a git revision."""
    folder, root = Path(model).expanduser(), paths.find_root()
    if not rev and ((folder / card.FILE).is_file() or (folder.is_dir() and (root is None or folder.name != model))):
        return Saved(folder)
    if root is None:
        raise EmolibError(
            f"{model} is not a saved model's folder, and {Path.cwd()} is not in a workspace. "
            f"Change into one, or name the folder: WORKSPACE/{(paths.MODELS / folder.name).as_posix()}."
        )
    from emolib.workspace import params

    with chdir(root):
        document, name = params.document(), folder.name
        experiments = document.get("experiments") or {}
        corpus = (document.get("corpora") or {}).get(experiments.get(name, {}).get("corpus"), {})
        columns = Roles(**{role: (corpus.get("options") or {}).get(role) for role in Roles.model_fields})
        if rev:
            from emolib.workspace.dvc.artifacts import materialise

            return Saved(materialise(rev, paths.MODELS / name).resolve(), columns)
    if model not in experiments:
        raise EmolibError(
            f"No experiment or folder is named {model}. The experiments are {', '.join(experiments) or 'none yet'}."
        )
    if not (root / paths.MODELS / name).is_dir():
        raise EmolibError(f"{model} has not been built. Run `dvc repro`, or `dvc pull` if it was pushed to a remote.")
    return Saved(root / paths.MODELS / name, columns)
