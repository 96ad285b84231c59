"""The line of code that reproduces a lab's current run."""

import re
import sys
from functools import partial
from typing import Any

import ctxkit
from ctxkit.runs import Strategy, name_of
from ctxkit.scenarios import Scenario


def code_line(strategy: Strategy, scenario: Scenario, model: Any, settings: dict[str, Any]) -> str:
    while isinstance(strategy, partial) and not _variable(strategy):
        settings = strategy.keywords | settings
        strategy = strategy.func
    kit = _variable(ctxkit) or "ck"
    data = _variable(scenario) or (f"{kit}.{scenario.code}" if scenario.code else "scenario")
    arguments = [_code(strategy), data]
    if model is not None:
        arguments.append(f"model={_variable(model) or repr(model)}")
    arguments += [f"{name}={_code(value)}" for name, value in settings.items()]
    return f"{kit}.run({', '.join(arguments)})"


def _code(value: Any) -> str:
    if isinstance(value, str) and "\n" in value and not re.search(r'\\|"""|"$|[\r\0]', value):
        return f'''"""{value}"""'''
    if not callable(value):
        return repr(round(value, 10) if isinstance(value, float) else value)
    name = name_of(value)
    if getattr(ctxkit, name, None) is value:
        return f"{_variable(ctxkit) or 'ck'}.{name}"
    return _variable(value) or (name if name.isidentifier() else "strategy")


def _variable(value: Any) -> str | None:
    """What the notebook calls this object, if anything."""
    names = dict(vars(sys.modules["__main__"]))
    return next((name for name, held in names.items() if held is value and not name.startswith("_")), None)
