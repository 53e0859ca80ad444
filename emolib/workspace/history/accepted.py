"""Which version is accepted. A file in git says so, which lets it travel with a plain push and pull.

The file names a version by its fingerprint, git's hash of its dvc.lock. It can so be committed together with that
version, and still finds it after a rebase or a squash, or in a shallow clone.
"""

import json

from emolib.base.errors import EmolibError
from emolib.base.files import write_json
from emolib.base.settings import Settings, parse
from emolib.workspace import git, paths

ACCEPTED = "accepted"
FORMAT = 1

_TAG = f"refs/tags/{ACCEPTED}"


class AcceptedVersions(Settings):
    format: int = FORMAT
    accepted: str
    best: dict[str, str] = {}
    """For each experiment whose best accepted version is an earlier one, that version."""
    withdrawn: str | None = None
    """The version that someone went back from. Only `emolib accept` takes it again."""

    def write(self) -> None:
        write_json(paths.ACCEPTED, self.model_dump())


def read() -> AcceptedVersions | None:
    """Return what HEAD says.

    The tag `accepted` counts where there is no file, or if it was set on a later version since.
    """
    recorded = _recorded()
    tag = git.find(_TAG)
    tagged = git.blob(tag, paths.LOCK) if tag else None
    if tag and tagged and (recorded is None or (tagged != recorded.accepted and _follows_file(tag))):
        return AcceptedVersions(accepted=tagged)
    return recorded


def resolve(rev: str) -> str:
    """Return the commit that `accepted` or a git revision names."""
    if rev != ACCEPTED:
        return git.resolve(rev)
    if (current := read()) is None:
        raise EmolibError("No version is accepted yet. `emolib run --gate` or `emolib accept` accepts one.")
    return commit_of(current.accepted)


def commit_of(fingerprint: str) -> str:
    """Return the latest commit that recorded or accepted this version."""
    files = [path.as_posix() for path in (paths.LOCK, paths.METRICS, paths.RECORDS, paths.ACCEPTED)]
    commits = git.run("rev-list", "--full-history", "--ignore-missing", "HEAD", _TAG, "--", *files).split()
    asked = "".join(f"{commit}:./{paths.LOCK}\n" for commit in commits)
    locks = git.run("cat-file", "--batch-check=%(objectname)", stdin=asked).splitlines()
    if fingerprint not in locks:
        raise EmolibError(
            f"{paths.ACCEPTED.as_posix()} names a version that is not in this history. In a shallow clone, "
            "`git fetch --unshallow` brings it. Otherwise accept another with `emolib accept`."
        )
    return commits[locks.index(fingerprint)]


def move_tag(commit: str) -> None:
    """Let git's and DVC's own commands name the accepted version too, in this clone."""
    git.run("-c", "tag.gpgSign=false", "tag", "--force", ACCEPTED, commit)


def _recorded() -> AcceptedVersions | None:
    if (text := git.show("HEAD", paths.ACCEPTED)) is None:
        return None
    where = paths.ACCEPTED.as_posix()
    try:
        values = dict(json.loads(text))
    except (ValueError, TypeError):
        raise EmolibError(f"{where} is damaged. `emolib accept REV` writes it anew.") from None
    if values.get("format", FORMAT) != FORMAT:
        raise EmolibError(f"A newer emolib wrote {where} (format {values['format']}). Upgrade emolib.")
    return parse(AcceptedVersions, values, where)


def _follows_file(tag: str) -> bool:
    written = git.run("rev-list", "-1", "HEAD", "--", paths.ACCEPTED.as_posix()).strip()
    return git.is_ancestor(written, tag) and git.is_ancestor(tag, "HEAD")
