"""The option `--map`, which `evaluate` and `summarize` share."""

from typing import Annotated

import typer

Map = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="OLD=NEW,...", help="Rename labels, the file's or a model's. `OLD=` leaves one out."),
]


def pairs(given: list[str] | None) -> dict[str, str]:
    """Read `--map rage=anger,glad=joy --map shame=`. With a single `=`, a comma is part of a name."""
    found = {}
    for option in given or ():
        for pair in option.split(",") if option.count("=") > 1 else [option]:
            old, equals, new = pair.rpartition("=")
            if not (old.strip() and equals):
                raise typer.BadParameter(f"--map takes OLD=NEW, as in rage=anger, not {pair!r}.")
            found[old.strip()] = new.strip()
    return found
