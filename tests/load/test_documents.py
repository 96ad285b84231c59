import pytest
from pypdf import PdfWriter

import ctxkit as ck
from ctxkit.load import documents
from ctxkit.paths import DATA


@pytest.mark.parametrize("name", ["notes.txt", "NOTES.MD", "notes"])
def test_text_is_read_without_its_byte_order_mark(tmp_path, name):
    (tmp_path / name).write_bytes("\ufeff# Café\r\n会议".encode())
    assert ck.load_document(str(tmp_path / name)) == "# Café\n会议"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "“Café” costs €4 – Zoë’s treat.\n\nSecond paragraph."
    (tmp_path / "notes.txt").write_text(text, encoding, newline=newline)
    assert ck.load_document(tmp_path / "notes.txt") == text


def test_the_sample_pdf_is_one_long_text_that_states_its_facts():
    document = ck.scenario("document")
    [text] = document.data
    assert ck.count_tokens(text) > 3 * document.limit
    assert ck.run(ck.everything, document, limit=200_000).survival == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("old.txt", "café".encode("utf-16-le"), "old.txt is not text"),
        ("blank.md", b" ", "blank.md is empty"),
        ("report.docx", b"PK", r"cannot read a \.docx"),
        ("empty.pdf", b"", "empty.pdf cannot be read as a PDF"),
        ("cut.pdf", (DATA / "document.pdf").read_bytes()[:500], "cut.pdf cannot be read as a PDF"),
    ],
    ids=["no mark", "blank", "docx", "empty", "cut"],
)
def test_an_unreadable_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        ck.load_document(tmp_path / name)


@pytest.mark.parametrize(("password", "message"), [("", "has no text.*OCR"), ("secret", "needs a password")])
def test_a_pdf_with_no_text_to_give_says_why(tmp_path, password, message):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(tmp_path / "scan.pdf")
    with pytest.raises(ValueError, match=message):
        documents.pdf_text((tmp_path / "scan.pdf").read_bytes())


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match="no file at"):
        ck.load_document(tmp_path)
    monkeypatch.setattr(documents, "LARGEST", 10)
    (tmp_path / "big.txt").write_text("x" * 11)
    with pytest.raises(ValueError, match="11 bytes, and the limit is 10"):
        ck.load_document(tmp_path / "big.txt")


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("Счёт оплачен, спасибо за заказ.", "cp1251"),
        ("請求書を送りました。よろしくお願いします。", "shift_jis"),
        ("Zoë paid for the café.", "cp1252"),
        ("The rent is $900 from April.", "utf-16-le"),
    ],
)
def test_older_encodings_are_read(tmp_path, text, codec):
    (tmp_path / "a.txt").write_bytes(text.encode(codec))
    assert ck.load_document(tmp_path / "a.txt") == text


def test_one_bad_byte_costs_one_character(tmp_path):
    (tmp_path / "a.txt").write_bytes("Café, thé, crème ".encode() + b"\xff")
    assert ck.load_document(tmp_path / "a.txt") == "Café, thé, crème \ufffd"
