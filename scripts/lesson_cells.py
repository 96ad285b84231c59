"""The parts of a lesson that are made from the package: its algorithm cells and its stored outputs.

`python scripts/lesson_cells.py [LESSON ...]` brings both up to date, with no browser.
"""

import ast
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout

import nbformat
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget
from plotly.graph_objects import Figure

import ctxkit as ck
from ctxkit.display.exercises import Checked
from ctxkit.display.source import as_code
from ctxkit.paths import LESSONS


def lesson_paths(numbers=()):
    return [path for number in numbers or [""] for path in sorted(LESSONS.glob(f"{number}*.ipynb"))]


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def algorithms(cells):
    """For each cell tagged `algorithm`, by its number: the package's own text of the functions in it."""
    texts, defined = {}, []
    for n, cell in enumerate(cells):
        if tagged(cell, "algorithm"):
            names = re.findall(r"(?m)^def (\w+)", cell.source)
            texts[n] = formatted(as_code(*(getattr(ck, name) for name in names), defined=defined))
            defined += names
    return texts


def formatted(code):
    for command in ["check", "--quiet", "--select=I", "--fix"], ["format"]:
        ruff = [sys.executable, "-m", "ruff", *command, "-"]
        code = subprocess.check_output(ruff, input=code, cwd=LESSONS, encoding="utf-8")
    return code.strip()


def execute(code, names):
    """Run a cell, and give the value that a notebook would show."""
    *statements, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def run_cells(cells, names):
    """Each code cell's number, its value, and what of its output reads with no kernel."""
    for n, cell in enumerate(cells):
        if cell.cell_type == "code":
            with redirect_stdout(io.StringIO()) as printed:
                value = execute(cell.source, names)
            without_progress = re.sub(r"\r[^\n]*\r", "", printed.getvalue())
            yield n, value, plain_outputs(without_progress, value, cell.outputs)


def plain_outputs(printed, value, stored):
    outputs = [nbformat.v4.new_output("stream", text=printed)] if printed else []
    if isinstance(value, Figure):  # it takes a browser to draw one: see take_pictures.py
        return outputs + [output for output in stored if "image/png" in output.get("data", {})]
    if value is None or isinstance(value, Widget | Checked):
        return outputs
    forms, _ = DisplayFormatter().format(value)
    best = next(form for form in ("text/markdown", "text/html", "text/plain") if form in forms)
    return [*outputs, nbformat.v4.new_output("display_data", {best: forms[best]})]


def refresh(path):
    notebook = nbformat.read(path, 4)
    for n, text in algorithms(notebook.cells).items():
        notebook.cells[n].source = text
    for n, _, outputs in run_cells(notebook.cells, {"__name__": "lesson"}):
        notebook.cells[n].outputs = outputs
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in lesson_paths(sys.argv[1:]):
        refresh(path)
