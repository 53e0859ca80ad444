"""The options of a user's table in params.yaml."""

from typing import Literal

from pydantic import ConfigDict

from emolib.corpora.user_table.columns import Roles
from emolib.tables.records import Layout
from emolib.tables.table import Column

TableKind = Literal["single", "multi", "distribution", "regression", "mixed"]
"""`mixed` is one column of labels, then columns of scores."""


class TableOptions(Roles, Layout):
    """Text, labels, kind and language are worked out from the file where they are not given."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    file: str | None = None
    """The table's name, where `path` is a folder. `dev` and `test` lie beside it."""
    dev: str | None = None
    test: str | None = None
    labels: tuple[Column, ...] = ()
    kind: TableKind | None = None
    id: Column | None = None
    split: Column | None = None
    rater: Column | None = None
    """The column that says who labelled a row. A text's ratings become one row."""
    export: str | None = None
    """The labelling tool that wrote the file. Without it, a file whose `labels` are given is a plain table."""
    language: str | None = None
    rename: dict[str, str] = {}
    """Labels to merge or to give names to. The new name "" leaves a label out."""
    keep_unlabelled: bool = False
    """multi: a row whose label cells are empty has no emotion, rather than being unlabelled."""
