"""Committing what a run built, and keeping the tag `accepted` on the last version that passed the gate."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.sources.card import source_at
from emolib.workspace import git, params, paths
from emolib.workspace.build import Build
from emolib.workspace.diff import compare
from emolib.workspace.dvc.artifacts import CONFIG, LOCK
from emolib.workspace.versions import Version

ACCEPTED = "accepted"
MESSAGE = "Record a run of the pipeline"

_ALWAYS = (LOCK, paths.PARAMS, paths.PIPELINE, paths.STAMPS, CONFIG)


def files(build: Build, code: bool = False) -> list[Path]:
    """What a clone needs to find this version up to date. `code` adds the library itself, in its own checkout."""
    pipeline = build.pipeline
    stages = [*pipeline.plan(pipeline.names), *(name for name in pipeline.sources if name.startswith("inputs"))]
    wanted = {*_ALWAYS, *pipeline.files_for_git(stages)} - {Path(".gitignore")}
    wanted |= {file for file in pipeline.dependencies() if file.is_relative_to("tasks")}
    return sorted(wanted | {Path(build.params.code)} if code else wanted)


def commit(build: Build) -> str | None:
    """Commit the version's `files`, and nothing else that is edited or staged.

    Returns the new commit, or None if nothing has changed.
    """
    if params.params() != build.params:
        raise EmolibError(f"{paths.PARAMS} changed during the run, so nothing was recorded. Run it again.")
    if not (changed := git.changed(*files(build))):
        return None
    git.commit(MESSAGE, *changed)
    return git.run("rev-parse", "--short", "HEAD").strip()


def restricted_sources(listed: params.Params) -> list[str]:
    """The sources in use whose terms keep them off a public remote."""
    entries = [*listed.corpora.values(), *listed.wordlists.values()]
    places = [entry.path for entry in entries] + [f"{paths.RAW}/{name}" for name in listed.sources]
    places += [place for entry in listed.features.values() for place in (entry.vectors, entry.knowledge)]
    return sorted({source.name for source in map(source_at, places) if source and not source.shareable})


def accept(min_drop: float) -> None:
    """Move the tag to HEAD, unless that is a regression from where the tag stands. The first version sets it."""
    if accepted := git.find(f"refs/tags/{ACCEPTED}"):
        diff = compare(Version(ACCEPTED, accepted), Version.at("HEAD"))
        if regressions := diff.regressions(min_drop):
            advice = (
                f"The tag `{ACCEPTED}` stays where it was. `emolib diff {ACCEPTED}` shows what changed, and "
                f"`git tag -f {ACCEPTED}` accepts this version all the same."
            )
            raise EmolibError("\n".join([*regressions, *diff.notes, advice]))
    git.run("-c", "tag.gpgSign=false", "tag", "--force", ACCEPTED)
