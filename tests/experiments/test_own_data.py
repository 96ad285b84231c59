import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st
from made_up_logs import AGENT, chatgpt, node

import ctxkit as ck
from ctxkit.calls import Reply
from ctxkit.structured import CITES


def test_mail_gives_automatic_amounts_dates_and_codes(emails):
    body = "The deposit is $1,200. Keys arrive on 3 March. "
    body += "Your gate code is ZK4821. See https://a.example/AB12345. 7 came."
    scenario = ck.scenario_from(emails(body))
    assert [(fact.answer, fact.about[-1].split("|")[0]) for fact in scenario.facts] == [
        ("$1,200", "deposit"),
        ("3 March", "arrive"),
        ("ZK4821", "gate"),
    ]
    assert "automatic" in repr(scenario) and ck.run(ck.everything, scenario).fates.automatic.all()


def test_an_agent_log_gives_the_values_that_later_calls_use():
    scenario = ck.scenario_from(AGENT)
    assert {fact.answer: fact.sources for fact in scenario.facts} == {
        "kim_77": ("chat-1",),
        "QX81Z": ("chat-3",),
        "$45": ("chat-1",),
    }
    assert ck.run(ck.everything, scenario).survival == 1


@pytest.mark.parametrize("name", ["inbox", "chat", "document"])
def test_automatic_facts_are_all_found_when_nothing_is_cut(name):
    data = ck.scenario(name).data
    scenario = ck.scenario_from(data[0] if name == "document" else data, limit=10**6)
    assert 40 <= len(scenario.facts) <= 150 and ck.run(ck.everything, scenario).survival == 1


@given(
    st.lists(
        st.sampled_from(
            ["Rent", " $5", " 3 May", "ſ", "İ", " AB123X", ". ", "\n", "\n\n", "user: ", "[x] ", " 9 am"]
        )
    )
)
def test_any_text_gives_findable_facts_or_says_that_it_has_none(pieces):
    try:
        scenario = ck.scenario_from("".join(pieces))
    except ValueError as error:
        assert "empty" in str(error) or "facts=" in str(error)
    else:
        assert ck.run(ck.everything, scenario).survival == 1


def test_given_facts_are_located_and_those_not_found_are_reported(emails):
    facts = ["Lisbon", {"question": "Fee?", "value": "$20", "about": "fee"}, ck.Fact("Rent?", "$20", "rent")]
    with pytest.warns(UserWarning, match=r"1 of 3 facts are not in(.|\n)*Rent\? \(\$20\)"):
        scenario = ck.scenario_from(emails("The fee is $20.", "We fly to Lisbon."), facts)
    assert [fact.sources for fact in scenario.facts] == [("m2",), ("m1",)] and scenario.missing == facts[2:]


def test_many_chats_become_many_scenarios():
    with pytest.warns(UserWarning, match="1 chats have no facts"):
        scenarios = ck.scenarios_from([AGENT, [{"role": "user", "content": "Hi"}], AGENT])
    assert [scenario.name for scenario in scenarios] == ["0", "2"]


@pytest.mark.parametrize(
    "data, facts, message",
    [
        ([], None, "is empty"),
        ("Just words.", None, r"Give some, as in scenario_from"),
        ("Just words.", ["Lisbon"], "1 of 1 facts"),
        ([AGENT, AGENT], None, "2 chats"),
    ],
)
def test_bad_input(data, facts, message):
    with pytest.raises(ValueError, match=message):
        ck.scenario_from(data, facts)


def test_a_path_is_never_taken_for_a_document():
    with pytest.raises(TypeError, match="load_inbox"):
        ck.scenario_from("Takeout/All mail 2026-08-03.mbox")


def test_sweep_and_recommend_take_chats_as_they_are_loaded():
    chats = ck.load_chats([{"title": "Lamp", "messages": AGENT}] * 2)
    assert list(ck.sweep(ck.everything, chats).scenario) == ["0: Lamp", "1: Lamp"]
    assert ck.scenario_from(chats[:1]).name == "Lamp" and "too few" in repr(ck.recommend(chats[0]))


def test_recommend_names_the_chat_that_nothing_fits():
    huge = [*AGENT, {"role": "user", "content": "word " * 900}]
    advice = ck.recommend([AGENT, huge], limit=500)
    assert not advice and "Nothing fits 1 of the scenarios" in repr(advice) and "['1']" in repr(advice)


def takeout(folder):
    bodies = ["It is slow! For 10 products it takes 0.6 seconds.", "Then ask Ingrid about the release.", "好"]
    head = "From 12{0}@xxx Tue Aug 05 08:00:2{0} +0000 2008\nX-GM-THRID: 1\nFrom: a@a.example\nSubject: Forms"
    (folder / "All mail.mbox").write_text(
        "".join(f"{head.format(n)}\n\n{b}\n\n" for n, b in enumerate(bodies)), "utf-8"
    )
    return [ck.scenario_from(ck.load_inbox(folder / "All mail.mbox"))], ck.sliding_window


def chatgpt_export(folder):
    turns = [
        node("user", "Please draw a map of Peru for 12 May, with a marker at Cusco."),
        node("assistant", "Here it is."),
    ]
    with zipfile.ZipFile(folder / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([chatgpt("Map", *turns * 2)]))
    return ck.scenarios_from(ck.load_chats(folder / "export.zip")), ck.fit_history


def agent_runs(folder):
    (folder / "runs.json").write_text(json.dumps([{"task_id": n, "traj": AGENT} for n in range(3)]))
    return ck.scenarios_from(ck.load_chats(folder / "runs.json")), ck.fit_history


@pytest.mark.parametrize("load", [takeout, chatgpt_export, agent_runs])
def test_from_a_file_to_a_lab_to_advice_with_no_labels(tmp_path, load):
    scenarios, strategy = load(tmp_path)
    lab = ck.explore(strategy, scenarios[0])
    assert lab.controls and lab.runs and not lab.error.value
    advice = ck.recommend(scenarios)
    assert not advice and "Give some" in repr(advice)  # so little data cannot tell settings apart


@pytest.mark.parametrize("unit", ["a", "Zm9v+/Y7"])
def test_a_megabyte_with_no_spaces(emails, unit):
    texts = ["The fee is $20.", unit * (10**6 // len(unit)), "The rent is $5."]
    messages = [
        {"role": role, "content": text}
        for role, text in zip(["user", "assistant", "user"], texts, strict=True)
    ]
    assert ck.count_tokens(texts[1]) > 100_000
    for data in "\n\n".join(texts), emails(*texts), messages:
        lab = ck.explore(ck.truncate, ck.scenario_from(data))
        assert lab.runs["truncate"].survival < 1


def test_tables_hold_exact_text_and_export_no_formula(emails):
    facts = [{"question": "=1+1", "value": "-5"}, {"question": "@SUM(A1)", "value": "+44 20"}]
    scenario = ck.scenario_from(emails("It was -5, so call +44 20."), facts, name="-2+3")
    fates, results = ck.run(ck.everything, scenario).fates, ck.sweep(ck.everything, scenario)
    assert list(fates.fact) == ["=1+1", "@SUM(A1)"] and "mathjax_ignore" in fates._repr_html_()
    exported = csv.reader(io.StringIO(fates[["fact", "value"]].to_csv(index=False)))
    assert list(exported)[1:] == [["'=1+1", "-5"], ["'@SUM(A1)", "'+44 20"]]
    assert "'=1+1" in fates.groupby("fact").size().reset_index().to_csv()
    assert "'-2+3," in results.query("fits").set_index("scenario").to_csv()


def test_an_agent_that_only_reads_gets_facts_from_its_tool_results():
    call = {"id": "a", "type": "function", "function": {"name": "read", "arguments": "{}"}}
    log = [
        {"role": "user", "content": "Read my mail."},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "a", "content": "The deposit is $1,200."},
    ]
    assert [fact.answer for fact in ck.scenario_from(log).facts] == ["$1,200"]


def test_decisions_requests_and_rules_are_facts_but_headers_signatures_and_quotations_are_not(emails):
    body = """We decided to ship the kiln firmware in Rust. Please review the thermostat patch.

Arrival-Date: Tue, 29 Jun 2010 10:42:37
Sent from my iPhone

> The old invoice came to $900 in total.

Regards,
Ann Lee, suite 4410, phone 503-555-0199"""
    facts = ck.scenario_from(emails(body)).facts
    assert [fact.question.partition(":")[0] for fact in facts] == ["Decision", "Request"]


def test_automated_mail_does_not_crowd_out_people(emails):
    builds = emails(*(f"Build {n}00 failed on the runner, at a cost of ${n}.50." for n in range(1, 99)))
    bots = [replace(email, id=f"bot{n}", sender="ci@a.example") for n, email in enumerate(builds)]
    people = list(ck.scenario("budget").data[:60])
    facts = ck.scenario_from(bots + people).facts
    assert 0 < sum(fact.sources[0].startswith("bot") for fact in facts) <= len(facts) / 4


def test_a_live_models_proposals_are_checked_against_their_source(emails):
    said = [{"question": "Rent?", "value": value, "about": "rent"} for value in ("$900", "$950")]
    model = ck.Model()
    model.complete = lambda _: Reply(json.dumps({"records": [r | {CITES: [1]} for r in said], "none": []}))
    facts = ck.scenario_from(emails("From May the rent is $900."), model=model).facts
    assert [fact.answer for fact in facts] == ["$900"]
