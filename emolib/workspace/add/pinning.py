"""Replacing the branches and tags of Hugging Face models in params.yaml by their commits."""

from typing import Any

from emolib.base.progress import say
from emolib.pretrained import hub


def pin(values: Any) -> None:
    """Change each `{name, revision}` within `values` in place."""
    if not isinstance(values, dict):
        return
    name = values.get("name")
    revision = values.get("revision")
    if isinstance(name, str) and isinstance(revision, str) and not hub.is_pinned(name, revision):
        values["revision"] = hub.commit_of(name, revision)
        say(f"{name}: {revision} is now pinned to the commit {values['revision']}.")
    for inner in values.values():
        pin(inner)
