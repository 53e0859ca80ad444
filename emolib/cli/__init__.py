"""The `emolib` command."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from emolib.base.errors import exit_on_error
from emolib.cli import commands


def build() -> typer.Typer:
    app = typer.Typer(
        help="Reproducible emotion detection.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's encoding may lack the characters of users' texts
        sys.stdout.reconfigure(errors="backslashreplace")
    with exit_on_error():
        build()(prog_name="emolib")
