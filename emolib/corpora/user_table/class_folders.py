"""A folder for each class, with a file for each text."""

import re
import shutil
from pathlib import Path

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.base.files import files_under
from emolib.corpora.user_table.columns import SPLITS
from emolib.tables.archives import check_size, unpack
from emolib.tables.decoding import detect_encoding, read_lines

HOW_TO_JOIN = (
    "If texts and labels are in two files, line for line, join them first: "
    "`paste texts.txt labels.txt > joined.tsv`, then use joined.tsv with --text 1 --label 2."
)

_SAVED_POST = re.compile(r".*(?:_UTC.*|\.json(?:\.xz)?)")
_TEXT_FILE = re.compile(r"(?i).*\.(?:txt|csv|tsv)|\d+")


def holds_posts(folder: Path) -> bool:
    """Whether a folder is left to the reader of saved posts, which keep their captions in .txt files too."""
    files = files_under(folder)
    if any(file.parent != folder and _TEXT_FILE.fullmatch(file.name) for file in files):
        files = [file for file in files if file.parent != folder or "_UTC" in file.name]
    names = [file.name for file in files]
    return any(map(_SAVED_POST.fullmatch, names)) or not any(map(_TEXT_FILE.fullmatch, names))


def text_files(folder: Path) -> list[Path]:
    """List the files of a folder of classes. Those beside the classes, such as a README, are no texts."""
    names = [file.relative_to(folder) for file in files_under(folder)]
    names = [name for name in names if len(name.parts) > 1 and not any(part.startswith(".") for part in name.parts)]
    texts = sorted(name for name in names if name.suffix.lower() in ("", ".txt"))
    classes = {name.parts[0] for name in texts}
    if not texts:
        raise EmolibError(
            f"{folder} has neither saved posts nor a folder for each class. Name one table. {HOW_TO_JOIN}"
        )
    if any(len(name.parts) > 2 for name in texts) or SPLITS.keys() >= set(map(str.lower, classes)):
        raise EmolibError(
            f"{folder}: its folders are splits or hold folders, so they are no classes. "
            "Name the folder that holds the training classes, and give the others with --dev and --test."
        )
    if len(texts) == len(classes):
        raise EmolibError(f"{folder} has one file a class, and each file is one text. Join them into a table.")
    return [folder / name for name in texts]


def read_class_folders(folder: Path) -> pd.DataFrame:
    files = text_files(folder)
    check_size(folder, sum(file.stat().st_size for file in files))
    texts = ["".join(read_lines(stream, detect_encoding(stream))) for stream in map(unpack, files)]
    return pd.DataFrame({"text": texts, "label": [file.parent.name for file in files]})


def copy_texts(source: Path, target: Path) -> None:
    for file in text_files(source):
        (target / file.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / file.parent.name / file.name)


def check_not_labelled_apart(path: Path, labels: tuple[str | int, ...]) -> None:
    """Refuse a file of bare texts whose labels stand in another file, as `train_labels.txt` beside `train_text.txt`."""
    beside = [re.sub(r"(?i)texts?|sentences|tweets", word, path.name) for word in ("labels", "label")]
    for name in (*map(str, labels), *beside):
        if name != path.name and ((path.parent / name).is_file() or Path(name).is_file()):
            raise EmolibError(f"{path}: its labels seem to be in {name}. {HOW_TO_JOIN}")
