"""There is nothing to predict with: an enhancer starts from the true label."""

from pathlib import Path
from typing import NoReturn

from emolib.base.errors import EmolibError
from emolib.corpus import Tasks


def load(folder: Path, tasks: Tasks) -> NoReturn:
    raise EmolibError(f"{folder.name} measures label enhancers and holds no model. Predict with `edl` or `linear`.")
