"""Finding the workspace that holds the current folder."""

from pathlib import Path

PARAMS = Path("params.yaml")
PIPELINE = Path("dvc.yaml")
PLUGINS = Path("plugins")

PLUGIN_FOLDERS = {
    "emolib.methods": PLUGINS / "methods",
    "emolib.corpora.readers": PLUGINS / "readers",
    "emolib.lexicons.readers": PLUGINS / "lexicon_readers",
    "emolib.featurize.builders": PLUGINS / "builders",
}
"""The modules in each of a workspace's folders join that package of the library."""


def find_root() -> Path | None:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / PARAMS).is_file() and (folder / PIPELINE).is_file():
            return folder
    return None
