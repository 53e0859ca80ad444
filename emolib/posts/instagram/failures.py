"""Instagram's refusals in plain words. Instaloader's own messages quote the response, so none is passed on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from instaloader import (
    AbortDownloadException,
    ConnectionException,
    Instaloader,
    InstaloaderException,
    LoginRequiredException,
)
from requests import RequestException

from emolib.base.errors import EmolibError, TransientError


@contextmanager
def explained(loader: Instaloader, hashtag: str) -> Iterator[None]:
    try:
        yield
    except (AbortDownloadException, InstaloaderException, RequestException) as error:
        kind, advice = _diagnose(loader, error)
        raise kind(f"#{hashtag}: {advice} What was saved is kept, and the same command goes on from there.") from None


def _diagnose(loader: Instaloader, error: Exception) -> tuple[type[EmolibError], str]:
    said = re.sub(r"https?://\S+", "", str(error))  # an address holds the hashtag, which could be any word
    login = f"`instaloader --login {loader.context.username}`"
    if isinstance(error, RequestException) or isinstance(error.__cause__, RequestException):
        if not isinstance(error.__cause__, ValueError):  # an answer that is not JSON did arrive
            return TransientError, "Instagram could not be reached. Check the network."
    elif re.search(r"checkpoint|challenge|feedback_required|\b30[1237] ", said):
        return EmolibError, f"Instagram stopped this login at a checkpoint. Clear it in a browser, then run {login}."
    elif re.search(r"\b429 |wait a few minutes", said):
        until = loader.context._rate_controller.block()  # type: ignore[attr-defined]
        return (
            TransientError,
            f"Instagram refused too many requests (429). No crawl will ask again before {until:%H:%M}.",
        )
    elif isinstance(error, AbortDownloadException | LoginRequiredException) or "login_required" in said:
        return EmolibError, f"Instagram asks for a login, so the saved session has ended. Renew it with {login}."
    elif isinstance(error, ConnectionException) and (status := re.search(r"\b5\d\d\b", said)):
        return TransientError, f"Instagram answered HTTP {status[0]}. Try later."
    return (
        EmolibError,
        f"Instaloader does not understand Instagram's answer. Upgrade it, or renew the login with {login}.",
    )
