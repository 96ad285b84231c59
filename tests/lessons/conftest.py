"""Runs a lesson's cells once, so that tests can hold its prose to what the cells really give."""

import ast
import json
import re
from dataclasses import dataclass, field

import pytest

from ctxkit.display.exercises import Checked
from ctxkit.display.lab import Lab
from ctxkit.paths import LESSONS


def execute(code, names):
    """Run a cell, and give the value that a notebook would show."""
    *statements, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


@dataclass
class Lesson:
    cells: list[dict]
    names: dict = field(default_factory=lambda: {"__name__": "lesson"})
    shown: dict = field(default_factory=dict)  # by cell number

    def __getitem__(self, name):
        return self.names[name]

    def text(self, n):
        return "".join(self.cells[n]["source"])

    @property
    def labs(self):
        return [value for value in self.shown.values() if isinstance(value, Lab)]

    def slide(self, number, **settings):
        """Move the controls of a lab (the first is 1), and give the lab."""
        lab = self.labs[number - 1]
        for name, value in settings.items():
            lab.controls[name].value = value
        assert settings.items() <= lab.settings.items() and not lab.error.value
        return lab

    def run(self, number, **settings):
        """The run that a lab of one strategy shows at these settings."""
        [only] = self.slide(number, **settings).runs.values()
        return only

    def check_exercises(self, *wrong_answers):
        """An exercise is a tagged cell, its check, then Markdown whose last code block is the solution."""
        stubs = [n for n, cell in enumerate(self.cells) if "exercise" in cell["metadata"].get("tags", [])]
        assert 2 <= len(stubs) <= 3
        for n, wrong in zip(stubs, wrong_answers, strict=True):
            assert isinstance(self.shown[n + 1], Checked) and not self.shown[n + 1].attempted
            assert "<summary>Hint" in self.text(n + 2) and "<summary>Solution" in self.text(n + 2)
            solution = re.findall(r"```python\n(.*?)```", self.text(n + 2), re.DOTALL)[-1]
            for answer, right in (solution, True), (wrong, False):
                names = dict(self.names)
                execute(answer, names)
                result = execute(self.text(n + 1), names)
                assert result.attempted and result.passed == right, f"{answer}\n{result}"


@pytest.fixture(scope="module")
def lesson(request):
    """The lesson that the test file is named after: test_00_tour.py gets 00-tour.ipynb."""
    name = request.path.stem.removeprefix("test_").replace("_", "-")
    lesson = Lesson(json.loads((LESSONS / f"{name}.ipynb").read_bytes())["cells"])
    for n, cell in enumerate(lesson.cells):
        if cell["cell_type"] == "code":
            lesson.shown[n] = execute(lesson.text(n), lesson.names)
    assert lesson.labs and not any(lab.error.value for lab in lesson.labs)
    return lesson
