"""Packages whose modules are found by name, in the library and in the workspace's plugins/."""

import sys
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from emolib.base.errors import EmolibError
from emolib.base.root import PLUGIN_FOLDERS, find_root
from emolib.base.settings import Settings


@dataclass
class Plugins:
    """The modules of one package, joined by those in the current workspace's folder for it."""

    package: str
    noun: str
    _joined: Path | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._join()  # a worker process imports a plug-in by its module's name alone

    def names(self) -> list[str]:
        self._join()
        return self._names()

    def load(self, name: str, part: str | None = None, never_from: Path | None = None) -> ModuleType:
        """Import a plug-in, or one module inside it. An unknown name is a ValueError, as validators expect.

        Args:
            name: The plug-in's name.
            part: A module inside it.
            never_from: A folder whose code must not run, even if it is laid out like a workspace.
        """
        self._join(never_from)
        folder = PLUGIN_FOLDERS[self.package].as_posix()
        names = self._names()
        if name not in names:
            raise ValueError(
                f"no {self.noun} is named {name!r}. The choices are {', '.join(names)}. "
                f"One of your own is found in {folder}/ of the workspace that you are in."
            )
        if names.count(name) > 1:
            raise ValueError(f"emolib has a {self.noun} named {name!r} too. Give yours in {folder}/ another name.")
        module = ".".join(filter(None, [self.package, name, part]))
        try:
            return import_module(module)
        except ModuleNotFoundError as error:
            if error.name == module:
                raise ValueError(f"the {self.noun} {name} needs the file {folder}/{name}/{part}.py.") from None
            raise EmolibError(f"The {self.noun} {name} imports {error.name}, which is not installed.") from None

    def options(self, name: str, values: Any) -> Settings:
        """Validate settings against a plug-in's `Options` class. One without that class takes none."""
        return getattr(self.load(name), "Options", Settings).model_validate(values or {})

    def summary(self, name: str) -> str:
        return (self.load(name).__doc__ or "").partition("\n")[0]

    def _names(self) -> list[str]:
        """List each folder's modules. A name that both folders have comes twice."""
        entries = (entry for folder in import_module(self.package).__path__ for entry in Path(folder).iterdir())
        modules = (entry for entry in entries if entry.suffix == ".py" or any(entry.glob("*.py")))
        return sorted(entry.stem for entry in modules if not entry.name.startswith(("_", ".")))

    def _join(self, never_from: Path | None = None) -> None:
        """Put the current workspace's folder on the package's path, and forget what came from another one's."""
        root = find_root()
        folder = root / PLUGIN_FOLDERS[self.package] if root else None
        if folder and (not folder.is_dir() or (never_from and _inside(folder, never_from))):
            folder = None
        if folder == self._joined:
            return
        path = import_module(self.package).__path__
        if self._joined:
            path.remove(str(self._joined))
            for name in [name for name in sys.modules if name.startswith(f"{self.package}.")]:
                if not Path(getattr(sys.modules[name], "__file__", None) or "").is_relative_to(path[0]):
                    del sys.modules[name]
        if folder:
            path.append(str(folder))
        self._joined = folder


def _inside(path: Path, folder: Path) -> bool:
    return path.is_relative_to(folder.resolve()) or path.resolve().is_relative_to(folder.resolve())


class Reading(Settings):
    """An entry of params.yaml that names a file or folder, and the plug-in that reads it."""

    readers: ClassVar[Plugins]

    reader: str
    path: str
    options: SerializeAsAny[Settings] = Field(default=None, validate_default=True)
    """The reader's own settings."""

    @field_validator("reader")
    @classmethod
    def _known_reader(cls, name: str) -> str:
        cls.readers.load(name)
        return name

    @field_validator("options", mode="before")
    @classmethod
    def _reader_options(cls, values: Any, info: ValidationInfo) -> Settings:
        return cls.readers.options(info.data["reader"], values) if "reader" in info.data else Settings()

    def read(self) -> Any:
        if not Path(self.path).exists():
            raise EmolibError(f"{self.path} does not exist. `dvc pull` brings it back if it was pushed to a remote.")
        return self.readers.load(self.reader).read(Path(self.path), self.options)
