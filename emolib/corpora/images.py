"""How a changed image reaches DVC: the corpus holds each file's hash."""

from dataclasses import replace
from pathlib import Path

from emolib.base.files import digest
from emolib.base.progress import track
from emolib.corpora.rows import Rows


def hash_images(rows: Rows) -> Rows:
    """Add `image_hash`, which is empty where `image` names no file. If no row has an image, that column goes."""
    if "image" not in rows.frame or (rows.frame["image"] == "").all():
        return replace(rows, frame=rows.frame.drop(columns="image", errors="ignore"))
    hashes = [_hash(Path(name)) for name in track(rows.frame["image"].tolist(), "Hashing images")]
    return replace(rows, frame=rows.frame.assign(image_hash=hashes))


def _hash(file: Path) -> str:
    try:
        return digest(file) if file.is_file() else ""
    except OSError:  # a cell that cannot be a file's name, such as a long web address
        return ""
