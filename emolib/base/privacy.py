"""What may be said where others can read it, as on a Prefect server: nothing that a row holds.

Our messages put every text, cell and id in quotation marks, so the quoted part is what goes. Nothing is known about
other libraries' exceptions and warnings, so only their type and place stay.
"""

import re
import traceback
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from emolib.base.errors import EmolibError, TransientError, describe, explaining_imports

P = ParamSpec("P")
R = TypeVar("R")

HIDDEN = "[hidden]"

_FROM_ROWS = (
    # From the first quotation mark to the last, since a cell may hold more of them. An unclosed one runs to the end.
    re.compile(r"""(?<!\w)b?['"](?:.*['"](?!\w)|.*)"""),
    # A first row may have been taken for the header, and a text for a label.
    re.compile(r"(?:(?<=columns are )|(?<=labels are )|(?<=may be under )).*"),
    # An image's name is a cell, and a saved post's name holds its id.
    re.compile(r"(?i)^.*\.(?:jpe?g|png|gif|webp|bmp|tiff?|heic|avif|json\.xz)\b"),
    re.compile(r"(?<=Warning: ).*"),
)
_FRAME = re.compile(r'[ |]+File ".*", line \d+, in \S+')


def redact(message: str) -> str:
    """Return a message without what it quotes. File names, line numbers and counts stay."""
    for pattern in _FROM_ROWS:
        message = "\n".join(pattern.sub(HIDDEN, line) for line in message.split("\n"))
    return message


class Redactor:
    """Redacts a process's output a line at a time. Of a traceback it keeps the frames and the exception's type."""

    def __init__(self) -> None:
        self.exception: str | None = None
        """The type of the last exception whose traceback was printed."""
        self._in_frames = False

    def __call__(self, line: str) -> str | None:
        """Return what may be shared of the next line, or None for nothing."""
        if line.endswith("Traceback (most recent call last):"):
            self._in_frames = True
            return "Traceback (most recent call last):"
        if self._in_frames:
            if name := re.match(r"[\w.]+", line):
                self._in_frames = False
                self.exception = name[0]
                return f"{self.exception}: {HIDDEN}"
            return line if _FRAME.fullmatch(line) else None
        # Nothing marks the end of an exception's message.
        return None if self.exception else redact(line)


def shareable(error: BaseException, message: str | None = None) -> EmolibError:
    """Return an error whose message, by default a redacted one, may be shared.

    Its `detail` has all of the original's.
    """
    if message is None and isinstance(error, EmolibError) and error.detail:
        return error
    kind = TransientError if isinstance(error, TransientError) else EmolibError
    if isinstance(error, EmolibError):
        return kind(message or redact(str(error)), detail=describe(error))
    if isinstance(error, OSError) and error.strerror:
        return kind(message or f"{redact(error.strerror)}.", detail=describe(error))
    frames = "".join(traceback.format_tb(error.__traceback__))
    return kind(message or f"{type(error).__name__}: {HIDDEN}\n{frames}", detail=_traceback(error))


def redacting(function: Callable[P, R], passing: tuple[type[Exception], ...] = ()) -> Callable[P, R]:
    """Wrap a function so that it raises only `shareable` errors, and those that `passing` lists."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            with explaining_imports():
                return function(*args, **kwargs)
        except passing:
            raise
        except Exception as error:
            raise shareable(error) from None

    return wrapper


def joined(errors: dict[str, BaseException], heading: str = "") -> EmolibError:
    """Return one shareable error with a line for each of several, which begins with that one's key."""
    shared = {key: shareable(error) for key, error in errors.items()}
    lines = [heading] if heading else []
    message = "\n".join([*lines, *(f"{key}: {error}" for key, error in shared.items())])
    detail = "\n".join([*lines, *(f"{key}: {error.detail}" for key, error in shared.items())])
    return EmolibError(message, detail=detail)


def _traceback(error: BaseException) -> str:
    return "".join(traceback.format_exception(error)).rstrip()
