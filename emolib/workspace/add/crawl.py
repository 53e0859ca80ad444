"""A crawl in a workspace. Posts wait outside DVC's view until it is finished, and then join inputs/ in one step."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated, Self

from filelock import FileLock, Timeout
from pydantic import AfterValidator, PositiveInt, model_validator

from emolib.base.errors import EmolibError, TransientError
from emolib.base.files import delete
from emolib.base.progress import say
from emolib.base.settings import Name, Settings, parse
from emolib.corpora.readers.posts import Options
from emolib.posts.hashtags import Hashtags, default_hashtags, plain
from emolib.posts.instagram.crawler import Crawler, Scope
from emolib.posts.instagram.login import choose_login, logged_in
from emolib.posts.saved import scan
from emolib.workspace import lock, params, paths
from emolib.workspace.dvc import commands

STAGING = paths.STATE / "crawl"


class CrawlRequest(Settings):
    """What to collect. With neither hashtags nor emotions, every hashtag on the list."""

    name: Name
    hashtags: tuple[Annotated[str, AfterValidator(plain)], ...]
    emotions: tuple[str, ...]
    quota: PositiveInt
    since: date | None
    until: date | None
    days: PositiveInt | None
    login: str | None

    @model_validator(mode="after")
    def _one_first_day(self) -> Self:
        if self.since and self.days:
            raise ValueError("give either `since` or `days`.")
        return self

    def scope(self) -> Scope:
        last = self.until or datetime.now(UTC).date()
        since = last - timedelta(min(self.days, last.toordinal() - 1)) if self.days else self.since
        return parse(Scope, {"quota": self.quota, "since": since, "until": self.until}, "crawl")

    def tags(self, listed: Hashtags) -> list[str]:
        if unknown := [emotion for emotion in self.emotions if emotion not in listed]:
            raise EmolibError(f"No emotion is named {unknown[0]!r}. The emotions are {', '.join(listed)}.")
        emotions = self.emotions or (() if self.hashtags else listed)
        return list(dict.fromkeys([*self.hashtags, *(tag for emotion in emotions for tag in listed[emotion])]))


@dataclass(frozen=True)
class Collected:
    folder: Path
    posts: int
    """Those that are new."""
    in_params: bool


def collect(request: CrawlRequest, log: Callable[[str], None] = say) -> Collected:
    """Crawl, going on from any earlier stop, and make what was found a new version of inputs/<name>."""
    folder = paths.INPUTS / request.name
    staging = STAGING / request.name
    if Path(f"{folder}.dvc").exists() and not folder.is_dir():
        raise EmolibError(f"{folder} is under DVC but not here, and a crawl would replace it. Run `dvc pull` first.")
    listed = _listed(folder)
    tags = request.tags(listed or default_hashtags())
    scope = request.scope()
    login = choose_login(request.login)
    new = staging / "posts"
    bookmarks = staging / "bookmarks.json"
    staging.mkdir(parents=True, exist_ok=True)
    try:
        busy = FileLock(staging / "lock").acquire(blocking=False)
    except Timeout:
        raise EmolibError(f"Another crawl is collecting {folder}. Wait for it to end.") from None
    with busy:
        with logged_in(login) as loader:
            held = {post.shortcode for place in (folder, new) for post in scan(place)[0]}
            crawler = Crawler(loader, scope, new, held, bookmarks, log)
            for tag in tags:
                crawler.crawl(tag)
        if crawler.broken:
            raise TransientError(
                f"{' '.join(crawler.broken)} Instagram may be limiting this login or hiding these posts, so {folder} "
                "has no new version. What was saved is kept, and the same command goes on from there. "
                "If it keeps failing, leave that hashtag out, or lower --quota to what its feed shows."
            )
        count = _publish(new, folder, log)
        delete(bookmarks)
    if unknown := crawler.unknown:
        message = f"Instagram shows no hashtag {', '.join(f'#{tag}' for tag in unknown)}: it is misspelt, or hidden."
        if (
            set(unknown) & set(request.hashtags) or unknown == tags
        ):  # the list's hidden ones must not stop a nightly run
            raise EmolibError(f"{message} What was saved is kept.")
        log(message)
    return Collected(folder, count, listed is not None)


def _listed(folder: Path) -> Hashtags | None:
    """Return the list that labels the folder's posts, if params.yaml has a corpus of them."""
    for name, corpus in params.params().corpora.items():
        if Path(corpus.path) == folder:
            if not isinstance(corpus.options, Options) or corpus.options.file:
                raise EmolibError(f"{folder} holds the corpus {name}, which is not saved posts. Choose another --name.")
            return corpus.options.hashtags
    return None


def _publish(new: Path, folder: Path, log: Callable[[str], None]) -> int:
    """Move the posts in one rename, so that a build sees all of a crawl or none of it."""
    count = len(scan(new)[0])
    with lock.held(log):
        if count:
            folder.mkdir(parents=True, exist_ok=True)
            new.rename(folder / f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}")
        if folder.is_dir():
            commands.run("add", str(folder))
    log(f"{folder}: {count:,} new posts.")
    return count
