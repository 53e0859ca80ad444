"""Which packages a stage runs, read from the import statements of the library and the workspace's plug-ins."""

import ast
import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import emolib
from emolib.base.files import files_under
from emolib.base.root import PLUGIN_FOLDERS

LIBRARY = Path(emolib.__file__).resolve().parent
_PLUMBING = (
    *(f"{LIBRARY / folder}{os.sep}" for folder in ("cli", "orchestration", "workspace")),
    *(str(LIBRARY / file) for file in ("__init__.py", "__main__.py", "py.typed", "stages/__init__.py")),
)
"""These parts find a stage's params and paths, and decide nothing in its output."""
CARDS = LIBRARY / "sources/cards"
READY = LIBRARY / "ready"
_ONE_BY_ONE = (LIBRARY, LIBRARY / "stages", CARDS)
"""Each file in these folders counts as a package of its own."""
ABOUT = "about.yaml"
"""So does a method's description, which only the report reads."""


def locations(module: str) -> list[Path]:
    """Return a module's file or a package's folders, in the library and among the plug-ins."""
    bases = [LIBRARY.joinpath(*module.split(".")[1:])]
    for package, folder in PLUGIN_FOLDERS.items():
        if module.startswith(f"{package}."):
            bases.append(folder.joinpath(*module.removeprefix(package).split(".")))
    return [path for base in bases for path in (base, base.with_suffix(".py")) if path.exists()]


def modules_in(package: str) -> list[str]:
    """List a package and every module under it."""
    found = [package]
    folders = locations(package)
    if package in PLUGIN_FOLDERS:
        folders.append(PLUGIN_FOLDERS[package])
    for folder in filter(Path.is_dir, folders):
        files = (file.relative_to(folder) for file in files_under(folder) if file.suffix == ".py")
        found += [".".join([package, *file.with_suffix("").parts]) for file in files if file.stem != "__init__"]
    return found


def packages_behind(modules: Iterable[str]) -> set[Path]:
    """Return the packages of these modules and of all that they import, even inside a function."""
    packages = set()
    seen = set()
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module in seen:
            continue
        seen.add(module)
        parent = module.rpartition(".")[0]
        found = locations(module)
        if not found:  # it is a name inside a module
            pending.append(parent)
        for path in found:
            file = path / "__init__.py" if path.is_dir() else path
            if is_plumbing(file) or (path.is_absolute() and not file.exists()):
                continue
            packages.add(package_of(file))
            if file.exists():
                pending += _imports(file.read_bytes(), module if path.is_dir() else parent)
            pending += filter(_runs_code, _ancestors(module))
    return packages


def is_plumbing(path: Path) -> bool:
    return str(path).startswith(_PLUMBING)


def package_of(file: Path) -> Path:
    """Return the package that owns a module or a data file. A subpackage, plug-in or ready model is one of its own."""
    if file.parent in _ONE_BY_ONE or (file.name == ABOUT and file.parent.parent.name == "methods"):
        return file
    if READY in file.parents[1:]:
        return READY / file.relative_to(READY).parts[0]
    if not file.is_absolute():  # plugins/KIND/NAME
        return Path(*file.parts[:3])
    return next(folder for folder in file.parents if (folder / "__init__.py").exists())


def _ancestors(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[:end]) for end in range(2, len(parts))]


def _runs_code(package: str) -> bool:
    """Tell whether importing a package, as importing any module under it does, runs more than a docstring."""
    file = LIBRARY.joinpath(*package.split(".")[1:], "__init__.py")
    if not file.exists():  # it is a plug-in
        return True
    return not all(isinstance(node, ast.Expr) for node in _parse(file.read_bytes()))


@cache
def _imports(source: bytes, package: str) -> list[str]:
    """List the library's modules and names that a source imports.

    What a stage's body imports inside a function is an optional input's reader: see `StageSpec.reader`.
    """
    found = []
    body = _parse(source)
    for node in body if package == "emolib.stages" else _statements(body):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + 1:
            base = resolve_name("." * node.level + (node.module or ""), package)
            found += [f"{base}.{alias.name}" for alias in node.names]
    return [module for module in found if module.startswith("emolib.")]


@cache
def _parse(source: bytes) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # a stage that imports the module will say where, and the others need not stop
        return []


def _statements(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield every statement that may run, which leaves out those for the type checker."""
    for node in body:
        yield node
        if isinstance(node, ast.If) and ast.unparse(node.test).removeprefix("typing.") == "TYPE_CHECKING":
            yield from _statements(node.orelse)
        else:
            for field in ("body", "orelse", "handlers", "finalbody", "cases"):
                yield from _statements(getattr(node, field, ()))
