import csv
import json
from dataclasses import asdict
from io import StringIO

import pytest
import yaml
from hypothesis import given, strategies as st

import ctxkit as ck

FEE = ck.Fact("What is the café’s fee?", "€15.90", ["fee|charge", "café"])


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")

    def load(name, text, encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return ck.load_facts(folder / name)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name, text",
    [
        ("a.csv", "question,value,about\nWhat is the café’s fee?,€15.90,fee|charge; café\n"),
        (
            "a.CSV",
            "Facts\r\n\r\nQuestion;ANSWER ;About;Note\r\n;;;\r\n"
            'What is the café’s fee?;€15.90;"fee|charge;café";x',
        ),
        ("a.tsv", "value\tabout\tquestion\n€15.90\tfee|charge;café\tWhat is the café’s fee?"),
        ("a.json", json.dumps([asdict(FEE)], ensure_ascii=False, indent=1)),
        ("a.json", json.dumps({"facts": [asdict(FEE) | {"old": None}]})),
        ("a.yaml", yaml.safe_dump([asdict(FEE) | {"old": None}], allow_unicode=True)),
        (
            "a.yml",
            "---\r\nQuestion: What is the café’s fee?\r\nValue: €15.90  # net\r\n"
            "About: [fee|charge, café]\r\n---",
        ),
        ("a.yml", "What is the café’s fee?:\n  value: €15.90\n  about: [fee|charge, café]"),
    ],
    ids=range(8),
)
def test_the_same_fact_however_it_was_saved(load, name, text, encoding):
    assert load(name, text, encoding) == [FEE]


@pytest.mark.parametrize(
    "value", ["no", "On", "null", "09:40", "15.90", "007", "1e3", "2026-08-03", "$1,200"]
)
def test_a_value_keeps_its_spelling(load, value):
    assert (
        load("a.yaml", f"- value: {value}") == load("a.csv", f'value\n"{value}"') == [ck.Fact(value, value)]
    )


def test_a_json_number_keeps_its_spelling(load):
    assert [fact.answer for fact in load("a.json", '[{"value": 15.90}, 0, 1e3]')] == ["15.90", "0", "1e3"]


def test_a_no_break_space_is_a_space(load):
    [fact] = load("a.csv", "value\n3\xa0May")
    assert fact.answer == "3 May" and ck.holds("Due on May\u202f3.", fact)


def test_a_cell_can_hold_several_spellings(load):
    [fact] = load("a.csv", "value,old\nLisbon | Lisboa,Porto|Oporto")
    assert (fact.value, fact.old) == (("Lisbon", "Lisboa"), ("Porto", "Oporto"))


@given(st.text("aé0:#,;'\"- \n[{*&!", min_size=1).map(str.strip).filter(bool))
def test_any_value_comes_back_from_each_format(load, value):
    table = StringIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows([["question", "value"], ["Q", value]])
    entries = [{"question": "Q", "value": value}]
    saved = {"a.csv": table.getvalue(), "a.json": json.dumps(entries), "a.yaml": yaml.dump(entries)}
    for name, text in saved.items():
        assert load(name, text) == [ck.Fact("Q", value)]


ALIASES = "- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.yaml", "- value: a\n  value: b", "line 2: 'value' is given twice"),
        ("a.yaml", "- value: Room #12", "line 1: .*Room #12.*quotes"),
        ("a.yaml", "- value: é\n- value: [$1,200]", "line 2: .*quotes"),
        ("a.yaml", "- value: !important note", "line 1: .*quotes"),
        ("a.yaml", "- question: Re: fee", "line 1: not valid YAML.*quote"),
        ("a.yaml", "- value: a\n- value: {b: c}", "fact 2: value is"),
        ("a.yaml", "[" * 21 + "]" * 21, "limit of 20 levels"),
        ("a.yaml", ALIASES, "1,000,000 values"),
        ("a.json", "[" * 100_000, "nested deeper"),
        ("a.csv", "question,value\nFee?,$1,200", "line 2.*Quote"),
        ("a.csv", "question,value\nFee?,", "line 2.*needs either a value"),
        ("a.csv", "what,cost\nFee?,3", "needs a header row"),
        ("a.xlsx", "PK", r"Use \.csv"),
    ],
    ids=range(13),
)
def test_what_would_be_misread_is_refused_with_its_place(load, name, text, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        load(name, text)


def test_an_oversized_file_is_refused(load, monkeypatch):
    monkeypatch.setattr("ctxkit.load.facts.LARGEST", 5)
    with pytest.raises(ValueError, match="the limit is 5"):
        load("a.yaml", "- Lisbon")
