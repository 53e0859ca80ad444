"""A folder of saved Instagram posts, or a table of captions, labelled by hashtag."""

from collections import Counter
from pathlib import Path

import pandas as pd

from emolib.base.progress import say
from emolib.corpora.images import hash_images
from emolib.corpora.posts import saved
from emolib.corpora.posts.labelling import Labelling, label
from emolib.corpora.rows import Rows
from emolib.corpora.tables import Layout, read_table
from emolib.corpora.tables.columns import image_column, text_column
from emolib.corpora.tables.table import Column


class Options(Labelling, Layout):
    file: str | None = None
    """Where `path` is a folder that holds a table and its images: the table's name."""
    text: Column | None = None
    image: Column | None = None
    """The column of image files, which are found from the table's folder."""


def read(path: Path, options: Options) -> Rows:
    is_table = options.file or path.is_file()
    frame, dropped = _captions(path / (options.file or ""), options) if is_table else _saved(path)
    return hash_images(label(frame, options, dropped))


def _saved(folder: Path) -> tuple[pd.DataFrame, Counter[str]]:
    posts, dropped = saved.load_posts(folder)
    dropped += Counter("a video" if p.kind == saved.VIDEO else "several images" for p in posts if p.kind != saved.IMAGE)
    table = saved.table([post for post in posts if post.kind == saved.IMAGE])
    return table[["shortcode", "text", "image"]].rename(columns={"shortcode": "id"}), dropped


def _captions(file: Path, options: Options) -> tuple[pd.DataFrame, Counter[str]]:
    """No other column is kept, since any may name a user."""
    table = read_table(file, Layout(**{key: getattr(options, key) for key in Layout.model_fields}))
    for note in table.notes:
        say(note)
    frame = pd.DataFrame({"text": table.frame[text_column(table, options.text)]})
    if column := image_column(table) if options.image is None else table.file.column(options.image, "--image"):
        cells = table.frame[column].str.strip().str.replace("\\", "/")
        frame["image"] = [(file.parent / cell).as_posix() if cell else "" for cell in cells]
    return frame, Counter({"too many or too few cells": len(table.ragged)})
