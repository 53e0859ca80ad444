"""The user's own saved Instaloader session. It stays where Instaloader put it, and no password is ever asked for."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from instaloader import Instaloader
from instaloader.instaloader import get_default_session_filename

from emolib.base.errors import EmolibError
from emolib.posts.instagram.rates import LastingRateController

PREFIX = "session-"
REFUSALS = [401, 403, 429]
"""Asking again after one of these only lengthens the block."""


def choose_login(wanted: str | None) -> str:
    """Return the login that was named, or the only one with a saved session."""
    folder = Path(get_default_session_filename("")).parent
    saved = sorted(file.name.removeprefix(PREFIX) for file in folder.glob(f"{PREFIX}*"))
    if found := next((name for name in saved if wanted and name.lower() == wanted.lower().lstrip("@")), None):
        return found
    if wanted is None and len(saved) == 1:
        return saved[0]
    if wanted is None and saved:
        raise EmolibError(f"{folder} holds the sessions of {', '.join(saved)}. Choose one with --login.")
    raise EmolibError(
        f"Instagram shows hashtags only after a login, and {folder} holds no session for it. "
        f"Run `instaloader --login {wanted or 'YOUR_NAME'}` once, then crawl again."
    )


@contextmanager
def logged_in(login: str) -> Iterator[Instaloader]:
    """Rate limits belong to a login, so their record lies beside its session and one crawl uses it at a time."""
    session = Path(get_default_session_filename(login))
    rates = session.with_name(f"emolib-rates-{login}.json")
    try:
        lock = FileLock(rates.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise EmolibError(f"Another crawl is using the login {login}. Wait for it to end.") from None
    loader = Instaloader(
        quiet=True,
        request_timeout=60,
        fatal_status_codes=REFUSALS,
        rate_controller=lambda context: LastingRateController(context, rates),
    )
    with lock, loader:
        try:
            loader.load_session_from_file(login, str(session))
        except (pickle.UnpicklingError, EOFError, LookupError, TypeError, ValueError, AttributeError, ImportError):
            raise EmolibError(f"{session} is damaged. Delete it and run `instaloader --login {login}`.") from None
        yield loader
