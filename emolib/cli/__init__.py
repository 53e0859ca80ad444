"""The `emolib` command."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

import emolib
from emolib.base.errors import exit_on_error, needs_full_install, scoring_only
from emolib.cli import commands

SCORING = ("predict", "score", "evaluate", "summarize", "inspect")
"""The commands that the distribution emolib-predict can run."""


def _show_version(asked: bool) -> None:
    if asked:
        print(f"emolib {emolib.__version__}")
        raise typer.Exit


def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    if context.invoked_subcommand not in SCORING and scoring_only():
        raise needs_full_install(f"`emolib {context.invoked_subcommand}`")


def build() -> typer.Typer:
    app = typer.Typer(
        help="Reproducible emotion detection.",
        callback=_options,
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
