"""Expected failures. Commands and stages print their message and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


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


_NOT_EVERYWHERE = {
    "gensim": "fastText and binary word2vec files need gensim, which emolib installs only below Python 3.14. "
    "Use Python 3.13, or `pip install gensim` if it has a release for yours.",
    "torch": "This needs PyTorch, which PyPI lacks for Intel Macs. Install `pytorch` from conda-forge, or use the "
    "method `linear`.",
}


def scoring_only() -> bool:
    """Tell whether this is the distribution emolib-predict, which has only the libraries that scoring needs."""
    return not (find_spec("dvc") and find_spec("prefect"))


def needs_full_install(what: str) -> EmolibError:
    return EmolibError(f"{what} needs the full emolib. `pip uninstall emolib-predict`, then install emolib itself.")


@contextmanager
def explaining_imports() -> Iterator[None]:
    """Say how to get a library that this install leaves out on purpose."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "emolib").partition(".")[0]
        if library == "pyarrow" and scoring_only():
            raise EmolibError("Parquet needs pyarrow, an extra of emolib-predict: `pip install pyarrow`.") from None
        if library != "emolib" and scoring_only():
            raise needs_full_install(f"This uses {library}, and so") from None
        if library in _NOT_EVERYWHERE:
            raise EmolibError(_NOT_EVERYWHERE[library]) from None
        raise


def describe(error: EmolibError | OSError) -> str:
    """Return all that there is to say about an expected failure."""
    if isinstance(error, EmolibError):
        return error.detail or str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else str(error)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End the program with one message on an expected failure, a full disk or a forbidden file included."""
    try:
        with explaining_imports():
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
