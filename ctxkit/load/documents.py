"""Documents as the text that a person reads: plain files, PDF and HTML."""

import re
import unicodedata
from io import BytesIO
from pathlib import Path
from typing import Any

from markdownify import MarkdownConverter

from ctxkit.load.files import decode, require_size

LARGEST = 50_000_000  # bytes
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")

_INVISIBLE = re.compile("[\xad\u034f\u200b\u200e\u200f\u2060\ufeff]|(?<!\\w)\u200c")  # but they cost tokens
_TYPESET = re.compile("[\ufb00-\ufb06\xa0\u2000-\u200a\u202f]")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303"}  # as TeX sets them, before the letter


def load_document(path: str | Path) -> str:
    """The text of a PDF, text or Markdown file of at most 50 MB."""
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
        raise ValueError(f"{path} is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text.replace("\0", ""))


def pdf_text(content: bytes, name: str = "The PDF") -> str:
    """A PDF's text, with its sentences in one piece. Whatever makes it unreadable is a ValueError."""
    import pypdf

    require_size(len(content), name, LARGEST)
    try:
        reader = pypdf.PdfReader(BytesIO(content))
        read = [(page.extract_text().strip(), len(page.images)) for page in reader.pages]
    except pypdf.errors.FileNotDecryptedError:
        raise ValueError(f"{name} needs a password. Save a copy without one.") from None
    except Exception as error:  # a damaged file can make the parser raise nearly anything
        raise ValueError(f"{name} cannot be read as a PDF: {error}") from error
    pages = [_without_number(_as_typed(text), number) for number, (text, _) in enumerate(read, 1)]
    scans = [n for n, (_, pictures) in enumerate(read, 1) if pictures and not pages[n - 1]]
    if not any(pages) or len(scans) > len(pages) / 4:
        where = f" on {len(scans)} of its {len(pages)} pages" * any(pages)
        raise ValueError(f"{name} has no text{where}. If it is a scan, run OCR on it first.")
    for number in scans:
        pages[number - 1] = f"[Page {number} is a picture, with no text to read.]"
    return _unwrap(pages)


def _as_typed(text: str) -> str:
    """Without ligatures, soft hyphens, loose accents and odd spaces. "m²" and "½" stay."""
    text = _TYPESET.sub(lambda character: unicodedata.normalize("NFKC", character[0]), text)
    text = re.sub("([´¨ˆ˜]) ?([aeiounAEIOUN])", lambda c: c[2] + _ACCENTS[c[1]], text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text.replace("\xad\n", "")))


def _without_number(page: str, number: int) -> str:
    line = rf"(?:Page )?{number}(?: of \d+)?"
    return re.sub(rf"\A{line}(?:\n|\Z)|\n{line}\Z", "", page)


def _unwrap(pages: list[str]) -> str:
    """A PDF has lines, not paragraphs. Join each full line that stops in mid-sentence to the next."""
    text = "\n".join(pages)
    compounds = set(re.findall(r"\b(\w+)-(\w+)", text))  # a hyphen at a line's end stays if it does elsewhere
    broken = r"\b([^\W\d]{2,})[-‐] ?\n([a-zß-ÿ]+)"
    text = re.sub(broken, lambda word: ("-" * (word.groups() in compounds)).join(word.groups()), text)
    lines = [line.rstrip() for line in text.splitlines()]
    full = max(40, 0.75 * sorted(map(len, lines))[len(lines) * 9 // 10])
    return "".join(
        line + (" " if len(line) >= full and not line.endswith((".", "!", "?", ":")) else "\n")
        for line in lines
    ).rstrip()


class _PlainText(MarkdownConverter):
    """Of Markdown, only lists and "> " are wanted. Mail uses tables for layout, so a row is just a line."""

    convert_td = convert_th = staticmethod(lambda element, text, **_: f" {text.strip(' ')}")
    convert_tr = convert_div = staticmethod(lambda element, text, **_: f"\n{text.strip()}\n")
    convert_pre = convert_table = convert_hN = staticmethod(lambda *given, **_: f"\n\n{given[-1]}\n\n")
    convert_title = convert_template = staticmethod(lambda *_, **__: "")

    def convert_li(self, element: Any, text: str, **more: Any) -> str:
        unclosed = element.parent.name not in ("ul", "ol")  # the item before it had no end tag
        return "\n" * unclosed + str(super().convert_li(element, text, **more))  # type: ignore[misc]

    def convert_sup(self, element: Any, text: str, **_: Any) -> str:
        before = "".join(element.find_all_previous(string=True, limit=2)[::-1])
        is_cents = re.search(r"[$€£]\s?[\d,]+$", before) and re.fullmatch(r"\d\d", text)
        return f".{text}" if is_cents else f"^{text}" if text.isdigit() else text


def html_text(html: str) -> str:
    """A line for each block, list item and table row, with "> " before what is quoted. Nothing is fetched."""
    marks = ["a", "b", "strong", "i", "em", "img", "code", "video", "del", "s", "hr"]
    unescaped: dict[str, Any] = {"escape_asterisks": False, "escape_underscores": False}
    try:
        text = _PlainText(strip=marks, bullets="-", wrap=True, wrap_width=None, **unescaped).convert(html)
    except RecursionError:
        raise ValueError("its HTML is nested too deeply to be read.") from None
    lines = (line.rstrip() for line in _INVISIBLE.sub("", text).replace("\xa0", " ").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
