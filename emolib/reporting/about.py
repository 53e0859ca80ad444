"""What a method says of itself in its folder's about.yaml: a line for each variant, and the papers to cite."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import model_validator
from ruamel.yaml import YAML, YAMLError

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings, parse
from emolib.methods import METHODS
from emolib.sources.reference import Reference

FILE = "about.yaml"


class Variant(Settings):
    """A variant that has no paper of its own may be written as its summary alone."""

    summary: str
    references: tuple[Reference, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_summary(cls, values: Any) -> Any:
        return {"summary": values} if isinstance(values, str) else values


class About(Settings):
    summary: str = ""
    """By default it is the first line of the method's docstring."""
    references: tuple[Reference, ...] = ()
    variants: dict[str, Variant] = {}
    """A `*` in a name stands for any text, which a `{}` in its summary repeats. A whole name wins over those."""
    variants_of: str | None = None
    """That method's variants are this one's too."""
    validation: str = "{}"
    """What its validation curve measures, where `{}` is the headline metric."""

    def variant(self, name: str) -> Variant:
        """Return what is said of a variant, which may be nothing."""
        if name in self.variants:
            return self.variants[name]
        for pattern, variant in self.variants.items():
            if match := re.fullmatch("(.*)".join(map(re.escape, pattern.split("*"))), name):
                return variant.model_copy(update={"summary": variant.summary.replace("{}", match[1], 1)})
        return Variant(summary="")


def about(method: str) -> About:
    """Read a method's file. A method that has none, or is no longer installed, says nothing."""
    if method not in METHODS.names():
        return About()
    found = _read(method)
    shared = _read(found.variants_of).variants if found.variants_of else {}
    return found.model_copy(
        update={"summary": found.summary or METHODS.summary(method), "variants": shared | found.variants}
    )


def _read(method: str) -> About:
    for folder in import_module(METHODS.package).__path__:
        if (file := Path(folder, method, FILE)).is_file():
            try:
                return parse(About, YAML(typ="safe").load(file) or {}, str(file))
            except YAMLError as error:
                raise EmolibError(f"{file} is not valid YAML. {error}") from None
    return About()
