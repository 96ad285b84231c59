"""Reading a document as one text."""

import re
from io import BytesIO
from pathlib import Path

from ctxkit.load.files import decode, require_size

LARGEST = 50_000_000  # bytes
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")


def load_document(path: str | Path) -> str:
    """The text of a PDF, text or Markdown file of at most 50 MB. Text is UTF-8, UTF-16 or Windows-1252."""
    path = Path(path).expanduser()
    suffix = path.suffix.lower()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}: give the path of a text, Markdown or PDF file.")
    if suffix not in (".pdf", *TEXT_SUFFIXES):
        raise ValueError(f"{path}: cannot read a {suffix} file. Save it as .txt, .md or .pdf.")
    require_size(path.stat().st_size, path, LARGEST)
    if suffix == ".pdf":
        return pdf_text(path.read_bytes(), str(path))
    text = decode(path.read_bytes())
    if not text.strip():
        raise ValueError(f"{path} is empty.")
    if text.count("\0") > 1 + len(text) / 1_000:  # a stray one is only padding
        raise ValueError(f"{path} is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text.replace("\0", ""))


def pdf_text(content: bytes, name: str = "The PDF") -> str:
    """A PDF's text, with its sentences in one piece. Whatever makes it unreadable is a ValueError."""
    import pypdf

    require_size(len(content), name, LARGEST)
    try:
        pages = [page.extract_text().strip() for page in pypdf.PdfReader(BytesIO(content)).pages]
    except pypdf.errors.FileNotDecryptedError:
        raise ValueError(f"{name} needs a password. Save a copy without one.") from None
    except Exception as error:  # a damaged file can make the parser raise nearly anything
        raise ValueError(f"{name} cannot be read as a PDF: {error}") from error
    if not any(pages):
        raise ValueError(f"{name} has no text. If it is a scan, run OCR on it first.")
    return _unwrap([_without_number(page, number) for number, page in enumerate(pages, 1)])


def _without_number(page: str, number: int) -> str:
    line = rf"(?:Page )?{number}(?: of \d+)?"
    return re.sub(rf"\A{line}\n|\n{line}\Z", "", page)


def _unwrap(pages: list[str]) -> str:
    """A PDF has lines, not paragraphs. Join each full line that stops in mid-sentence to the next."""
    lines = [line.rstrip() for page in pages for line in page.splitlines()]
    full = max(40, 0.75 * sorted(map(len, lines))[len(lines) * 9 // 10])
    return "".join(
        line + (" " if len(line) >= full and not line.endswith((".", "!", "?", ":")) else "\n")
        for line in lines
    ).rstrip()
