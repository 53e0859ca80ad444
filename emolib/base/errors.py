"""Expected failures. Commands and stages print their message and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class EmolibError(Exception):
    """Says what went wrong, where, and how to mend it."""

    exit_code = 1

    def __init__(self, *args: object, detail: str | None = None) -> None:
        super().__init__(*args)
        self.detail = detail
        """Where the message has been redacted for others to read: all of it, for the user's own terminal."""


class TransientError(EmolibError):
    """A failure that may pass by itself, such as a dropped connection. Flows retry these."""

    exit_code = 75  # EX_TEMPFAIL


def describe(error: EmolibError | OSError) -> str:
    """Return all that there is to say about an expected failure."""
    if isinstance(error, EmolibError):
        return error.detail or str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else str(error)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End the program with one message on an expected failure, a full disk or a forbidden file included."""
    try:
        yield
    except BrokenPipeError:  # the reader of our output, such as `head`, has seen enough
        sys.exit(0)
    except EmolibError as error:
        print(describe(error), file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        print(describe(error), file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
