"""Which device is asked for. This needs no torch, so ONNX Runtime follows the same rule."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated

from pydantic import Field

from emolib.base.errors import EmolibError

VARIABLE = "EMOLIB_DEVICE"
_NAMES = r"^(auto|cpu|mps|cuda(:\d+)?)$"

DeviceName = Annotated[str, Field(pattern=_NAMES)]

_enclosing: ContextVar[str] = ContextVar("device", default="auto")


def requested(name: str = "auto") -> str:
    """Return the first of these that is not `auto`: the name, that of an enclosing `using`, and EMOLIB_DEVICE."""
    by_variable = os.environ.get(VARIABLE) or "auto"
    if not re.match(_NAMES, by_variable):
        raise EmolibError(f"{VARIABLE} is {by_variable}. Set it to auto, cpu, mps, cuda, or the likes of cuda:1.")
    return next((choice for choice in (name, _enclosing.get()) if choice != "auto"), by_variable)


@contextmanager
def using(name: str) -> Iterator[None]:
    """Run every network on that device meanwhile, in this thread."""
    token = _enclosing.set(requested(name))
    try:
        yield
    finally:
        _enclosing.reset(token)
