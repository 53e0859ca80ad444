"""Packages whose modules are found by name, so that adding one needs no edit elsewhere."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings


@dataclass(frozen=True)
class Plugins:
    package: str
    noun: str

    def names(self) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(import_module(self.package).__path__))

    def load(self, name: str, part: str | None = None) -> ModuleType:
        """Import a plug-in, or one module inside it. An unknown name is a ValueError, as validators expect."""
        if name not in self.names():
            raise ValueError(f"no {self.noun} is named {name!r}. The choices are {', '.join(self.names())}.")
        return import_module(".".join(filter(None, [self.package, name, part])))

    def options(self, name: str, values: Any) -> Settings:
        """Validate settings against a plug-in's `Options` class. One without that class takes none."""
        return getattr(self.load(name), "Options", Settings).model_validate(values or {})

    def summary(self, name: str) -> str:
        return (self.load(name).__doc__ or "").partition("\n")[0]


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
