import csv
import io

import nbformat
import pytest

from ctxkit import grading
from ctxkit.cli import main

code = nbformat.v4.new_code_cell
CHECKS = [f"ck.check({name}, ('it', lambda: {name}, {n}))" for n, name in enumerate(["one", "two"], 1)]


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)


def marks(capsys, folder, *options):
    main(["grade", str(folder), *options])
    printed = capsys.readouterr()
    assert "runs the learners' code" in printed.err
    return {row.pop("learner"): list(row.values()) for row in csv.DictReader(io.StringIO(printed.out))}


def test_a_class_of_thirty_is_marked(tmp_path, monkeypatch, capsys):
    stubs = [code(f"{name} = ...", metadata={"tags": ["exercise"]}) for name in ("one", "two")]
    write(tmp_path / "course/00-a.ipynb", stubs[0], code(CHECKS[0]), stubs[1], code(CHECKS[1]))
    monkeypatch.setattr(grading, "LESSONS", tmp_path / "course")
    kinds = [
        ("one, two = 1, 2", ["solved", "solved"]),
        ("one, two = 1, 3", ["solved", "wrong"]),
        ("one, two = ..., 2\n1 / 0", ["not tried", "solved"]),
        (
            "one, two = 0, 0\nck.check(one, ('mine', lambda: 1, 1))",
            ["wrong", "wrong"],
        ),  # a check of their own
    ]
    answers = {f"learner {n}": kinds[n % 4] for n in range(28)}
    answers["endless"] = ("while True: pass", ["timed out"] * 2)
    for learner, (answer, _) in answers.items():
        write(tmp_path / "class" / learner / "00-a.ipynb", code("import ctxkit as ck"), code(answer))
    (tmp_path / "class/=damaged").mkdir()
    (tmp_path / "class/=damaged/00-a.ipynb").write_text('{"cells": [')
    expected = {learner: mark for learner, (_, mark) in answers.items()} | {"'=damaged": ["broken"] * 2}
    assert marks(capsys, tmp_path / "class", "--seconds", "20") == expected


def test_a_real_lesson_is_handed_out_without_solutions_and_marked(tmp_path, capsys):
    main(["lessons", str(tmp_path / "all"), "--no-solutions"])
    assert not any("<summary>Solution" in path.read_text("utf-8") for path in tmp_path.glob("all/*.ipynb"))
    lesson = nbformat.read(tmp_path / "all/09-boundary-bugs.ipynb", 4)
    first, second, _ = (cell for cell in lesson.cells if "exercise" in cell.metadata.get("tags", ()))
    first.source, second.source = (
        "def overlap_needed(parts, start): return 6",
        "body = 'The change fee is $200.'",
    )
    write(tmp_path / "class/ann/09-boundary-bugs.ipynb", *lesson.cells)
    (tmp_path / "class/bob").mkdir()
    capsys.readouterr()
    assert marks(capsys, tmp_path / "class") == {
        "ann": ["wrong", "solved", "not tried"],
        "bob": ["missing"] * 3,
    }


def test_a_folder_with_no_learners_says_what_it_needs(tmp_path):
    with pytest.raises(SystemExit, match="a folder for each learner"):
        main(["grade", str(tmp_path)])
