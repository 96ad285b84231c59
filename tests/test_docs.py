"""The manual and the lessons' prose: code runs, links lead somewhere, and the reference is whole."""

import json
import re
from pathlib import Path

import pytest

import ctxkit as ck
from ctxkit import views
from ctxkit.paths import LESSONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(LESSONS.glob("*.ipynb"))
EXAMPLE = re.compile(r"(?ms)^```python\n(.*?)^```")


def cells(notebook):
    return json.loads(notebook.read_bytes())["cells"]


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n".join("".join(cell["source"]) for cell in cells(path) if cell["cell_type"] == "markdown")


def without_code(path):
    return re.sub(r"(?s)```.*?```|`[^`\n]*`", "", prose(path))


def links(path):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", without_code(path)) if "://" not in link]


def name(path):
    return path.name


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(prose(page))], ids=name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for code in EXAMPLE.findall(prose(page)):
        exec(compile(code, page.name, "exec"), names)


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    for file, _, anchor in (link.partition("#") for link in links(path)):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target).lower())
            assert anchor.lower() in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], anchor


def test_the_readme_lists_every_lesson_and_page():
    listed = {(ROOT / link).resolve() for link in links(PAGES[0])}
    assert len(NOTEBOOKS) == 16 and {*NOTEBOOKS, *PAGES[1:]} <= listed


def test_the_reference_has_every_public_name():
    reference = prose(ROOT / "docs/api.md")
    assert [
        name for name in ck.__all__ if not (getattr(ck, name) and re.search(rf"`{name}\b", reference))
    ] == []


@pytest.mark.parametrize("number", range(len(NOTEBOOKS)))
def test_a_lesson_has_a_way_forward_and_back_and_reads_without_a_kernel(number):
    lesson = NOTEBOOKS[number]
    beside = [other.name for n, other in enumerate(NOTEBOOKS) if abs(n - number) == 1]
    assert {*beside, f"images/{number:02}-idea.svg", f"images/{number:02}-lab-1.png"} <= {*links(lesson)}
    assert {f"images/{picture.name}" for picture in LESSONS.glob(f"images/{number:02}-*")} <= {*links(lesson)}
    assert not any(link.startswith("..") for link in links(lesson)), "a copied lesson has no parent folder"


@pytest.mark.parametrize("lesson", NOTEBOOKS, ids=name)
def test_no_price_turns_into_a_formula(lesson):
    """JupyterLab reads the text between two dollar signs as LaTeX, unless each has two backslashes."""
    assert not re.findall(r"(?<!\\\\)\$.{0,20}", without_code(lesson))


def test_the_reference_has_every_view_and_the_architecture_page_every_file():
    assert [name for name in views.__all__ if f"`{name}`" not in prose(ROOT / "docs/api.md")] == []
    files = [path for path in (ROOT / "ctxkit").rglob("[a-z]*.py") if path.parent.name != "views"]
    assert [path for path in files if f"`{path.stem}`" not in prose(ROOT / "docs/architecture.md")] == []
