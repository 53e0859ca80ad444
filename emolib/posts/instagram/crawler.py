"""Walking each hashtag's feed, newest first, and saving the posts that are new."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from instaloader import Instaloader
from pydantic import PositiveInt, model_validator

from emolib.base.files import write_text
from emolib.base.settings import Settings
from emolib.posts.instagram.failures import explained
from emolib.posts.instagram.feed import BrokenFeed, Feed
from emolib.posts.instagram.saving import Saver

STRAGGLERS = 24
"""A feed is only roughly in order, so it is followed for this many posts from before the first day."""

SHELF_LIFE = 24 * 3600
"""The seconds for which a cursor is trusted. Starting over costs only queries, since saved posts are kept."""


class Scope(Settings):
    """The newest `quota` posts of a hashtag within some days (UTC), counting those that are already held."""

    quota: PositiveInt
    since: date | None = None
    until: date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(f"the first day, {self.since}, comes after the last, {self.until}.")
        return self


class _Place(Settings):
    """How far a feed was read, at the end of a page. A resumed crawl asks anew for the next, whose links are fresh."""

    taken: int = 0
    read: int = 0
    cursor: str | None = None
    finished: bool = False


class _Progress(Settings):
    login: str
    scope: Scope
    places: dict[str, _Place] = {}


@dataclass
class Crawler:
    loader: Instaloader
    scope: Scope
    folder: Path
    """Where new posts go."""
    held: set[str]
    """The shortcodes that need no saving."""
    bookmarks: Path
    log: Callable[[str], None]
    unknown: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    """A sentence for each hashtag whose feed failed or fell short. Those stay unfinished."""

    def __post_init__(self) -> None:
        self.progress = _Progress(login=self.loader.context.username, scope=self.scope)
        if self.bookmarks.exists() and time.time() - self.bookmarks.stat().st_mtime < SHELF_LIFE:
            earlier = _Progress.model_validate_json(self.bookmarks.read_bytes())
            if earlier.login == self.progress.login and earlier.scope == self.scope:
                self.progress = earlier

    def crawl(self, hashtag: str) -> None:
        place = self.progress.places.get(hashtag, _Place())
        if place.finished:
            return
        try:
            with explained(self.loader, hashtag):
                if (feed := Feed.open(self.loader.context, hashtag, place.cursor, place.read)) is None:
                    self.unknown.append(hashtag)
                    return
                counts = self._walk(hashtag, feed, place.taken)
        except BrokenFeed as problem:
            self.broken.append(f"#{hashtag} {problem}.")
            return
        self._mark(hashtag, _Place(finished=True))
        self.log(f"#{hashtag}: {', '.join(f'{count:,} {what}' for what, count in counts.items())}.")

    def _walk(self, hashtag: str, feed: Feed, taken: int) -> Counter[str]:
        saver = Saver(self.loader.context, self.folder, self.held)
        older = 0
        met = set()
        since = self.scope.since or date.min
        until = self.scope.until or date.max
        while taken < self.scope.quota and older < STRAGGLERS:
            if (found := feed.next_post()) is None:
                if not older:  # otherwise the feed did reach back past the first day
                    feed.check_end()
                break
            post, url = found
            day = post.date.date() if post.date else since
            older = older + 1 if day < since else 0
            if since <= day <= until and post.shortcode not in met:
                met.add(post.shortcode)
                saver.take(post, url)
                taken += 1
            if not saver.waiting and (cursor := feed.cursor()):
                self._mark(hashtag, _Place(taken=taken, read=feed.read, cursor=cursor))
        saver.flush()
        return saver.counts

    def _mark(self, hashtag: str, place: _Place) -> None:
        self.progress.places[hashtag] = place
        write_text(self.bookmarks, self.progress.model_dump_json())
