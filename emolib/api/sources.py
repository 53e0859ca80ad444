"""The tables and options that Python callers hand over."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd

from emolib.base.errors import EmolibError
from emolib.corpora.user_table.options import TableOptions

_ROLES = ("text", "id", "document", "image", "split", "rater")


def as_source(table: pd.DataFrame | str | Path, wanted: Iterable[str | None] = ()) -> pd.DataFrame | Path:
    """Return a DataFrame, or a file's name as a path that exists. An index that is `wanted` becomes a column."""
    if isinstance(table, pd.DataFrame):
        levels = [name for name in dict.fromkeys(wanted) if name and name in table.index.names and name not in table]
        return table.assign(**{name: table.index.get_level_values(name) for name in levels}) if levels else table
    if not isinstance(table, str | Path):
        raise EmolibError(f"A pandas DataFrame or a file's name is needed here, not a {type(table).__name__}.")
    path = Path(table).expanduser()
    if not path.exists():
        raise EmolibError(f"{path} does not exist.")
    return path


def name_of(source: pd.DataFrame | Path) -> str:
    return str(source) if isinstance(source, Path) else "the DataFrame"


def column_name(argument: str, given: Any) -> str | None:
    """Return a column's name as text, so that the integer 1 is the column named 1 before it is the first one."""
    if given is not None and not isinstance(given, str | Integral):
        raise EmolibError(
            f'`{argument}` takes a column\'s name, as in {argument}="NAME", not a {type(given).__name__}.'
        )
    return None if given is None else str(given)


def new_names(mapping: Mapping[Any, str | None] | None) -> dict[str, str]:
    """Return labels' new names as params.yaml has them, where "" leaves a label out."""
    return {str(old): "" if new is None else str(new) for old, new in (mapping or {}).items()}


def reader_options(label: Any = None, labels: Any = None, **options: Any) -> dict[str, Any]:
    """Return the options of the reader `table` that the caller has set."""
    found = {key: value for key, value in options.items() if value is not None}
    found |= {role: column_name(role, found[role]) for role in _ROLES if role in found}
    if isinstance(found.get("rename"), Mapping):
        found["rename"] = new_names(found["rename"])
    chosen = labels if label is None else label
    several = isinstance(chosen, Iterable) and not isinstance(chosen, str | pd.Series | pd.DataFrame)
    names = [column_name("label", each) for each in (chosen if several else [chosen]) if each is not None]
    return found | {"labels": names} if names else found


def part_options(keywords: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part a call's keywords into the options of the reader `table` and the rest."""
    own = {key: value for key, value in keywords.items() if key == "label" or key in TableOptions.model_fields}
    return reader_options(**own), {key: value for key, value in keywords.items() if key not in own}


def named_columns(options: Mapping[str, Any]) -> list[str]:
    """Return the columns that `reader_options` name."""
    return [*(options[role] for role in _ROLES if role in options), *options.get("labels", ())]
