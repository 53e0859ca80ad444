"""Committing what a run built, and which version is accepted."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.reporting.commit_message import describe
from emolib.sources.card import source_at
from emolib.workspace import git, params, paths
from emolib.workspace.dvc import commands, secrets
from emolib.workspace.dvc.artifacts import CONFIG
from emolib.workspace.history import accepted, versions
from emolib.workspace.history.accepted import ACCEPTED, AcceptedVersions
from emolib.workspace.history.diff import compare, stale_stages
from emolib.workspace.history.gate import GateDecision
from emolib.workspace.history.versions import Version
from emolib.workspace.run.executor import Build

_ALWAYS = (paths.LOCK, paths.PARAMS, paths.PIPELINE, paths.CODE, paths.PLUGINS, CONFIG)


def files(build: Build, code: bool = False) -> list[Path]:
    """List what a clone needs to find this version up to date. `code` adds the library, in its own checkout.

    Whoever asks is about to commit them, so any secret is first moved out of DVC's config.
    """
    secrets.move_to_local_config()
    pipeline = build.pipeline
    stages = [*pipeline.plan(pipeline.names), *(name for name in pipeline.sources if name.startswith("inputs"))]
    wanted = {*_ALWAYS, *pipeline.files_for_git(stages)} - {Path(".gitignore")}
    wanted |= {file for file in pipeline.dependencies() if file.is_relative_to("tasks")}
    return sorted(wanted | {Path(build.params.code)} if code else wanted)


def commit(build: Build, decision: GateDecision | None = None) -> str | None:
    """Commit the version's `files` with the gate's decision on it, and nothing else that is edited or staged.

    Returns the new commit, or None if nothing has changed.
    """
    if params.params() != build.params:
        raise EmolibError(f"{paths.PARAMS} changed during the run, so nothing was recorded. Run it again.")
    accepted_now = decision.accepted_now if decision else None
    if changed := git.changed(*files(build)):
        diff = compare(Version("the version before", git.resolve("HEAD")), Version("this version"), examples=0)
        message = describe(diff, decision.objections if decision else None)
    elif decision and decision.objections:
        message = f"Note the accepted version in {paths.ACCEPTED.as_posix()}"
    else:
        message = f"Accept {git.short('HEAD')}"
    if accepted_now:
        accepted_now.write()
        changed += git.changed(paths.ACCEPTED)
    if changed:
        git.commit(message, *changed)
    if decision and accepted_now and not decision.objections:
        accepted.move_tag("HEAD")
    return git.short("HEAD") if changed else None


def accept(rev: str | None = None) -> str:
    """Accept a version without judging it, and hold later versions to it alone. Returns its commit.

    By default that is what the working tree has built, which is recorded if it has not been.
    """
    if rev is None and (stale := stale_stages()):
        raise EmolibError(
            f"The working tree is not built: {stale[0]} is out of date. Run `dvc repro`, or name a recorded "
            "version, as in `emolib accept HEAD`."
        )
    if rev is None and git.changed(*versions.FILES):
        _check_built(Version("The working tree"))
        build = Build()
        commit(build)
        if build.pipeline.remote:
            commands.run("push")
    version = Version.at(rev or "HEAD")
    _check_built(version)
    assert version.commit
    if rev != ACCEPTED and not git.is_ancestor(version.commit, "HEAD"):
        raise EmolibError(f"{rev} is not in this branch's history, so other clones would lack it. Merge it first.")

    latest = Version.at("HEAD").fingerprint
    going_back = version.fingerprint != latest
    AcceptedVersions(accepted=version.fingerprint, withdrawn=latest if going_back else None).write()
    name = git.short(version.commit)
    if changed := git.changed(paths.ACCEPTED):
        git.commit(f"Go back to {name}" if going_back else f"Accept {name}", *changed)
    accepted.move_tag(version.commit if going_back else "HEAD")
    return name


def restricted_sources(listed: params.Params) -> list[str]:
    """Return the sources in use whose terms keep them off a public remote."""
    entries = [*listed.corpora.values(), *listed.wordlists.values()]
    places = [entry.path for entry in entries] + [f"{paths.RAW}/{name}" for name in listed.sources]
    places += [path.as_posix() for one in listed.features.values() for path in (one.vectors, one.knowledge) if path]
    return sorted({source.name for source in map(source_at, places) if source and not source.shareable})


def _check_built(version: Version) -> None:
    if not version.built():
        raise EmolibError(f"{version.name} has no built experiment to accept. `emolib run --record` builds a version.")
