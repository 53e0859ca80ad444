"""The few things that emolib asks of git."""

import os
import subprocess
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.workspace.paths import root


def run(*args: str, cwd: Path | None = None, env: dict[str, str] | None = None, stdin: str | None = None) -> str:
    command = ["git", "--literal-pathspecs", "--no-optional-locks", *args]
    cwd = cwd or root()
    try:
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | (env or {}), input=stdin, capture_output=True, encoding="utf-8"
        )
    except FileNotFoundError:
        raise EmolibError("emolib needs git, which is not on PATH. Install it from https://git-scm.com.") from None
    if done.returncode:
        raise EmolibError(f"`git {' '.join(args)}` failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout


def attempt(*args: str, cwd: Path | None = None) -> str | None:
    """Return what git prints, or None if it fails."""
    try:
        return run(*args, cwd=cwd).rstrip("\n")
    except EmolibError:
        return None


def head() -> str | None:
    return attempt("rev-parse", "HEAD")


def find(rev: str) -> str | None:
    """Return the commit that a branch, tag or other revision names, if any."""
    return attempt("rev-parse", "--verify", "--quiet", "--end-of-options", f"{rev}^{{commit}}")


def resolve(rev: str) -> str:
    if (found := find(rev)) is None:
        raise EmolibError(f"git has no revision named {rev!r}. `git log --oneline --decorate` lists the versions.")
    return found


def show(commit: str, path: Path) -> str | None:
    """Return a file's text in a commit, if it is there."""
    return attempt("show", f"{commit}:./{path.as_posix()}")


def short(commit: str) -> str:
    return run("rev-parse", "--short", commit).strip()


def is_ancestor(earlier: str, later: str) -> bool:
    """Return whether the history of `later` holds `earlier`. A commit's history holds the commit itself."""
    return attempt("merge-base", "--is-ancestor", earlier, later) is not None


def blob(commit: str | None, path: Path) -> str | None:
    """Return git's name for a file's content in a commit or, without one, in the working tree."""
    if commit is None:
        return attempt("hash-object", "--", path.as_posix())
    return attempt("rev-parse", "--verify", "--quiet", f"{commit}:./{path.as_posix()}")


def changed(*paths: Path) -> list[str]:
    """Return the files among or under those paths that differ from HEAD, or are new and not ignored."""
    names = [path.as_posix() for path in paths]
    edited = run("diff", "--name-only", "--no-renames", "--relative", "-z", "HEAD", "--", *names)
    new = run("ls-files", "--others", "--exclude-standard", "-z", "--", *names)
    return list(filter(None, (edited + new).split("\0")))


def identity(cwd: Path | None = None) -> list[str]:
    """Return the options by which git commits as `emolib` where the user has no identity."""
    stand_ins = {"user.name": "emolib", "user.email": "emolib@localhost"}
    unset = [f"{key}={value}" for key, value in stand_ins.items() if not attempt("config", key, cwd=cwd)]
    return [part for setting in unset for part in ("-c", setting)]


def commit(message: str, *paths: str, cwd: Path | None = None) -> None:
    """Commit those paths alone."""
    run("add", "--all", "--", *paths, cwd=cwd)
    run(*identity(cwd), "commit", "-m", message, "--", *paths, cwd=cwd)
