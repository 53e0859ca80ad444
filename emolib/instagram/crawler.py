"""Walking each hashtag's feed, newest first, and saving the posts that are new."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Self

from instaloader import (
    BadResponseException,
    ConnectionException,
    FrozenNodeIterator,
    Hashtag,
    Instaloader,
    NodeIterator,
    QueryReturnedForbiddenException,
    QueryReturnedNotFoundException,
    get_json_structure,
)
from pydantic import PositiveInt, model_validator

from emolib.base.files import atomic, write_text
from emolib.base.settings import Settings
from emolib.corpora.posts.saved import IMAGE, Post
from emolib.instagram.failures import explained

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
    tell: Callable[[str], None]
    unknown: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.progress = fresh = _Progress(login=self.loader.context.username, scope=self.scope)
        if self.bookmarks.exists() and time.time() - self.bookmarks.stat().st_mtime < SHELF_LIFE:
            earlier = _Progress.model_validate_json(self.bookmarks.read_bytes())
            self.progress = earlier if (earlier.login, earlier.scope) == (fresh.login, fresh.scope) else fresh

    def crawl(self, hashtag: str) -> None:
        place = self.progress.places.get(hashtag, _Place())
        if place.finished:
            return
        with explained(self.loader, hashtag):
            if (feed := self._feed(hashtag, place.cursor)) is None:
                self.unknown.append(hashtag)
                return
            counts = self._walk(hashtag, feed, place.taken)
        self._mark(hashtag, _Place(finished=True))
        self.tell(f"#{hashtag}: {', '.join(f'{count:,} {what}' for what, count in counts.items())}.")

    def _feed(self, hashtag: str, cursor: str | None) -> NodeIterator | None:
        try:
            feed = Hashtag.from_name(self.loader.context, hashtag).get_posts_resumable()
        except (QueryReturnedNotFoundException, TypeError):  # Instaloader stumbles over `"hashtag": null`
            return None
        except KeyError:
            raise BadResponseException from None
        if cursor:
            page = {"edges": [], "page_info": {"has_next_page": True, "end_cursor": cursor}}
            feed.thaw(feed.freeze()._replace(remaining_data=page))
        return feed

    def _walk(self, hashtag: str, feed: NodeIterator, taken: int) -> Counter[str]:
        counts, older, met = Counter({"new": 0}), 0, set()
        since, until = self.scope.since or date.min, self.scope.until or date.max
        while taken < self.scope.quota and older < STRAGGLERS and (found := _next(feed)):
            post, url = found
            day = post.date.date() if post.date else since
            older = older + 1 if day < since else 0
            if since <= day <= until and post.shortcode not in met:
                met.add(post.shortcode)
                counts.update(["already held"] if post.shortcode in self.held else self._save(post, url))
                taken += 1
            if cursor := _after_page(feed.freeze()):
                self._mark(hashtag, _Place(taken=taken, cursor=cursor))
        return counts

    def _save(self, post: Post, url: str | None) -> list[str]:
        """Videos and albums are kept without their media, so that the funnel counts them."""
        picture = self._download(url) if url and post.kind == IMAGE else None
        if picture:
            with atomic(self.folder / f"{post.stem()}.jpg") as partial:
                partial.write_bytes(picture)
        post.save(self.folder)
        self.held.add(post.shortcode)
        return ["new", "of them without their image"] if post.kind == IMAGE and not picture else ["new"]

    def _download(self, url: str) -> bytes | None:
        """None if the image is gone for good."""
        try:
            return self.loader.context.get_raw(url).content
        except (QueryReturnedForbiddenException, QueryReturnedNotFoundException):
            return None
        except ConnectionException as error:
            if str(error).startswith("410"):
                return None
            raise

    def _mark(self, hashtag: str, place: _Place) -> None:
        self.progress.places[hashtag] = place
        write_text(self.bookmarks, self.progress.model_dump_json())


def _next(feed: NodeIterator) -> tuple[Post, str | None] | None:
    """The next post and its image's address, from the feed's own data: Instaloader's properties cost requests."""
    try:
        node: dict[str, Any] = get_json_structure(next(feed))["node"]
        return Post.of(node), node.get("display_url")
    except StopIteration:
        return None
    except (LookupError, TypeError, ValueError, AssertionError):
        raise BadResponseException from None


def _after_page(frozen: FrozenNodeIterator) -> str | None:
    """The next page's cursor, if the post just read was the last of its own."""
    page = frozen.remaining_data or {}
    return page.get("page_info", {}).get("end_cursor") if len(page.get("edges", ())) == 1 else None
