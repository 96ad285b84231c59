"""The package's own code, in a form that runs when it is pasted into a cell."""

import ast
import inspect
from collections.abc import Callable
from textwrap import fill
from typing import Any

from IPython.display import Markdown

import ctxkit as ck


def source(*functions: Callable[..., Any]) -> Markdown:
    """The source of some functions, ready to paste. `name??` shows it with its type annotations."""
    imports = {"import ctxkit as ck"}.union(*map(_imports, functions))
    code = "\n\n\n".join(["\n".join(sorted(imports)), *map(as_cell, functions)])
    return Markdown(f"````python\n{code}\n````")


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


def _imports(function: Callable[..., Any]) -> set[str]:
    """An import for each name that the function takes from its own module."""
    home = vars(inspect.getmodule(function))
    used = {node.id for node in ast.walk(ast.parse(as_cell(function))) if isinstance(node, ast.Name)}
    lines = set()
    for name in used & home.keys() - {"ck", function.__name__}:
        if inspect.ismodule(value := home[name]):
            lines.add(f"import {value.__name__} as {name}".replace(f" {name} as", ""))
        else:
            lines.add(
                f"from {'ctxkit' if getattr(ck, name, None) is value else home['__name__']} import {name}"
            )
    return lines
