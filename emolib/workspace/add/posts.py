"""The entry under `corpora` for posts that are labelled by hashtag."""

from typing import Any

from emolib.posts.hashtags import default_hashtags


def posts_entry(path: str, **options: Any) -> dict[str, Any]:
    """`options` are those of the reader `posts`: for a table, `file`, `text`, `image` and its layout."""
    hashtags = {emotion: " ".join(tags) for emotion, tags in default_hashtags().items()}
    options = {key: value for key, value in options.items() if value is not None} | {"hashtags": hashtags}
    return {"reader": "posts", "path": path, "options": options, "split": {"test": 0.2, "dev": 0.2}}
