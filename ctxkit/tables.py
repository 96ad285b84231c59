"""A DataFrame in which people's words stay words, on a page and in a spreadsheet."""

import re
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=@]|\s*[+-](?![\d.,]+$)|[\t\r]")


class _Inert:
    """Values are exact. Only an export marks a cell that a spreadsheet would run, with a leading '.

    pandas asks for the three constructors, so that whatever is made from a table is safe too.
    """

    def to_csv(self, *args: Any, **options: Any) -> Any:
        return self._inert().to_csv(*args, **options)

    def to_excel(self, *args: Any, **options: Any) -> None:
        self._inert().to_excel(*args, **options)

    def _inert(self: Any) -> pd.DataFrame:
        table = pd.DataFrame(self).rename(index=_inert, columns=_inert)
        return pd.DataFrame(table.apply(lambda c: c.map(_inert) if c.dtype.kind == "O" else c))


class Column(_Inert, pd.Series):  # type: ignore[misc]
    _constructor = property(lambda _: Column)
    _constructor_expanddim = property(lambda _: Table)


class Table(_Inert, pd.DataFrame):  # type: ignore[misc]
    _constructor = property(lambda _: Table)
    _constructor_sliced = Column

    def _repr_html_(self) -> Any:
        # With MathJax, "$5 + $6" would be LaTeX.
        with pd.option_context("display.html.use_mathjax", False, "display.max_colwidth", None):
            return super()._repr_html_()  # type: ignore[misc]


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
