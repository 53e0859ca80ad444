"""Your own table: CSV, TSV, JSON, Parquet, xlsx or a folder of classes. `emolib add FILE` writes the entry."""

from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.dataset import Dataset
from emolib.corpora.user_table.options import TableOptions

Options = TableOptions


def read(path: Path, options: TableOptions) -> Rows:
    of_classes = path.is_dir() and not options.file and any(path.glob("*/*"))
    if (path.is_dir() != bool(options.file) and not of_classes) or (path.is_file() and (options.dev or options.test)):
        raise EmolibError(
            f"{path}: `path` names either the table itself, or a folder with the tables that `file`, `dev` and `test` "
            "name under `options`. Mend params.yaml."
        )
    names = {"train": options.file or "", "dev": options.dev, "test": options.test}
    files = {split: path / name for split, name in names.items() if name is not None}
    return Dataset.read(files, options).rows(stored=path.is_dir())
