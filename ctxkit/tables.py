"""A DataFrame in which people's words stay words, on a page and in a spreadsheet."""

import re
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=@]|\s*[+-](?![\d.,]+$)|[\t\r]")


class Table(pd.DataFrame):
    """Its values are exact. Only an export marks a cell that a spreadsheet would run, with a leading '."""

    @property
    def _constructor(self) -> type["Table"]:  # so that a filtered or sorted table is one too
        return Table

    def to_csv(self, *args: Any, **options: Any) -> Any:
        return self._inert().to_csv(*args, **options)

    def to_excel(self, *args: Any, **options: Any) -> None:  # type: ignore[misc]
        self._inert().to_excel(*args, **options)

    def _repr_html_(self) -> Any:
        with pd.option_context("display.html.use_mathjax", False):  # or "$5 + $6" would be LaTeX
            return super()._repr_html_()  # type: ignore[misc]

    def _inert(self) -> pd.DataFrame:
        table = pd.DataFrame(self).rename(index=_inert, columns=_inert)
        return pd.DataFrame(table.apply(lambda c: c.map(_inert) if c.dtype.kind == "O" else c))


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
