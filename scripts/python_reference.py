"""Generate the reference of the Python calls from their signatures and docstrings."""

import ast
import inspect
import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent
from typing import Any

import emolib
from emolib.api.trained import HeldOut, TrainedModel
from emolib.base.errors import EmolibError
from emolib.evaluation.bootstrap import Estimate
from emolib.prediction.model import Model
from emolib.reporting.analysis.evaluation import EvaluationResult
from emolib.reporting.analysis.shares import ShareSummary
from emolib.reporting.markdown import blocks, grid

LEAD = (
    "`import emolib` offers the functions and the two estimators, and the other classes are what they return. An "
    "expected failure raises `emolib.base.errors.EmolibError`, whose message says what to change. "
    "[From Python](python.md) is the guide."
)
CLASSES: dict[type, str] = {
    Model: "predict evaluate tasks sees_images",
    TrainedModel: "save",
    HeldOut: "metric score metrics by_label",
    EvaluationResult: "rows metrics by_label unmatched differences to_dict to_markdown to_latex",
    ShareSummary: "corrected save to_dict to_markdown to_latex to_html to_svg",
    Estimate: "",
    emolib.EmotionClassifier: "fit predict predict_proba",
    emolib.EmotionRegressor: "fit predict",
}
"""Each class has the members that users may rely on. The public functions of `emolib` need no such list."""
WIDTH = 100

_SECTION = re.compile(r"^(Args|Attributes|Returns|Raises|Example):\n", re.MULTILINE)
_ENTRY = re.compile(r"^(\S+): ", re.MULTILINE)


@cache
def page() -> str:
    public = (value for name, value in vars(emolib).items() if not name.startswith("_"))
    functions = [value for value in public if inspect.isfunction(value) and value.__module__ == "emolib"]
    titles = [f"emolib.{function.__name__}" for function in functions]
    index = ", ".join(_link(title) for title in [*titles, *(cls.__name__ for cls in CLASSES)])
    parts = ["# Python reference", LEAD, index]
    for title, function in zip(titles, functions, strict=True):
        parts += [f"## {title}", *_call(title, function, function)]
    for cls, members in CLASSES.items():
        parts += _class(cls, members.split())
    return blocks(*parts)


def _link(title: str) -> str:
    return f"[`{title}`](#{title.replace('.', '').lower()})"


def _class(cls: Any, members: list[str]) -> Iterator[str]:
    """Members with one sentence to their name share a table, and the others get a section each."""
    yield f"## {cls.__name__}"
    if hasattr(emolib, cls.__name__):
        yield from _call(f"emolib.{cls.__name__}", cls.__init__, cls)
    else:
        yield from _described(cls)
    brief = []
    full: list[str] = []
    for name in members:
        member = getattr(cls, name)
        if _SECTION.search(_docstring(member)):
            title = f"{cls.__name__}.{name}"
            full += [f"### {title}", *_call(title, member, member)]
        else:
            brief.append([_cell(f"`{_briefly(name, member)}`"), _cell(_docstring(member))])
    if brief:
        yield grid(["Member", "Meaning"], brief, text_columns=2)
    yield from full


def _briefly(name: str, member: Any) -> str:
    if isinstance(member, property):
        return f"{name}: {_signature(member.fget)[1]}"
    parameters, returns = _signature(member)
    return f"{name}({', '.join(parameters)}) -> {returns}"


def _call(title: str, function: Any, documented: Any) -> Iterator[str]:
    parameters, returns = _signature(function)
    names = [parameter.partition(":")[0] for parameter in parameters if parameter != "*"]
    listed = list(_entries(_sections(documented)[1].get("Args", "")))
    if listed and listed != names:
        raise EmolibError(f"{title} takes {', '.join(names)}, but its docstring has {', '.join(listed)}.")
    ending = "" if returns == "None" else f" -> {returns}"
    line = f"{title}({', '.join(parameters)}){ending}"
    if len(line) > WIDTH:
        line = "\n".join([f"{title}(", *(f"    {parameter}," for parameter in parameters), f"){ending}"])
    yield f"```text\n{line}\n```"
    yield from _described(documented)


def _signature(function: Any) -> tuple[list[str], str]:
    """Return a function's parameters and its return type, as its source writes them."""
    node = ast.parse(dedent(inspect.getsource(function))).body[0]
    assert isinstance(node, ast.FunctionDef) and node.returns
    arguments = node.args
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults
    parameters = [_parameter(*pair) for pair in zip(arguments.args, defaults, strict=True) if pair[0].arg != "self"]
    if arguments.kwonlyargs:
        parameters += ["*", *map(_parameter, arguments.kwonlyargs, arguments.kw_defaults)]
    if arguments.kwarg:
        parameters.append(f"**{ast.unparse(arguments.kwarg)}")
    return parameters, ast.unparse(node.returns)


def _parameter(argument: ast.arg, default: ast.expr | None) -> str:
    return ast.unparse(argument) + (f" = {ast.unparse(default)}" if default else "")


def _described(documented: Any) -> Iterator[str]:
    summary, sections = _sections(documented)
    yield summary
    for title, body in sections.items():
        if title in ("Args", "Attributes"):
            rows = [[f"`{name}`", _cell(meaning)] for name, meaning in _entries(body).items()]
            yield grid(["Argument" if title == "Args" else "Attribute", "Meaning"], rows, text_columns=2)
        elif title == "Example":
            yield f"```pycon\n{body}\n```"
        else:
            yield f"**{title}:** {' '.join(body.split())}"


def _docstring(documented: Any) -> str:
    if not (text := inspect.getdoc(documented)):
        raise EmolibError(f"{documented} is in the Python reference, and needs a docstring.")
    return text


def _sections(documented: Any) -> tuple[str, dict[str, str]]:
    summary, *rest = _SECTION.split(_docstring(documented))
    return summary.strip(), {title: dedent(body).strip() for title, body in zip(rest[::2], rest[1::2], strict=True)}


def _entries(body: str) -> dict[str, str]:
    _, *rest = _ENTRY.split(body)
    return dict(zip(rest[::2], rest[1::2], strict=True))


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")
