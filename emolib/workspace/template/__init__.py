"""Making a workspace, and bringing it up to date after an upgrade."""

from pathlib import Path

from emolib.workspace.stage.imports import LIBRARY

_PACKAGED = Path(__file__).parent / "files"
TEMPLATE = _PACKAGED if _PACKAGED.is_dir() else LIBRARY.parent
"""A wheel carries the pipeline's files; an editable install has the checkout's."""
