"""Stamps stand for the library's code in a workspace that has no copy of it.

They mirror its files, each holding the hash of its original, so an upgrade reruns just the stages whose code changed.
"""

from pathlib import Path

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, digest, files_under

LIBRARY = Path(emolib.__file__).resolve().parent
_NO_STAGE_USES = ("cli", "workspace")


def _expected(part: Path) -> dict[Path, str]:
    files = (file.relative_to(LIBRARY) for file in files_under(LIBRARY / part))
    return {file: digest(LIBRARY / file) + "\n" for file in files if file.parts[0] not in _NO_STAGE_USES}


def write(folder: Path) -> None:
    with atomic_folder(folder) as partial:
        for file, stamp in _expected(Path()).items():
            (partial / file).parent.mkdir(parents=True, exist_ok=True)
            (partial / file).write_text(stamp, newline="\n")


def check(code: Path, deps: list[Path]) -> None:
    """Refuse to run code other than what DVC will record. In a checkout, `code` is the library itself."""
    if code.resolve() == LIBRARY:
        return
    for dep in (dep for dep in deps if dep.is_relative_to(code)):
        found = {file.relative_to(code): file.read_text() for file in files_under(dep)}
        if found != _expected(dep.relative_to(code)):
            raise EmolibError(
                f"The installed emolib ({emolib.__version__}) is not the one that {dep} stands for. "
                "Run `emolib refresh`, or install the version that made this workspace."
            )
