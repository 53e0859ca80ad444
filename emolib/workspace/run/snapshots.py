"""Handing a version that is on no branch to other clones, which build it apart from their own files."""

import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from emolib.base.files import delete
from emolib.workspace import git, paths
from emolib.workspace.dvc.secrets import LOCAL_CONFIG

ORIGIN = "origin"
WORK = paths.STATE / "snapshot"
"""Where a clone builds what it is sent. It keeps its own DVC cache from run to run."""


@contextmanager
def shared(files: list[Path]) -> Iterator[str]:
    """Yield a commit of HEAD with those files as they are now, which `origin` holds meanwhile.

    Without an `origin`, the clones were made from this repository. No branch, and nothing that is staged, changes.
    """
    index = (paths.STATE / "snapshot.index").resolve()
    settings = {"GIT_INDEX_FILE": str(index)}
    git.run("read-tree", "HEAD", env=settings)
    if changed := git.changed(*files):
        git.run("add", "--all", "--", *changed, env=settings)
    tree = git.run("write-tree", env=settings).strip()
    delete(index)
    commit = git.run(*git.identity(), "commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", "A snapshot", tree).strip()
    place = ORIGIN if git.attempt("remote", "get-url", ORIGIN) else "."
    git.run("push", "--quiet", place, f"{commit}:{_ref(commit)}")
    try:
        yield commit
    finally:
        git.attempt("push", "--quiet", place, f":{_ref(commit)}")


@contextmanager
def entered(commit: str) -> Iterator[None]:
    """Work in a checkout of that commit, with this clone's settings for DVC's remote."""
    inside = git.run("rev-parse", "--show-prefix").strip()
    git.run("fetch", "--quiet", ORIGIN, _ref(commit))
    if not (WORK / ".git").is_dir():
        git.run("init", "--quiet", str(WORK))
    git.run("fetch", "--quiet", str(Path(git.run("rev-parse", "--show-toplevel").strip())), commit, cwd=WORK)
    git.run("checkout", "--quiet", "--force", "--detach", commit, cwd=WORK)
    delete(WORK / inside / LOCAL_CONFIG)
    if LOCAL_CONFIG.exists():
        shutil.copy(LOCAL_CONFIG, WORK / inside / LOCAL_CONFIG)
    with chdir(WORK / inside):
        yield


def _ref(commit: str) -> str:
    return f"refs/emolib/{commit}"
