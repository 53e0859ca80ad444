"""Hugging Face models, named with their commit. One that is in the cache is loaded without asking the hub."""

import os
import re
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from emolib.base.errors import EmolibError, TransientError
from emolib.base.files import digest
from emolib.base.settings import Settings

TIMEOUT = 10.0
"""The seconds that the hub has to answer before a download begins."""

SAVED = {"saved": True}
"""The validation context for a saved model's files. One from the first release may name a branch, and still loads."""

CONFIG = "config.json"
_REMEDY = "Check the name, the revision and the network, or name a folder that holds the model."


class HubModel(Settings):
    name: str
    """A model on the hub, or a folder."""
    revision: str | None = Field(None, validate_default=True)
    """The commit. Only a folder may go without."""

    @field_validator("revision")
    @classmethod
    def _pinned(cls, revision: str | None, info: ValidationInfo) -> str | None:
        name = info.data.get("name")
        if name is None or is_pinned(name, revision) or info.context == SAVED:
            return revision
        if not revision:
            raise ValueError(f"{name} is not a folder, so it needs the `revision` (commit) to take from the hub.")
        raise ValueError(
            f"{revision!r} is not a full commit, and a branch or tag of {name} may move. "
            "Give the commit's 40 hexadecimal digits, or run `emolib refresh`, which writes them."
        )

    def fingerprint(self) -> str:
        """Return what tells these weights from all others: the commit, or the hash of the folder."""
        return self.model_dump_json() + (digest(Path(self.name)) if Path(self.name).is_dir() else "")

    def load(self, auto_class: str, **options: Any) -> Any:
        """Call `transformers.<auto_class>.from_pretrained` quietly, on the cache alone if that has all it needs.

        A repository's own code is never run, and a checkpoint that is a pickle may hold nothing but tensors.
        """
        import transformers
        from safetensors import SafetensorError

        os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")  # it would ask the hub to open a pull request
        options["trust_remote_code"] = False
        if "Model" in auto_class:
            options["weights_only"] = True
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        loader = getattr(transformers, auto_class).from_pretrained
        if not Path(self.name).is_dir():
            snapshot = _snapshot(self.name, self.revision)
            is_tokenizer = auto_class == "AutoTokenizer"
            if snapshot and (not is_tokenizer or self._may_have_tokenizer()):
                with suppress(Exception):  # the cache may hold a config without its weights; other faults recur below
                    loaded = loader(snapshot, local_files_only=True, **options)
                    if not is_tokenizer or _has_vocabulary(loaded, snapshot):
                        return loaded
            _ask_hub(self.name, self.revision)  # transformers would wait for ever on a silent network
        try:
            return loader(self.name, revision=self.revision, **options)
        except UnpicklingError:
            raise EmolibError(
                f"{self.name} holds a pickle with more than weights, which is not safe to load."
            ) from None
        except (OSError, ValueError, ImportError, RuntimeError, SafetensorError) as error:
            if "trust_remote_code" in str(error):
                raise EmolibError(f"{self.name} needs code from its own repository, which emolib never runs.") from None
            reason = str(error).partition("\n")[0]
            kind = TransientError if "connect" in reason else EmolibError
            raise kind(f"{self.name} could not be loaded: {reason} {_REMEDY}") from None

    def _may_have_tokenizer(self) -> bool:
        """Say whether the tokenizer's config is in the cache, or is known there to be absent from the hub."""
        from huggingface_hub import try_to_load_from_cache

        return try_to_load_from_cache(self.name, "tokenizer_config.json", revision=self.revision) is not None


def is_pinned(name: str, revision: str | None) -> bool:
    """Say whether this names a folder or a full commit. A shortened commit cannot be told from a tag."""
    return bool(re.fullmatch(r"[0-9a-f]{40}", revision or "")) or Path(name).is_dir()


def commit_of(name: str, revision: str) -> str:
    """Return the commit that a branch or tag named when this machine last loaded it, or else the one it names now."""
    snapshot = _snapshot(name, revision)
    return snapshot.name if snapshot else _ask_hub(name, revision)


def _snapshot(name: str, revision: str | None) -> Path | None:
    """Return the cache's folder for that revision, which is named after its commit."""
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, CONFIG, revision=revision)
    except ValueError:
        raise EmolibError(f"{name} is neither a folder nor a name on the hub. {_REMEDY}") from None
    return Path(config).parent if isinstance(config, str) else None


def _ask_hub(name: str, revision: str | None) -> str:
    """Return the revision's commit, from a hub that answers in time."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        commit = get_hf_file_metadata(hf_hub_url(name, CONFIG, revision=revision), timeout=TIMEOUT).commit_hash
    except Exception as error:  # the hub's client raises its HTTP library's errors, and has changed that library
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status:
            kind = TransientError if status >= 500 or status == 429 else EmolibError
            raise kind(f"{name} could not be loaded: the hub answered HTTP {status}. {_REMEDY}") from None
        raise TransientError(
            f"{name} is not in the cache, and the hub could not be reached ({type(error).__name__}). {_REMEDY}"
        ) from None
    if not commit:
        raise TransientError(f"{name} could not be loaded: something other than the hub answered. {_REMEDY}")
    return commit


def _has_vocabulary(tokenizer: Any, snapshot: Path) -> bool:
    """Without its files, transformers still makes a tokenizer, to which every word is unknown."""
    whole = "tokenizer.json"
    parts = set(tokenizer.vocab_files_names.values()) - {whole}
    return (snapshot / whole).is_file() or (bool(parts) and all((snapshot / part).is_file() for part in parts))
