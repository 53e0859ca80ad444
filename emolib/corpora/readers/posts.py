"""A folder of saved Instagram posts, or a table of captions, labelled by hashtag."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pandas as pd

from emolib.corpora.images import hash_images
from emolib.corpora.labelled_posts.labelling import Labelling, label
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.columns import image_column
from emolib.corpora.user_table.dataset import image_paths
from emolib.corpora.user_table.text_column import text_column
from emolib.corpus import Columns
from emolib.posts import saved
from emolib.tables import Layout, read_table
from emolib.tables.table import Column


class Options(Labelling, Layout):
    file: str | None = None
    """Where `path` is a folder that holds a table and its images: the table's name."""
    text: Column | None = None
    image: Column | None = None
    """The column of image files, which are found from the table's folder."""


def read(path: Path, options: Options) -> Rows:
    return hash_images(_captions(path, options) if options.file or path.is_file() else _saved(path, options))


def _saved(folder: Path, options: Options) -> Rows:
    posts, dropped = saved.load_posts(folder)
    dropped += Counter("a video" if p.kind == saved.VIDEO else "several images" for p in posts if p.kind != saved.IMAGE)
    table = saved.table([post for post in posts if post.kind == saved.IMAGE])
    return label(table[["shortcode", "text", "image"]].rename(columns={"shortcode": "id"}), options, dropped)


def _captions(path: Path, options: Options) -> Rows:
    """No other column is kept, since any may name a user."""
    file = path / (options.file or "")
    table = read_table(file, Layout(**{key: getattr(options, key) for key in Layout.model_fields}))
    text = text_column(table, options.text)
    frame = pd.DataFrame({"text": table.frame[text]})
    if column := image_column(table) if options.image is None else table.file.column(options.image, "--image"):
        frame["image"] = image_paths(table.frame[column], file.parent, stored=bool(options.file))
    names = Columns() if table.file.layout.header is False else Columns(text=text, image=column)
    return replace(label(frame, options, table.skipped), notes=tuple(table.notes), columns=names)
