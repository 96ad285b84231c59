import json

import pytest
from jupyter_browser import browse, run_lesson, serve
from made_up_logs import AGENT
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import ctxkit as ck
from ctxkit.display.upload import LARGEST, Upload

MBOX = "From a@a.example Tue Aug  5 08:00:00 2008\nFrom: a@a.example\nSubject: Rent\n\nThe rent is $900.\n"
ROWS = [{"from": "a@a.example", "subject": "Rent", "date": "2026-01-02", "body": "The rent is $900."}]


def send(box, files):
    """What the browser sends."""
    box._receive(None, {"step": "start", "names": list(files), "size": 1}, [])
    for number, text in enumerate(files.values()):
        for piece in text[:5], text[5:]:
            box._receive(None, {"step": "piece", "number": number}, [piece.encode()])
    box._receive(None, {"step": "end"}, [])
    return box.status.value


@pytest.mark.parametrize(
    "files, said",
    [
        ({"a.mbox": MBOX}, "1 email:"),
        ({"2008-August.txt": MBOX}, "1 email:"),
        ({"mail.json": json.dumps(ROWS)}, "1 email:"),
        ({"a.json": json.dumps(AGENT), "b.jsonl": json.dumps(AGENT)}, "2 chats"),
        ({"../notes.md": "From now on\nthe rent is $900."}, "29 characters"),
    ],
)
def test_each_kind_of_file_is_loaded(files, said):
    box = Upload()
    assert said in send(box, files) and "public service" in box.children[0].value
    assert (bool(box.mail), bool(box.chats)) == ("email" in said, "chats" in said)
    assert "ctxkit-" in str(box.path) and ck.scenario_from(box.data[0] if "chats" in said else box.data).facts


def test_a_failed_upload_says_why_and_leaves_no_older_data():
    box = Upload()
    send(box, {"a.mbox": MBOX})
    older, said = box.path, send(box, {"<img src=x>.json": "{"})
    assert "not valid JSON" in said and "<img" not in said and box.data is None and not older.exists()
    box._receive(None, {"step": "start", "names": ["a.mbox"], "size": LARGEST + 1}, [])
    assert "the limit is" in box.status.value


def test_a_file_past_the_websocket_limit_arrives_whole(chromium, tmp_path):
    text = "".join(f"Line {n} of the notes.\n" for n in range(600_000))
    (tmp_path / "notes.txt").write_text(text)
    assert len(text) > 10 * 2**20
    cells = [
        "import ctxkit as ck\nbox = ck.upload()\nbox",
        "print('whole:', box.data == open('notes.txt').read())",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (tmp_path / "try.ipynb").write_text(json.dumps(notebook))
    with serve(tmp_path) as address, browse(address) as page:
        run_lesson(page, "try.ipynb")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload mail").click()
        chooser.value.set_files(tmp_path / "notes.txt")
        expect(page.locator(".jp-Notebook")).to_contain_text(f"Loaded {len(text):,} characters")
        run_lesson(page)  # running the first cell again keeps the upload
        expect(page.locator(".jp-Notebook")).to_contain_text("whole: True")
