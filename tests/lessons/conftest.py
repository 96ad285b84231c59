"""Runs a lesson's cells once, so that tests can hold its prose to what the cells really give."""

import ast
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
import pytest
from lesson_cells import algorithms, execute, run_cells, tagged
from plotly.graph_objects import Figure

from ctxkit.display.exercises import Checked
from ctxkit.display.lab import Lab
from ctxkit.paths import LESSONS

# Model-written from each exercise's statement alone, with no sight of its check, hint or solution.
ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_bytes())


@dataclass
class Lesson:
    cells: list
    names: dict = field(default_factory=lambda: {"__name__": "lesson"})
    shown: dict = field(default_factory=dict)  # each cell's value, by its number
    outputs: dict = field(default_factory=dict)

    def __getitem__(self, name):
        return self.names[name]

    def text(self, n):
        return self.cells[n].source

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

    def edited(self, old, new):
        """Change a line of an algorithm cell, as a learner would. Gives the next lab, run anew."""
        [n] = [n for n in algorithms(self.cells) if old in self.text(n)]
        names = dict(self.names)
        execute(self.text(n).replace(old, new), names)
        labs = [m for m, value in self.shown.items() if m > n and isinstance(value, Lab)]
        below = next(m for m in labs if re.findall(r"def (\w+)", self.text(n))[-1] in self.text(m))
        lab = execute(self.text(below), names)
        assert not lab.error.value
        return lab

    def check_exercise(self, number, right, wrong):
        """An exercise is a tagged cell, its check, then Markdown whose last code block is the solution."""
        n = [n for n, cell in enumerate(self.cells) if tagged(cell, "exercise")][number - 1]
        assert isinstance(self.shown[n + 1], Checked) and not self.shown[n + 1].attempted
        assert "<summary>Hint" in self.text(n + 2) and "<summary>Solution" in self.text(n + 2)
        solution = re.findall(r"```python\n(.*?)```", self.text(n + 2), re.DOTALL)[-1]
        assert len(right) >= 2 and len(wrong) >= 2
        blind = ANSWERS[self.text(0)[2:4]][str(number)]
        right, wrong = right + blind["right"], wrong + blind["wrong"]
        for answer in [solution, *right, *wrong]:
            names = dict(self.names)
            execute(answer, names)
            result = execute(self.text(n + 1), names)
            assert result.attempted and result.passed == (answer not in wrong), f"{answer}\n{result}"

    def check_cells(self):
        """What holds for every lesson."""
        cure = "Out of date: run `make pictures`."
        written_once = algorithms(self.cells)
        assert all(self.text(n) == text for n, text in written_once.items()), cure
        for n, outputs in self.outputs.items():
            assert self.cells[n].outputs == outputs or tagged(self.cells[n], "varies"), cure
            assert outputs or not isinstance(self.shown[n], Figure), cure
            for node in ast.walk(ast.parse(self.text(n))):
                if isinstance(node, ast.Import | ast.ImportFrom) and "ctxkit" in (line := ast.unparse(node)):
                    assert re.fullmatch(r"import ctxkit as ck|from ctxkit import (samples|views|, )+", line)
        assert 2 <= sum(tagged(cell, "exercise") for cell in self.cells) <= 3
        assert re.search(r"(?s)\*\*You will be able to\*\*.*\*\*Time:\*\* about \d+ minutes", self.text(0))


@pytest.fixture(scope="module")
def lesson(request):
    """The lesson that the test file is named after: test_00_tour.py gets 00-tour.ipynb."""
    name = request.path.stem.removeprefix("test_").replace("_", "-")
    lesson = Lesson(nbformat.read(LESSONS / f"{name}.ipynb", 4).cells)
    for n, value, outputs in run_cells(lesson.cells, lesson.names):
        lesson.shown[n], lesson.outputs[n] = value, outputs
    assert lesson.labs and not any(lab.error.value for lab in lesson.labs)
    return lesson


@pytest.fixture(params=["recorded", "offline"])
def at(lesson, request):
    """The first lab's run at some settings, on each model in turn. The others are the module's `START`."""
    lesson.labs[0].switch.value = int(request.param == "offline")

    def run(**settings):
        run = lesson.run(1, **request.module.START | settings)
        assert request.param in run.model
        return run

    return run
