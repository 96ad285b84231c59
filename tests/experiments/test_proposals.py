import json
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.experiments.proposals import propose_facts
from ctxkit.grammar import parse


def told(*texts):
    return propose_facts([{"role": "user", "content": text} for text in texts])


def log(request, result, *calls):
    messages = [{"role": "user", "content": request}]
    for n, arguments in enumerate([{}, *calls]):
        call = {"id": f"c{n}", "function": {"name": "tool", "arguments": json.dumps(arguments)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": "done" if n else result})
    return [fact.answer for fact in propose_facts(messages)]


@pytest.mark.parametrize(
    "sentence, act, value",
    [
        ("ok, create a branch refactor", "Request", "branch refactor"),
        ("i would only want e2e tests for the parser", "Rule", "e2e tests"),
        ("Do not add new dependencies.", "Rule", "new dependencies"),
        ("dont touch anything in app/legacy, the kiosks run off it", "Rule", "app/legacy"),
        ("Add a marker at Cusco.", "Request", "Cusco"),
        ("We agreed to drop Java 8.", "Decision", "Java 8"),
        ("I suggest that committee meetings stay online.", "Proposal", "committee meetings"),
        ("Good catch, rc1 is cancelled.", "Decision", "rc1"),
        ("Please vote on 2.4.1-rc1.", "Request", "2.4.1-rc1"),
        ("The rules must give 6 weeks notice.", "Rule", "6 weeks notice"),
        ("Ground rules: no new dependencies, as review is slow.", "Rule", "new dependencies"),
        ("My local postgres is on 5433.", "Figure", "5433"),
        ("We go with object store manifests from 2.7.", "Decision", "object store manifests"),
        ("I suggest that future meetings are held for two weeks.", "Proposal", "two weeks"),
        ("I'd like to upgrade all passengers to business class.", "Proposal", "business class"),
        ("The reserve is 2.4% of hardware revenue.", "Figure", "2.4%"),
        ("The monthly price goes from $10 to $12.", "Figure", "$12"),
        ("I'll send the signed lease (which is 14.5 pages).", "Commitment", "signed lease"),
    ],
)
def test_a_fact_names_what_a_sentence_does_and_to_what(sentence, act, value):
    [fact] = told(sentence)
    assert (fact.question.partition(":")[0], fact.answer) == (act, value)


def test_a_rule_survives_other_words_but_not_the_loss_of_its_negation():
    [fact] = told("Never edit the generated files by hand.")
    assert ck.holds("The user said not to edit generated files.", fact)
    assert not ck.holds("The user said to edit generated files.", fact)


@pytest.mark.parametrize(
    "line",
    [
        "Some people have had calls claiming that a $40 fee is due.",
        "Apparently the venue costs $900.",
        "We should hold it on the Moon :-)",
        "17 Skyline Drive, Hawthorne, NY 10532 USA",
        "[ ] +1 Release this as 2.6.0",
        "At 8:08 PM on 3/26/01, Anne Lee wrote:",
        "&amp;gt; We decided to ship the kiln firmware in Rust.",
        "Have a wonderful day too!",
        "Special needs teacher",
        "Terry Allen, Publishing Consultant",
        "&gt; We decided to ship the kiln firmware in Rust.",
    ],
)
def test_hearsay_jokes_addresses_and_escaped_quotations_give_none(emails, line):
    assert [fact.answer for fact in propose_facts(emails(f"The rent is $700.\n\n{line}"))] == ["$700"]


def test_a_firms_adverts_give_none(emails):
    [email] = emails("Your bill comes to $31. Use code AB12345 at checkout.")
    facts = propose_facts([replace(email, sender="Shop <no-reply@shop.example>")])
    assert [fact.answer for fact in facts] == ["$31"]


def test_a_sentence_that_is_wrapped_before_a_name_is_read_whole(emails):
    [fact] = propose_facts(
        emails("After a long talk with the rest of the board we chose to pay $500 to\nOslo.")
    )
    assert fact.question.endswith("to Oslo.”")


def test_calls_give_the_files_symbols_and_branches_that_they_take_from_the_log():
    result = "src/cart.py has addItem and line_total, on fix/rounding. #ff8800"
    calls = (
        {"path": "src/cart.py"},
        {"command": "grep 'addItem|line_total|neverSaid' && git switch fix/rounding"},
    )
    assert log("Hi", result, *calls) == ["src/cart.py", "addItem", "line_total", "fix/rounding"]


def test_what_a_user_tells_an_agent_that_they_will_do_is_no_instruction():
    assert log("I'll find my booking number. Please use the gift card.", "ok") == ["gift card"]


def test_written_code_gives_only_the_long_names_that_the_agent_had_read():
    code = 'import "./cart.js";\nloadCartItems().toString(); myOwnHelper(); userTypedName();'
    assert log("userTypedName", "./cart.js has loadCartItems and toString", {"new": code}) == [
        "loadCartItems"
    ]


def test_an_email_address_is_no_file():
    assert log("Hi", "It is kim.li@mail.example.com", {"to": "kim.li@mail.example.com"}) == [
        "kim.li@mail.example.com"
    ]


@given(st.text("ab I/.,'’&;é-+1 \t(", max_size=40))
def test_any_sentence_is_parsed_into_its_own_words(sentence):
    assert all(sentence[thing.start : thing.end] == thing.text != "" for thing in parse(sentence).things)
