"""`upload`: a button that brings mail, chats or a document from your computer to the kernel."""

import warnings
from functools import cache
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import ipywidgets as widgets

from ctxkit.display.markup import Html, pre
from ctxkit.jobs import counted
from ctxkit.load.chats import SUFFIXES, Chats, load_chats
from ctxkit.load.documents import TEXT_SUFFIXES, load_document
from ctxkit.load.files import require_size
from ctxkit.load.inboxes import Inbox, load_inbox

LARGEST = 200_000_000  # bytes at a time; Binder has little memory
OTHER_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pages", ".pptx", ".html")  # refused as documents
NOTICE = Html(
    "<b>Binder is a public service: upload nothing private there.</b> "
    "On your own computer, the files never leave it."
)


class Picker(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload_widget.js")


class Upload(widgets.VBox):
    """`data` is what was loaded, or None so far. `path` is the temporary copy, to load it your own way."""

    def __init__(self) -> None:
        self.data: Any = None
        self.path: Path | None = None
        self.picker, self.status = Picker(), widgets.HTML()
        self.picker.on_msg(self._receive)
        super().__init__([widgets.HTML(NOTICE), self.picker, self.status])

    @property
    def mail(self) -> Inbox | None:
        return self.data if isinstance(self.data, Inbox) else None

    @property
    def chats(self) -> Chats | None:
        return self.data if isinstance(self.data, Chats) else None

    @property
    def name(self) -> str:
        """What was uploaded, for the titles of results."""
        return ", ".join(file.name for file in self._files) if self.path else ""

    def _receive(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        try:
            if message["step"] == "start":
                self._start(message["names"], message["size"])
            elif message["step"] == "piece":
                with self._files[message["number"]].open("ab") as file:
                    file.write(buffers[0])
            elif message["step"] == "end":
                self._finish()
            else:
                raise OSError(f"The browser could not read the file: {message['cause']}")
        except Exception as error:  # raised from a callback, it would reach only the log console
            self._say(str(error))
            self.picker.send(False)
        else:
            self.picker.send(True)

    def _start(self, names: list[str], size: int) -> None:
        self.data = self.path = None  # so that an upload that fails never passes for the one before
        self.status.value = ""
        require_size(size, "The upload", LARGEST)
        self._folder = TemporaryDirectory(prefix="ctxkit-")  # deleted with the next upload, or at exit
        self._files = [Path(self._folder.name, PureWindowsPath(name).name) for name in names]
        for file in self._files:
            file.touch(exist_ok=False)

    def _finish(self) -> None:
        self.path = self._files[0] if len(self._files) == 1 else Path(self._folder.name)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            self.data, summary = _load(self.path, self._files)
        self._say("\n".join([f"{summary}: see .data", *(str(warning.message) for warning in caught)]))

    def _say(self, text: str) -> None:
        folder = self._folder.name if hasattr(self, "_folder") else "\0"
        self.status.value = f"<div role='status'>{pre(text.replace(folder, '.'))}</div>"

    def __repr__(self) -> str:
        return "<An upload button. Run this cell in JupyterLab to see it.>"


@cache
def upload(name: str = "") -> Upload:
    """A button for mail, chats or a document. Once a file is in, `.data` goes to `scenario_from`.

    Running the cell again gives the same button, with its upload. For a second button, give another `name`.
    """
    return Upload()


def _load(path: Path, files: list[Path]) -> tuple[Any, str]:
    """The data, and what it is. JSON and archives may hold chats or mail, so both are tried."""
    documents = [file.name for file in files if _is_document(file)]
    if len(documents) == len(files):
        text = "\n\n".join(map(load_document, files))
        return text, f"Loaded {len(text):,} characters"
    if documents:
        raise ValueError(
            f"Nothing was loaded: upload documents ({', '.join(documents)}) apart from the rest."
        )
    failures = []
    if all(file.name.lower().endswith((*SUFFIXES, ".zip", ".gz", ".tgz")) for file in files):
        try:
            return (chats := load_chats(path)), f"Loaded {counted(len(chats), 'chat')}"
        except ValueError as error:
            failures.append(f"As chats: {error}\nAs mail: ")
    try:
        mail = load_inbox(path)
    except ValueError as error:
        raise ValueError("".join([*failures, str(error)])) from None
    left_out = f" (not mail, and left out: {', '.join(mail.ignored[:5])})" * bool(mail.ignored)
    return mail, f"Loaded {counted(len(mail), 'email')}{left_out}"


def _is_document(path: Path) -> bool:
    with path.open("rb") as file:  # a list archive ends in .txt, and Thunderbird's folders in nothing
        is_mbox = file.readline(200).startswith(b"From ") and b":" in file.readline(200).partition(b" ")[0]
    return path.suffix.lower() in (".pdf", *TEXT_SUFFIXES, *OTHER_DOCUMENTS) and not is_mbox
