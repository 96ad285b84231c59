"""Showing the package's own code in a lesson."""

import inspect
from typing import Any

from IPython.display import Markdown


def source(*functions: Any) -> Markdown:
    """The source of some functions, highlighted. `name??` shows the same as plain text."""
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    return Markdown(f"````python\n{code}````")
