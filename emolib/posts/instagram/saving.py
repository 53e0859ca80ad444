"""Saving new posts with their images, without letting one bad image stop a crawl."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from instaloader import (
    ConnectionException,
    InstaloaderContext,
    QueryReturnedForbiddenException,
    QueryReturnedNotFoundException,
)

from emolib.base.files import atomic
from emolib.posts.saved import IMAGE, Post

ATTEMPTS = 3
OUTAGE = 5
"""When this many images in a row fail, the fault is the server's and not the images'."""


@dataclass
class Saver:
    """A saved post is never fetched again, so one whose image fails waits until an outage is ruled out."""

    context: InstaloaderContext
    folder: Path
    held: set[str]
    """The shortcodes that need no saving."""
    waiting: list[Post] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=lambda: Counter({"new": 0}))

    def take(self, post: Post, url: str | None) -> None:
        """Videos and albums are kept without their media, so that the funnel counts them."""
        if post.shortcode in self.held:
            self.counts["already held"] += 1
            return
        try:
            picture = self._download(url) if url and post.kind == IMAGE else None
        except ConnectionException as error:
            self.waiting.append(post)
            if len(self.waiting) >= OUTAGE or str(error).startswith("429"):
                raise
            return
        if picture:
            self.flush()
        self._save(post, picture)

    def flush(self) -> None:
        """Save the posts that wait, without their images."""
        for post in self.waiting:
            self._save(post, None)
        self.waiting.clear()

    def _save(self, post: Post, picture: bytes | None) -> None:
        if picture:
            with atomic(self.folder / f"{post.stem()}.jpg") as partial:
                partial.write_bytes(picture)
        post.save(self.folder)
        self.held.add(post.shortcode)
        self.counts["new"] += 1
        if post.kind == IMAGE and not picture:
            self.counts["of them without their image"] += 1

    def _download(self, url: str, attempts: int = ATTEMPTS) -> bytes | None:
        """Download an image, or return None if it is gone for good."""
        try:
            return self.context.get_raw(url).content
        except (QueryReturnedForbiddenException, QueryReturnedNotFoundException):
            return None
        except ConnectionException as error:
            if str(error).startswith("410"):
                return None
            if attempts == 1 or not str(error).startswith("5"):
                raise
        self.context.do_sleep()
        return self._download(url, attempts - 1)
