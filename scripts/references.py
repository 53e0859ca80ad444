"""Check what the docs and the product refer to: pages, headings, commands, options and files.

`python scripts/update_docs.py --check` runs this.
"""

import ast
import re
import shlex
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from emolib import cli

DOC_WRITERS = ("emolib/reporting/headlines.py", "emolib/reporting/performance.py", "emolib/reporting/published.py")
"""These write the docs' own pages, which only a reader of the repository sees."""

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_SPAN = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"\]\(([^)\s]+)\)")
_COMMAND = re.compile(r"(?:^|&& |\| )emolib ([a-z][^&|;>\n]*)", re.MULTILINE)
_ONLY_IN_A_CLONE = re.compile(
    r"(?<![\w/.-])(?:\.\./)*(?:(?:docs|scripts|tests|benchmarks|packaging)/|benchmarks\.\w|CHANGELOG)"
)


def broken(root: Path) -> Iterator[str]:
    """Describe each reference that leads nowhere."""
    commands = _commands()
    for page in [*sorted(root.glob("*.md")), *sorted(root.glob("docs/**/*.md"))]:
        text = page.read_text("utf-8")
        faults = [*_dead_links(page, text), *_wrong_commands(text, commands)]
        yield from (f"{page.relative_to(root).as_posix()}: {fault}" for fault in faults)
    for file in _installed(root):
        name = file.relative_to(root).as_posix()
        if name not in DOC_WRITERS:
            pointing = (text for text in _shown(file) if _ONLY_IN_A_CLONE.search(text))
            yield from (f"{name}: an installed user lacks what this names: {text.strip()}" for text in pointing)


def _dead_links(page: Path, text: str) -> Iterator[str]:
    for link in _LINK.findall(_SPAN.sub("", _FENCED.sub("", text))):
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{link} leads to no file."
        elif anchor and anchor not in _anchors(target):
            yield f"{link} leads to no heading."


def _anchors(page: Path) -> set[str]:
    """Return the anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", _FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _commands() -> dict[str, set[str]]:
    """Return each command's options."""
    group: Any = typer.main.get_command(cli.build())
    return {
        name: {"--help", *(option for each in command.params for option in (*each.opts, *each.secondary_opts))}
        for name, command in group.commands.items()
    }


def _wrong_commands(text: str, commands: dict[str, set[str]]) -> Iterator[str]:
    scripts = [code for language, code in _FENCED.findall(text) if language in ("", "sh", "bash", "console")]
    spans = [" ".join(span.split()) for span in _SPAN.findall(_FENCED.sub("", text))]
    for line in _COMMAND.findall("\n".join([*scripts, *spans])):
        name, *words = shlex.split(line, comments=True)
        if name not in commands:
            yield f"emolib has no command {name}."
            continue
        for word in words:
            option = word.strip("[]").partition("=")[0]
            if re.match("--?[a-z]", option) and option not in commands[name]:
                yield f"`emolib {name}` has no option {option}."


def _installed(root: Path) -> Iterator[Path]:
    """List the wheel's code, settings and templates."""
    wheel = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    for path in (root / name for name in [*wheel["packages"], *wheel["force-include"]]):
        files = sorted(path.rglob("*")) if path.is_dir() else [path]
        yield from (file for file in files if file.suffix in (".py", ".yaml", ".toml", ".md", ".html"))


def _shown(file: Path) -> list[str]:
    """Return what a user may get to read: a module's strings and docstrings, or any other file's lines."""
    text = file.read_text("utf-8")
    if file.suffix != ".py":
        return re.sub(r"<!--.*?-->", "", text).splitlines()
    if not _ONLY_IN_A_CLONE.search(text):
        return []
    constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
    return [line for value in constants if isinstance(value, str) for line in value.splitlines()]
