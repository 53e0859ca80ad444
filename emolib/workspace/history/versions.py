"""A version of the workspace: the files that git holds, through which DVC's cache gives the rest."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ruamel.yaml import YAML, YAMLError

from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, files_under, write_text
from emolib.workspace import git, paths
from emolib.workspace.dvc.artifacts import Lock
from emolib.workspace.history import accepted

FILES = (paths.LOCK, paths.PARAMS, paths.METRICS, paths.RECORDS)


@dataclass(frozen=True)
class RecordedResult:
    """An experiment as a version's results/ has it."""

    metrics: dict[str, dict[str, float | None]]
    variant: str
    metric: str
    corpus_hash: str | None
    predictions_hash: str | None
    """Both are those that were evaluated, and None for a published result that the version did not build."""
    model_hash: str | None
    """That of the saved model which was trained together with those predictions."""


@dataclass(frozen=True)
class Version:
    """A commit, or else the files in a folder."""

    name: str
    commit: str | None = None
    folder: Path = Path()

    @classmethod
    def at(cls, rev: str) -> Self:
        return cls(rev, accepted.resolve(rev))

    def text(self, path: Path) -> str | None:
        if self.commit:
            return git.show(self.commit, path)
        return (self.folder / path).read_text("utf-8") if (self.folder / path).is_file() else None

    @cached_property
    def lock(self) -> Lock:
        return Lock.parse(self.text(paths.LOCK))

    @cached_property
    def params(self) -> dict[str, Any]:
        """Unchecked, since another version of emolib may have written them."""
        try:
            return dict(YAML(typ="safe").load(self.text(paths.PARAMS) or "") or {})
        except (YAMLError, TypeError, ValueError):
            raise EmolibError(f"{paths.PARAMS} of {self.name} is not valid YAML. Mend it, or name another.") from None

    @property
    def fingerprint(self) -> str | None:
        """Git's hash of its dvc.lock names a built version through a rebase or a squash, unlike its commit."""
        return git.blob(self.commit, self.folder / paths.LOCK)

    def built(self) -> list[str]:
        """Return the experiments that it lists and has evaluated."""
        results = {name: self.result(name) for name in self.listed("experiments")}
        return [name for name, result in results.items() if result and result.predictions_hash]

    def listed(self, *sections: str) -> list[str]:
        return [name for section in sections for name in self.params.get(section) or ()]

    def outputs(self, folder: Path, *sections: str) -> dict[str, str]:
        """Return the hash of each entry that is listed and built. dvc.lock also keeps those that were removed."""
        return {name: md5 for name in self.listed(*sections) if (md5 := self.lock.outs.get(folder / name))}

    def result(self, experiment: str) -> RecordedResult | None:
        metrics, record = (self._json(folder / f"{experiment}.json") for folder in (paths.METRICS, paths.RECORDS))
        if not (metrics and record):
            return None
        used = self.lock.deps.get(f"evaluate@{experiment}", {})
        corpus = used.get(paths.CORPORA / record["corpus"])
        predictions = used.get(paths.PREDICTIONS / experiment)
        together = predictions == self.lock.outs.get(paths.PREDICTIONS / experiment)
        model = self.lock.outs.get(paths.MODELS / experiment) if together else None
        return RecordedResult(metrics, record["headline"], record["metric"], corpus, predictions, model)

    def _json(self, path: Path) -> Any:
        try:
            return json.loads(self.text(path) or "null")
        except ValueError as error:
            raise EmolibError(f"{path} of {self.name} is damaged ({error}). `dvc repro` writes it anew.") from None


WORKING_TREE = "the working tree"


def choose(old: str | None, new: str | None) -> tuple[Version, Version]:
    """Choose the versions. By default they are HEAD and the working tree or, if those agree, the last two built."""
    if old:
        return Version.at(old), Version.at(new) if new else Version(WORKING_TREE)
    if not git.changed(*FILES):
        log = git.attempt("log", "--first-parent", "-2", "--format=%h", "--", str(paths.LOCK)) or ""
        if len(commits := log.split()) == 2:
            return Version.at(commits[1]), Version.at("HEAD")
    return Version.at("HEAD"), Version(WORKING_TREE)


def keep_copy(folder: Path) -> None:
    """Note the working tree as a version in `folder`, without a commit."""
    with atomic_folder(folder) as partial:
        for file in (file for path in FILES for file in files_under(path)):
            write_text(partial / file, file.read_text("utf-8"))


def is_copy(folder: Path) -> bool:
    """Tell whether the working tree is still the version that `keep_copy` noted in `folder`."""

    def texts(root: Path) -> dict[Path, str]:
        return {file.relative_to(root): file.read_text("utf-8") for path in FILES for file in files_under(root / path)}

    return folder.is_dir() and texts(folder) == texts(Path())
