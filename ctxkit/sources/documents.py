"""Reading a document as one text."""

import re
from io import BytesIO
from pathlib import Path

LARGEST = 50_000_000  # bytes
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")


def load_document(path: str | Path) -> str:
    """The text of a PDF, or of a UTF-8 text or Markdown file, of at most 50 MB."""
    path = Path(path).expanduser()
    suffix = path.suffix.lower()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}: give the path of a text, Markdown or PDF file.")
    if suffix not in (".pdf", *TEXT_SUFFIXES):
        raise ValueError(f"{path}: cannot read a {suffix} file. Save it as .txt, .md or .pdf.")
    _require_small(path.stat().st_size, str(path))
    if suffix == ".pdf":
        return pdf_text(path.read_bytes(), str(path))
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text (see byte {error.start:,}). Save it as UTF-8.") from None


def pdf_text(content: bytes, name: str = "The PDF") -> str:
    """A PDF's text, with its sentences in one piece. Whatever makes it unreadable is a ValueError."""
    import pypdf

    _require_small(len(content), name)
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


def _require_small(size: int, name: str) -> None:
    if size > LARGEST:
        raise ValueError(f"{name} has {size:,} bytes, and the limit is {LARGEST:,}. Split it into parts.")
