"""The package's own code, in a form that runs when it is pasted into a cell."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from textwrap import fill
from typing import Any

from IPython.display import Markdown

import ctxkit as ck


def source(*functions: Callable[..., Any]) -> Markdown:
    """The source of some functions, ready to paste. `name??` shows it with its type annotations."""
    return Markdown(f"````python\nimport ctxkit as ck\n{as_code(*functions)}\n````")


def as_code(*functions: Callable[..., Any], defined: Iterable[str] = ()) -> str:
    """Functions with their imports. They call each other, and those `defined` earlier, and not ctxkit's."""
    own = {*defined, *(function.__name__ for function in functions)}
    imports = {line for function in functions for name, line in _imports(function).items() if name not in own}
    code = "\n\n\n".join(["\n".join(sorted(imports)), *map(as_cell, functions)])
    return re.sub(rf"\bck\.({'|'.join(own)})\b", r"\1", code)


def as_cell(function: Callable[..., Any]) -> str:
    """A function as a learner would type it: with no decorator, and no annotations in its signature."""
    text = inspect.getsource(function)
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return text.rstrip()
    for argument in ast.walk(definition.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    signature = f"def {definition.name}({ast.unparse(definition.args)}):"
    body = text.splitlines()[definition.body[0].lineno - 1 :]
    return "\n".join([fill(signature, 100, subsequent_indent=" " * 8), *body])


def _imports(function: Callable[..., Any]) -> dict[str, str]:
    """An import for each name that the function takes from its own module."""
    home = vars(inspect.getmodule(function))
    used = {node.id for node in ast.walk(ast.parse(as_cell(function))) if isinstance(node, ast.Name)}
    lines = {}
    for name in used & home.keys() - {"ck"}:
        if inspect.ismodule(value := home[name]):
            lines[name] = f"import {value.__name__} as {name}".replace(f" {name} as", "")
        elif getattr(ck, name, None) is value:
            lines[name] = f"from ctxkit import {name}"
        else:
            library = getattr(value, "__module__", "") if getattr(value, "__name__", "") == name else ""
            lines[name] = f"from {library.lstrip('_') or home['__name__']} import {name}"
    return lines
