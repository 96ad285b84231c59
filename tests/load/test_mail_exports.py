"""Mail as CSV and JSON, and the table and JSON readers beneath."""

import csv
import io
import json

import pytest
from hypothesis import given, settings, strategies as st
from mail_samples import bodies, load, message

import ctxkit as ck
from ctxkit.load.records import json_records, table_rows

ROWS = [
    {"From": "Bob", "Subject": "Re: Café", "Date": "2026-03-03 10:00", "Body": "Paid"},
    {
        "From": "Zoë <z@x>",
        "Subject": "Café",
        "Date": "2026-03-02 09:00",
        "Body": 'It is €12;\n"cash", please',
    },
]
TEXTS = ['From: Zoë <z@x>\nDate: 2026-03-02\nSubject: Café\n\nIt is €12;\n"cash", please']
TEXTS += ["From: Bob\nDate: 2026-03-03\nSubject: Re: Café\n\nPaid"]


def table(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([rows[0], *(r.values() for r in rows)])
    return text.getvalue()


def dated(*dates):
    return table([{"from": "Ann", "date": date, "body": "Hi"} for date in dates])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", table(ROWS)),
        ("a.CSV", "My mail;;;\r\n\r\n" + table(ROWS, ";").replace("Body", " BODY ") + ";;;\r\n"),
        ("a.txt", table(ROWS, "\t")),
        ("a.json", json.dumps(ROWS, indent=1, ensure_ascii=False)),
        ("a.json", json.dumps({"labels": ["a", "b", "c"], "emails": ROWS})),
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, ROWS))),
    ],
)
def test_every_form_gives_the_same_mail(tmp_path, name, text, encoding):
    inbox = load(tmp_path, text.encode(encoding), name)
    assert [email.text for email in inbox] == TEXTS
    assert inbox[1].thread == inbox[0].id and not inbox.problems


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text('aé,;"\n\t |', max_size=9), min_size=1), st.sampled_from(",;\t|"))
def test_a_table_is_read_back(cells, delimiter):
    text = io.StringIO(table([{"N": n, "Text": cell} for n, cell in enumerate(cells)], delimiter), newline="")
    rows = table_rows(text, "a.csv", {"n": [], "value": ["text"]}, ["value"])
    assert [row.cells["value"] for row in rows] == [cell.strip() for cell in cells]


def test_outlooks_csv_has_no_dates(tmp_path):
    header = "Subject,Body,From: (Name),From: (Address),From: (Type),To: (Name)\n"
    inbox = load(tmp_path, header + "RE: Rent,Paid,Bob,/O=X/CN=B,EX,Ann\nRent,Due,Ann,a@x,SMTP,Bob", "a.csv")
    assert [(email.sender, email.date) for email in inbox] == [("Bob", None), ("Ann <a@x>", None)]
    assert inbox[0].thread == inbox[1].thread and not inbox.problems


def test_nested_fields_as_microsoft_graph_gives_them(tmp_path):
    record = {
        "id": "AAMk",
        "internetMessageId": "<a@x>",
        "from": {"emailAddress": {"name": "Ann", "address": "a@x"}},
        "sentDateTime": "2026-03-02T09:00:00Z",
        "body": {"contentType": "html", "content": "<b>Due</b>"},
        "attachments": [{"name": "lease.pdf"}],
    }
    [email] = load(tmp_path, json.dumps({"value": [record]}), "a.json")
    assert (email.id, email.sender, email.date.day) == ("a@x", "Ann <a@x>", 2)
    assert email.text.endswith("\n\nDue\n(Attached: lease.pdf)")


def test_a_column_of_whole_messages(tmp_path):
    [email] = load(tmp_path, table([{"file": "a/1", "message": message("x" * 200_000).decode()}]), "a.csv")
    assert email.subject == "Rent" and len(email.body) == 200_000


@pytest.mark.parametrize(
    ("dates", "day_first", "first"),
    [
        (["01/02/2026 9:05 PM", "23/02/2026"], None, "2026-02-01 21:05"),
        (["01/02/26", "02/23/26"], None, "2026-01-02"),
        (["01.02.2026"], True, "2026-02-01"),
        (["01/02/2026"], False, "2026-01-02"),
        (["02/02/2026"], None, "2026-02-02"),
        (["2026-01-02"], True, "2026-01-02"),
    ],
)
def test_day_and_month_follow_the_column_or_the_option(tmp_path, dates, day_first, first):
    assert str(load(tmp_path, dated(*dates), "a.csv", day_first=day_first)[0].date).startswith(first)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", dated("02/02/2026", "01/02/2026"), "line 3: the date 01/02/2026 .* day_first=True"),
        ("a.csv", dated("13/02/2026", "02/13/2026", "01/02/2026"), "two ways"),
        ("a.csv", dated("26-01-02"), "two ways"),
        ("a.csv", "name,price\nTea,3", "needs a header row with the columns 'body'"),
        ("a.csv", "from,body\n", "no rows"),
        ("a.json", '[\n{"body": "a"},\n{"body": }\n]', "line 3: not valid JSON"),
        ("a.json", '[{"role": "user", "content": "Hi"}]', "load_chats"),
        pytest.param("a.json", "[" * 100_000, "nested deeper", id="deep"),
    ],
)
def test_what_is_refused_says_why(tmp_path, name, text, cause):
    with pytest.raises(ValueError, match=cause):
        load(tmp_path, text, name)


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.csv", "from,body\nAnn,A\nBob,one, two\nAl,B", "a.csv, line 3"),
        ("a.csv", "from,subject,body\nAnn,,A\nAl,,B\n2 emails", "a.csv, line 4"),
        ("a.csv", 'from,body\nAnn,A\nAl,B\nBob,"open\nCy,C', "a.csv, line 4"),
        ("a.jsonl", '{"from":"a","body":"A"}\n{"from":\n{"from":"a","body":"B"}', "a.jsonl, line 2"),
        ("a.json", '[{"from":"a","body":"A"},7,{"from":"a","body":"B"}]', "a.json, item 2"),
    ],
)
def test_a_broken_row_is_listed_and_the_rest_load(tmp_path, name, text, place):
    with pytest.warns(UserWarning, match=place):
        inbox = load(tmp_path, text, name)
    assert bodies(inbox) == ["A", "B"] and [problem.place for problem in inbox.problems] == [place]


def test_json_has_a_nesting_limit():
    assert list(json_records(io.StringIO("[" * 200 + "]" * 200), "a"))
    with pytest.raises(ValueError, match="200 levels"):
        list(json_records(io.StringIO("[" * 300 + "]" * 300), "a"))


def test_every_list_of_a_json_export_is_read_whatever_its_body_is_called(tmp_path):
    lists = {box: [{"from": "a@a.example", "textPlain": f"In {box}."}] for box in ("inbox", "sent")}
    (tmp_path / "a.json").write_text(json.dumps(lists))
    assert sorted(email.body for email in ck.load_inbox(tmp_path / "a.json")) == ["In inbox.", "In sent."]
