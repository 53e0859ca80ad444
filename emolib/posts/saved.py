"""Posts as Instaloader and InstaLooter save them: a JSON file beside each picture.

The files are read directly, since Instaloader's own `Post` goes to the network for what they lack.
"""

from __future__ import annotations

import json
import lzma
import re
import shutil
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, files_under, write_text
from emolib.base.progress import say, track

IMAGE = "GraphImage"
VIDEO = "GraphVideo"
ALBUM = "GraphSidecar"
PICTURES = (".jpg", ".jpeg", ".webp", ".png", ".heic")
DAMAGED = "damaged post file"
REPEATED = "saved more than once"

_METADATA = re.compile(r"\.json(\.xz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Post:
    """All that is kept of a post. Its owner, comments and location are not."""

    shortcode: str
    date: datetime | None
    text: str
    kind: str
    image: Path | None = None

    @classmethod
    def of(cls, node: dict[str, Any]) -> Post:
        edges = (node.get("edge_media_to_caption") or {}).get("edges")
        text = (edges[0]["node"]["text"] if edges else node.get("caption")) or ""
        if owner := (node.get("owner") or {}).get("username"):  # people sign with their name, or tag it
            text = re.sub(rf"(?<![\w@])#?{re.escape(owner)}(?!\w)", lambda _: "@user", text, flags=re.IGNORECASE)
        shortcode = node.get("shortcode") or node["code"]
        if not re.fullmatch(r"[\w-]+", shortcode, re.ASCII):
            raise ValueError(f"{shortcode!r} is not a shortcode")
        kind = ALBUM if "edge_sidecar_to_children" in node else IMAGE
        if node.get("is_video"):
            kind = VIDEO
        kind = node.get("__typename") or kind
        seconds = node.get("taken_at_timestamp", node.get("date"))
        date = None if seconds is None else datetime.fromtimestamp(seconds, UTC)
        return cls(shortcode, date, text.encode(errors="ignore").decode(), kind.removeprefix("XDT"))

    def stem(self) -> str:
        """Shortcodes that differ only in letter case get different names, for file systems that ignore case."""
        return f"{self.shortcode}.{int(''.join('01'[letter.isupper()] for letter in self.shortcode), 2):x}"

    def save(self, folder: Path) -> None:
        """Write it in Instaloader's format. The JSON file comes last, so a post is either whole or absent."""
        if self.image:
            with atomic(folder / f"{self.stem()}{self.image.suffix.lower()}") as partial:
                shutil.copyfile(self.image, partial)
        node = {
            "__typename": self.kind,
            "shortcode": self.shortcode,
            "taken_at_timestamp": self.date and int(self.date.timestamp()),
            "is_video": self.kind == VIDEO,
            "edge_media_to_caption": {"edges": [{"node": {"text": self.text}}]},
        }
        saved = {"node": node, "instaloader": {"node_type": "Post"}}
        write_text(folder / f"{self.stem()}.json", json.dumps(saved, ensure_ascii=False) + "\n")


def scan(folder: Path) -> tuple[list[Post], Counter[str]]:
    """Return each post under a folder once, by shortcode, and the files that were passed over, by reason."""
    files = [file for file in files_under(folder) if not file.name.startswith("._")]
    pictures = {file.with_suffix(""): file for file in files if file.suffix.lower() in PICTURES}
    posts: dict[str, Post] = {}
    skipped = Counter[str]()
    for file in track([file for file in files if _METADATA.search(file.name)], "Reading posts"):
        try:
            if (post := _read(file)) is None:
                continue
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, EOFError, lzma.LZMAError):
            skipped[DAMAGED] += 1
            continue
        stem = _METADATA.sub("", file.name)
        image = pictures.get(file.with_name(stem)) or pictures.get(file.with_name(f"{stem}_1"))  # an album's first
        if earlier := posts.get(post.shortcode):
            skipped[REPEATED] += 1
        if not earlier or not earlier.image:
            posts[post.shortcode] = replace(post, image=image)
    return [posts[shortcode] for shortcode in sorted(posts)], skipped


def load_posts(folder: Path) -> tuple[list[Post], Counter[str]]:
    posts, skipped = scan(folder)
    if not posts:
        raise EmolibError(
            f"{folder} holds no readable post. Each needs its .json or .json.xz file, which Instaloader writes "
            "by default and InstaLooter with --dump-json."
        )
    return posts, skipped


def _read(file: Path) -> Post | None:
    """Read a post. Profiles, stories, comments and resume files share its folder, and give None."""
    data = file.read_bytes()
    saved = json.loads(lzma.decompress(data) if file.suffix.lower() == ".xz" else data)
    if not isinstance(saved, dict):
        return None
    if "instaloader" in saved:
        return Post.of(saved["node"]) if saved["instaloader"]["node_type"] == "Post" else None
    return Post.of(saved) if "shortcode" in saved or "code" in saved else None


def table(posts: list[Post]) -> pd.DataFrame:
    columns = {
        "shortcode": [post.shortcode for post in posts],
        "date": [post.date.isoformat() if post.date else "" for post in posts],
        "text": [post.text for post in posts],
        "image": [post.image.as_posix() if post.image else "" for post in posts],
    }
    return pd.DataFrame(columns, dtype="str")


def read_posts(folder: Path) -> pd.DataFrame:
    """Return every post, unfiltered: `shortcode`, `date` (ISO 8601), `text`, and `image` (a path, or empty)."""
    posts, skipped = load_posts(folder)
    if skipped[DAMAGED]:
        say(f"{folder}: {skipped[DAMAGED]:,} JSON files are damaged and were passed over.")
    return table(posts)


def copy_posts(source: Path, target: Path) -> Counter[str]:
    """Save a folder's posts into another, without the user names that their files and paths hold."""
    posts, skipped = load_posts(source)
    for post in track(posts, "Copying posts"):
        post.save(target)
    return skipped
