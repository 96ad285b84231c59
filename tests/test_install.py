import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ctxkit.cli import main
from ctxkit.paths import DATA, LESSONS

ROOT = Path(__file__).parents[1]


def test_lessons_are_copied_but_never_over_an_edit(tmp_path):
    folder = tmp_path / "my course"
    main(["lessons", str(folder)])
    assert {path.name for path in folder.glob("*.ipynb")} == {path.name for path in LESSONS.glob("*.ipynb")}
    (folder / "00-tour.ipynb").write_text("mine")
    (folder / "images/00-lab-1.png").unlink()
    main(["lessons", str(folder)])
    assert (folder / "00-tour.ipynb").read_text() == "mine" and (folder / "images/00-lab-1.png").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"cannot use .*file"):
        main(["lessons", str(tmp_path / "file")])


def test_a_wheel_carries_the_data_and_lessons_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    assert {p.relative_to(site / "ctxkit/data") for p in (site / "ctxkit/data").rglob("*")} == {
        p.relative_to(DATA) for p in DATA.rglob("*")
    }

    code = (
        "import ctxkit as ck, ctxkit.cli as cli; cli.main(['lessons', 'copy']);"
        "ck.explore(ck.truncate, 'inbox').runs['truncate']; print(cli.LESSONS)"
    )
    env = os.environ | {"PYTHONPATH": str(site)}
    assert str(site) in subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=env, text=True
    )
    assert (tmp_path / "copy/00-tour.ipynb").exists()


def test_an_older_releases_lessons_are_pointed_out(tmp_path, capsys):
    for _ in range(2):
        main(["lessons", str(tmp_path)])
    assert "older release" not in capsys.readouterr().out
    (tmp_path / "00-tour.ipynb").write_text('{"cells": [], "metadata": {}}')
    main(["lessons", str(tmp_path)])
    assert "1 of them are from an older release" in capsys.readouterr().out
