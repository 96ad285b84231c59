"""Mailboxes, folders and archives."""

import gzip
import io
import mailbox
import re
import tarfile
import tracemalloc
import zipfile
from datetime import UTC, date, datetime
from email.message import EmailMessage

import pytest
from hypothesis import given, settings, strategies as st
from mail_samples import ENVELOPE, bodies, load, mbox, message

import ctxkit as ck
from ctxkit.jobs import Job, working
from ctxkit.load.mbox import split_mbox
from ctxkit.paths import DATA

TWO = mbox(message("Second €", 3), message("First", 2))
TRICKY = ["From here on", ">From me", ">>From you", "From: Bob", "", "--", ENVELOPE.decode().strip()]
WORDS = st.text(st.characters(categories=["L", "N", "So"]), min_size=1, max_size=12)
BODY = st.lists(st.sampled_from(TRICKY) | WORDS, max_size=8).map("\n".join)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(WORDS, BODY, st.sampled_from(["8bit", "base64", "quoted-printable"])), min_size=1),
    st.sampled_from([b"\n", b"\r\n"]),
)
def test_what_is_written_is_read_back(tmp_path_factory, mails, newline):
    written = []
    for n, (subject, body, encoding) in enumerate(mails):
        mail = EmailMessage()
        mail["Subject"], mail["Message-ID"], mail["Date"] = subject, f"<{n}@x>", "2 Mar 2026 09:00 +0000"
        mail.set_content(body, cte=encoding)
        written.append(re.sub(rb"(?m)^(>*From )", rb">\1", bytes(mail)))
    inbox = load(tmp_path_factory.mktemp("mail"), mbox(*written).replace(b"\n", newline))
    assert [(e.subject, e.body) for e in inbox] == [(subject, body.strip()) for subject, body, _ in mails]
    assert not inbox.problems


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 1_500), min_size=1, max_size=6), st.integers(1, 3_000))
def test_where_the_blocks_end_makes_no_difference(lengths, size):
    messages = [message("x" * length + "\n\nFrom here on") for length in lengths]
    whole = b"\n" + mbox(*messages)
    found = list(split_mbox((whole[n : n + size] for n in range(0, len(whole), size)), "m"))
    assert [raw.content for raw in found] == [raw + b"\n" for raw in messages]
    assert found[-1].place == f"m, message {len(lengths)} (line {2 + 9 * (len(lengths) - 1)})"


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 330), st.binary(max_size=6)), max_size=6))
@pytest.mark.filterwarnings("ignore:Some of")
def test_damage_to_one_message_spares_the_others(tmp_path_factory, edits):
    part = "--b\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: base64\n\nPGI+SGk8L2I+\n"
    broken = bytearray(message(part * 2 + "--b--", content_type="multipart/mixed; boundary=b"))
    for at, junk in edits:
        broken[at : at + 3] = junk
    content = mbox(message("First"), bytes(broken) + b"\n", message("Last"))
    inbox = load(tmp_path_factory.mktemp("mail"), content, attachments=True)
    assert {"First", "Last"} <= {*bodies(inbox)}
    assert len(inbox) + sum(not problem.loaded for problem in inbox.problems) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Inbox", TWO),
        ("2026-March.txt.gz", gzip.compress(TWO)),
        ("takeout.zip", zipped({"Takeout/Mail/All.mbox": TWO, "Takeout/Mail/Filters.json": "{}"})),
        ("takeout.tgz", tarred("Takeout/Mail/All.mbox", TWO)),
        ("mails.zip", zipped({"a.eml": message("Second €", 3), "b.eml": message("First"), "._a.eml": "x"})),
        ("bom.mbox", b"\xef\xbb\xbf\n\n" + TWO),
        ("wide.mbox", TWO.decode().encode("utf-16")),
        ("mac.mbox", TWO.replace(b"\n", b"\r")),
        ("bare.mbox", TWO.replace(ENVELOPE, b"From - \n")),
        ("tight.mbox", TWO.replace(b"\n\nFrom ", b"\nFrom ")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_wrapping_gives_the_same_mail(tmp_path, name, content):
    inbox = load(tmp_path, content, name)
    assert bodies(inbox) == ["First", "Second €"] and not inbox.problems


@pytest.mark.parametrize(
    "text",
    [
        "From Paris with love\nYear: 1963",
        "From my notes:\nFrom: Bob\nSubject: Keys",
        "From bob@b.example I heard nothing",
        "From 0a1b2c Mon Sep 17 00:00:00 2001\nFrom: Bob\nSubject: [PATCH] Fix",
    ],
)
def test_a_body_line_that_starts_with_from_is_no_message(tmp_path, text):
    assert bodies(load(tmp_path, mbox(message(f"Hi\n\n{text}"), message()))) == [f"Hi\n\n{text}", "Hi"]


def test_a_read_only_maildir_with_a_subfolder_and_a_trashed_message(tmp_path):
    box = mailbox.Maildir(tmp_path / "Mail")
    box.add(message("New"))
    box.add_folder("Sent").add(message("Sent", 3))
    (tmp_path / "Mail/cur/17.M1.host:2,ST").write_bytes(message("Trashed"))
    (tmp_path / "Mail/tmp/18.M1.host").write_bytes(message("Half delivered"))
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    for path in before:
        path.chmod(0o555)
    inbox = ck.load_inbox(tmp_path / "Mail")
    assert bodies(inbox) == ["New", "Sent"] and inbox.skipped == {"deleted": 1}
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def test_a_folder_accounts_for_every_file(tmp_path):
    apple = message("Apple", 3)
    files = {"a.EML": message(), "b.emlx": b"%d\n%b<plist/>" % (len(apple), apple), "c.msg": b"\xd0\xcf"}
    for name, content in (files | {"notes.txt": b"From now on, tidy up.", "d.csv": b"a,b"}).items():
        (tmp_path / name).write_bytes(content)
    with pytest.warns(UserWarning, match="c.msg: not loaded: Outlook"):
        inbox = ck.load_inbox(tmp_path)
    assert bodies(inbox) == ["Hi", "Apple"] and inbox.ignored == ["d.csv", "notes.txt"]


def test_deleted_messages_and_exact_copies_are_counted(tmp_path):
    flagged = [message(x_mozilla_status="0009"), message(x_mozilla_status2="00200000")]
    inbox = load(tmp_path, mbox(*flagged, *[message(x_mozilla_status="0001", message_id="<a@x>")] * 2))
    assert len(inbox) == 1 and "Skipped: 2 deleted, 1 duplicate" in repr(inbox)


def test_a_broken_message_is_listed_with_its_place(tmp_path):
    with pytest.warns(UserWarning, match="not loaded"):
        inbox = load(tmp_path, mbox(message(), b"\0\1 junk\n", message("Bye")))
    assert bodies(inbox) == ["Hi", "Bye"]
    assert "mail.mbox, message 2 (line 8): not loaded: it has no mail headers" in repr(inbox)


def test_a_cut_off_download_gives_what_it_has(tmp_path):
    packed = gzip.compress(mbox(*(message(str(n**9)) for n in range(200))))
    with pytest.warns(UserWarning, match="cut off"):
        inbox = load(tmp_path, packed[:-100], "mail.mbox.gz")
    assert bodies(inbox)[:150] == [str(n**9) for n in range(150)]


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ({"since": "2026-03-03", "until": date(2026, 3, 5)}, "345"),
        ({"since": datetime(2026, 3, 5, 8, 30, tzinfo=UTC)}, "6"),
        ({"since": "2026-03-05 08:30"}, "56"),
        ({"limit": 2}, "56"),
        ({"limit": 2, "until": "2026-03-04"}, "34"),
        ({"since": "2030-01-01"}, ""),
    ],
)
def test_dates_and_limit(tmp_path, options, days):
    inbox = load(tmp_path, mbox(*(message(day, day) for day in "46253")), **options)
    assert "".join(bodies(inbox)) == days and sum(inbox.skipped.values()) == 5 - len(days)


def test_a_large_mailbox_streams_with_progress(tmp_path):
    photo = "--b\nContent-Type: image/png; name=a.png\n\n" + "A" * 2**20 + "\n--b--"
    (tmp_path / "big").write_bytes(mbox(message(photo, content_type="multipart/mixed; boundary=b")) * 40)
    load(tmp_path, TWO)  # so that imports are not measured
    heard = []
    job = Job(report=lambda label, done, total: heard.append(done))
    tracemalloc.start()
    with working(job):
        inbox = ck.load_inbox(tmp_path / "big")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(inbox) == 40 and peak < 15e6 and heard[0] == 0


def test_an_oversized_message_is_passed_over(tmp_path, monkeypatch):
    for module in "mbox", "mime":
        monkeypatch.setattr(f"ctxkit.load.{module}.LARGEST_MESSAGE", 2**20)
    with pytest.warns(UserWarning, match="larger than the limit of 1 MiB"):
        inbox = load(tmp_path, mbox(message("long line\n" * 500_000), message(date="soon")))
    assert bodies(inbox) == ["Hi"] and inbox.problems[1].place.endswith("(line 500008)")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mbox", b"", "is empty"),
        ("a.pdf", b"%PDF-1.4", "Give an mbox"),
        ("a.eml", b"Dear Ann", "no mail headers"),
        ("a.pst", b"!BDN", "Export the mail"),
        ("a.zip", zipped({"a.mbox": TWO})[:-30], "damaged"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(TWO)))), "nested"),
        ("a.zip", zipped({"a.eml": message("a" * 5_000_000)}), "250 times its size"),
        ("a.mbox.gz", gzip.compress(mbox(message("a" * 5_000_000))), "250 times its size"),
        ("a.tgz", tarred("photo.jpg", b"a" * 5_000_000), "250 times its size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_says_why(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr("ctxkit.load.files.FREE_EXPANSION", 100_000)
    with pytest.raises(ValueError, match=cause):
        load(tmp_path, content, name)


@pytest.mark.parametrize(
    "options",
    [
        {"limit": 0},
        {"since": "01/02/2026"},
        {"day_first": "yes"},
        {"since": "2026-02-01", "until": "2026-01-01"},
    ],
)
def test_a_bad_option_is_named(tmp_path, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        load(tmp_path, TWO, **options)


def test_a_missing_path_is_named():
    with pytest.raises(FileNotFoundError, match=r"nowhere\.mbox"):
        ck.load_inbox("nowhere.mbox")


def test_from_file_to_lab_to_recommendation_even_with_undated_mail(tmp_path):
    (tmp_path / "budget.mbox").write_bytes((DATA / "budget.mbox").read_bytes())
    (tmp_path / "undated.eml").write_bytes(message("The rent is $900.", date=None))
    scenario = ck.scenario_from(ck.load_inbox(tmp_path))
    assert len(scenario.data) == 301 and all(fact.automatic for fact in scenario.facts)
    assert ck.explore(ck.sliding_window, scenario).runs
    assert ck.run(ck.hierarchical, scenario).context
    assert ck.recommend(scenario, 0.2, strategies=[ck.truncate, ck.everything]).code
