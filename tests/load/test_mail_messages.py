"""One message: its charsets, dates, HTML and attachments."""

import base64
from email.message import EmailMessage
from io import BytesIO

import pypdf
import pytest
from mail_samples import load, mbox, message

from ctxkit.load.documents import html_text
from ctxkit.load.mail_dates import parse_date
from ctxkit.paths import DATA


@pytest.mark.parametrize(
    ("label", "codec", "text", "flawed"),
    [
        ("iso-8859-1", "cp1252", "“€5”", False),
        ("ks_c_5601-1987", "cp949", "똠방각하", False),
        ("gb2312", "gbk", "朱镕基", False),
        ("Shift_JIS", "cp932", "①番", False),
        ("iso-2022-kr", "iso2022_kr", "안녕", False),
        ("us-ascii", "utf-8", "Zoë", False),
        ("", "cp1252", "Zoë", False),
        ("x-unheard-of", "utf-8", "Zoë", False),
    ],
)
def test_charsets(tmp_path, label, codec, text, flawed):
    inbox = load(
        tmp_path, message(text.encode(codec), content_type=f'text/plain; charset="{label}"'), "a.eml"
    )
    assert inbox[0].body == text and bool(inbox.problems) == flawed


def test_a_bad_byte_costs_one_character_and_is_reported(tmp_path):
    inbox = load(tmp_path, message(b"Zo\xc3\xab \xff", content_type="text/plain; charset=utf-8"), "a.eml")
    assert inbox[0].body == "Zoë \ufffd" and "loaded, but some of its bytes" in repr(inbox)


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (base64.b64encode("Café €5.".encode()).rstrip(b"="), {"content_transfer_encoding": "base64"}),
        ("Café =E2=82=AC5.", {"content_transfer_encoding": "quoted-printable"}),
        ("Café €5.", {"content_type": "multipart/mixed; boundary=absent"}),
        ("--b\n\nCafé €5.", {"content_type": "multipart/mixed; boundary=b"}),
    ],
)
def test_flawed_mime_loses_no_text(tmp_path, body, headers):
    assert load(tmp_path, message(body, **headers), "a.eml")[0].body == "Café €5."


def test_nesting_past_the_limit_is_refused(tmp_path):
    def nested(depth):
        levels = (f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth))
        return "From: ann@a.example\n" + "".join(levels) + "\nDeep"

    assert load(tmp_path, nested(200), "a.eml")[0].body == "Deep"
    with pytest.raises(ValueError, match="MIME structure"):
        load(tmp_path, nested(300), "a.eml")


def test_senders(tmp_path):
    senders = [
        "bob at b.example (Bob Ng)",
        "bob at b.example",
        "=?utf-8?q?Zo=C3=AB?= <z@x>",
        "Al at Home <a@x>",
    ]
    inbox = load(tmp_path, mbox(*(message(**{"from": sender}) for sender in senders)))
    assert [e.sender for e in inbox] == ["Bob Ng <bob@b.example>", "bob@b.example", "Zoë <z@x>", senders[3]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mon, 2 Mar 26 9:05 -0700 (MST)", "2026-03-02 09:05:00-07:00"),
        ("Mon, 2 Mar 2026 5:49 PM", "2026-03-02 17:49:00+00:00"),
        ("Mon Mar 02 2026 09:05:00 GMT+0100 (Central European Time)", "2026-03-02 09:05:00+01:00"),
        ("March 2, 2026 at 9:05 am PST", "2026-03-02 09:05:00-08:00"),
        ("2026-03-02T09:05:00Z", "2026-03-02 09:05:00+00:00"),
        ("2026/03/02", "2026-03-02 00:00:00+00:00"),
        ("23.03.2026 09:05", "2026-03-23 09:05:00+00:00"),
        ("1772442300000", "2026-03-02 09:05:00+00:00"),
        ("46083.5", "2026-03-02 12:00:00+00:00"),
        *[(text, "None") for text in ("02/03/2026", "March 2026", "09:05", "soon", "31 Feb 2026 09:05")],
        *[(text, "None") for text in ("1 Jan 1970 00:00 +0000", "2 Mar 2026 09:05 +9999", "9" * 50, "")],
    ],
)
def test_dates(text, expected):
    assert str(parse_date(text)) == expected


def test_a_bad_date_gives_way_to_the_date_of_delivery(tmp_path):
    received = message(date=None, received="by x; Tue, 3 Mar 2026 10:00:00 +0000")
    inbox = load(tmp_path, mbox(received, message(date="soon")))
    assert [email.date.day for email in inbox] == [2, 3] and "'soon' cannot be read" in repr(inbox)


def test_no_date_is_made_up(tmp_path):
    [email] = load(tmp_path, message(date=None), "a.eml")
    assert email.date is None and "Date: unknown" in email.text
    with pytest.raises(ValueError, match="no date to compare"):
        load(tmp_path, message(date=None), "a.eml", since="2026-01-01")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<title>T</title><style>p{}</style><script>a<b</script><!-- c --><p>A &amp;\n B</p>C", "A & B\n\nC"),
        ("<table><tr><td>Total<td>$<b>12</b>.50<tr><td>Tax<td>$1</table>", "Total $12.50\nTax $1"),
        ("<ul><li>One<li><p>Two</ul>", "- One\n  - Two"),
        (
            "Yes<blockquote>Go?<br>Now<blockquote>Hi</blockquote></blockquote>Ok",
            "Yes\n> Go?\n> Now\n> > Hi\n\nOk",
        ),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ('<img src="https://x.example/t.gif"><a href="https://x.example">Pay</a>&nbsp;&zwnj;&nbsp;', "Pay"),
    ],
)
def test_html(html, text):
    assert html_text(html) == text


def with_attachments():
    (writer := pypdf.PdfWriter()).add_page(page := pypdf.PdfReader(DATA / "document.pdf").pages[1])
    writer.write(pdf := BytesIO())
    mail = EmailMessage()
    mail["From"], mail["Date"] = "ann@a.example", "2 Mar 2026 09:00 +0000"
    mail.set_content("Plain")
    mail.add_alternative("<p>Rich</p>", "html")
    mail.add_attachment("Code Zoë-7", filename="nötes.txt")
    mail.add_attachment(pdf.getvalue(), "application", "octet-stream", filename="plan.PDF")
    mail.add_attachment(b"torn", "application", "pdf", filename="torn.pdf")
    mail.add_attachment(b"\x89PNG", "image", "png", filename="a.png")
    return bytes(mail), page.extract_text().split()[:5]


def test_attachments_are_named_and_read_only_on_request(tmp_path):
    raw, opening = with_attachments()
    [plain] = load(tmp_path, raw, "a.eml")
    assert [file.name for file in plain.attachments] == ["nötes.txt", "plan.PDF", "torn.pdf", "a.png"]
    assert plain.body == "Rich" and not any(file.text for file in plain.attachments)
    inbox = load(tmp_path, raw, "a.eml", attachments=True)
    assert "(Attached: nötes.txt)\nCode Zoë-7\n" in inbox[0].text
    assert inbox[0].attachments[1].text.split()[:5] == opening
    assert len(inbox.problems) == 1 and "its attachment torn.pdf cannot be read" in repr(inbox)


def test_an_attached_message_is_part_of_the_body(tmp_path):
    inner = message("<b>$900</b>", content_type="text/html")
    body = b"--b\n\nFYI\n--b\nContent-Type: message/rfc822\n\n" + inner + b"--b--"
    [email] = load(tmp_path, message(body, content_type="multipart/mixed; boundary=b"), "a.eml")
    assert email.body.startswith("FYI\n\n---------- Forwarded") and email.body.endswith("Rent\n\n$900")


def test_html_that_is_nested_too_deeply_is_refused():
    with pytest.raises(ValueError, match="nested too deeply"):
        html_text("<table><tr><td>" * 5_000 + "Deep")


def test_raised_cents_are_cents():
    assert html_text("$15<sup>99</sup> for 3 m<sup>2</sup>") == "$15.99 for 3 m^2"
