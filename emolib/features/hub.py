"""Hugging Face models, named with their commit."""

from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from emolib.base.errors import EmolibError, TransientError
from emolib.base.settings import Settings


class HubModel(Settings):
    name: str
    """A model on the hub, or a folder."""
    revision: str | None = None
    """The commit. Only a folder may go without."""

    @model_validator(mode="after")
    def _pinned(self) -> Self:
        if not self.revision and not Path(self.name).is_dir():
            raise ValueError(f"{self.name} is not a folder, so it needs the `revision` (commit) to take from the hub.")
        return self

    def load(self, auto_class: str, **options: Any) -> Any:
        """`transformers.<auto_class>.from_pretrained`, quietly, and without the network once it is cached."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        loader = getattr(transformers, auto_class).from_pretrained
        try:
            return loader(self.name, revision=self.revision, **options)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
            kind = TransientError if "connect" in reason else EmolibError
            raise kind(
                f"{self.name} could not be loaded: {reason} Check the name, the revision and the network, "
                "or name a folder that holds the model."
            ) from None
