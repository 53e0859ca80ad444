"""The `emolib` command."""

import pkgutil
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
    with exit_on_error():
        build()(prog_name="emolib")
