"""One hashtag's feed, post by post, and whether it ended where it should."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from instaloader import (
    BadResponseException,
    Hashtag,
    InstaloaderContext,
    NodeIterator,
    QueryReturnedNotFoundException,
    get_json_structure,
)

from emolib.posts.saved import Post


class BrokenFeed(Exception):
    """The hashtag exists, but Instagram does not show its posts. The message says how."""


@dataclass
class Feed:
    posts: NodeIterator | None
    """None for a hashtag without posts."""
    count: int | None
    """The posts that Instagram says the hashtag has, private ones included."""
    read: int
    """The posts that were read, in earlier runs too."""

    @classmethod
    def open(cls, context: InstaloaderContext, name: str, cursor: str | None, read: int) -> Feed | None:
        """Return the feed from its top or from `cursor`, or None if Instagram knows no such hashtag."""
        if (hashtag := _hashtag(context, name)) is None:
            return None
        count = None
        with suppress(KeyError):
            count = hashtag.mediacount
        try:
            posts = hashtag.get_posts_resumable()
        except (QueryReturnedNotFoundException, TypeError):  # Instaloader stumbles over `"hashtag": null`
            if count == 0:
                return cls(None, count, read)
            raise BrokenFeed("exists, but its feed fails") from None
        except KeyError:
            raise BadResponseException from None
        count = count or posts.count or count
        if cursor:
            page = {"edges": [], "page_info": {"has_next_page": True, "end_cursor": cursor}}
            posts.thaw(posts.freeze()._replace(remaining_data=page))
        return cls(posts, count, read)

    def next_post(self) -> tuple[Post, str | None] | None:
        """Return the post and its image's address, from the feed's own data: Instaloader's properties cost requests."""
        if self.posts is None:
            return None
        try:
            node: dict[str, Any] = get_json_structure(next(self.posts))["node"]
            self.read += 1
            return Post.of(node), node.get("display_url")
        except StopIteration:
            return None
        except (LookupError, TypeError, ValueError, AssertionError):
            raise BadResponseException from None

    def cursor(self) -> str | None:
        """Return the next page's cursor, if there is a next page and the post just read was the last of its own."""
        page = self._page()
        last = len(page.get("edges", ())) == 1
        return page["page_info"].get("end_cursor") if last and self._promises_more() else None

    def check_end(self) -> None:
        """Refuse an end that Instagram's own answers contradict.

        Instaloader stops quietly at a page that is empty or repeated. The count holds private posts, so a feed that
        says it is finished is doubted only if it is empty, or lacks most of the count and more than a page.
        """
        if self.count is None:
            early = self._promises_more()
        else:
            lacking = self.count - self.read
            far_short = lacking > max(self.read, NodeIterator.page_length())
            early = lacking > 0 and (self._promises_more() or not self.read or far_short)
        if early:
            has = f"has {self.count:,} posts" if self.count else "has more posts"
            ending = f"ends after {self.read:,}" if self.read else "is empty"
            raise BrokenFeed(f"{has}, but its feed {ending}")

    def _page(self) -> dict[str, Any]:
        """Return the current page, from the post just read."""
        return (self.posts and self.posts.freeze().remaining_data) or {}

    def _promises_more(self) -> bool:
        return bool(self._page().get("page_info", {}).get("has_next_page"))


def _hashtag(context: InstaloaderContext, name: str) -> Hashtag | None:
    try:
        hashtag = Hashtag.from_name(context, name)
        return hashtag if hashtag.name else None
    except (QueryReturnedNotFoundException, TypeError):  # Instaloader stumbles over `"data": null`
        return None
    except KeyError:
        raise BadResponseException from None
