"""The entries of params.yaml for posts that are labelled by hashtag."""

from typing import Any

from emolib.base.settings import NO_PATH, NONE
from emolib.posts.hashtags import default_hashtags
from emolib.studies import catalog
from emolib.studies.entries import Document


def posts_entries(name: str, path: str, **options: Any) -> Document:
    """A corpus, its features, and the experiments `linear-<name>` and `multimodal-<name>`, by section.

    `options` are those of the reader `posts`: for a table, `file`, `text`, `image` and its layout.
    """
    hashtags = {emotion: " ".join(tags) for emotion, tags in default_hashtags().items()}
    options = {key: value for key, value in options.items() if value is not None} | {"hashtags": hashtags}
    words = catalog.entries()["features"][catalog.STARTER]["build"]["words"]
    build = {"words": {"encoder": words["encoder"]}, "emoji": {}, "images": {}}
    features, slots = f"multimodal-{name}", {"corpus": name, "lexicon": NONE, "features": NONE, "targets": NONE}
    return {
        "corpora": {name: {"reader": "posts", "path": path, "options": options, "split": {"test": 0.2, "dev": 0.2}}},
        "features": {features: {"corpus": name, "vectors": NO_PATH, "knowledge": NO_PATH, "build": build}},
        "experiments": {
            f"linear-{name}": {"method": "linear", **slots},
            f"multimodal-{name}": {"method": "multimodal", **slots, "features": features},
        },
    }
