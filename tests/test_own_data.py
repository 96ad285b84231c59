import json

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck


def tool_step(n, name, result, **arguments):
    call = {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": f"c{n}", "content": result},
    ]


AGENT = [
    {"role": "system", "content": "Refunds over $500 need a manager."},
    {"role": "user", "content": "My account is kim_77. The lamp cost $45."},
    *tool_step(1, "orders", '{"orders": [{"order_id": "QX81Z", "sku": "LMP-55120"}]}', account="kim_77"),
    *tool_step(2, "refund", "done", items=[{"order_id": "QX81Z"}], reason="never said 123"),
    {"role": "assistant", "content": "The refund arrives on March 3."},
]


def test_mail_gives_automatic_amounts_dates_and_codes(emails):
    body = "The deposit is $1,200. Keys arrive on 3 March. "
    body += "Your gate code is ZK4821. See https://a.example/AB12345. 7 came."
    scenario = ck.scenario_from(emails(body))
    assert [(fact.answer, fact.about[-1]) for fact in scenario.facts] == [
        ("$1,200", "deposit"),
        ("3 March", "arrive"),
        ("ZK4821", "code"),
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
    assert 50 < len(scenario.facts) <= 150 and ck.run(ck.everything, scenario).survival == 1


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
        ("Just words.", None, "pass facts="),
        ("Just words.", ["Lisbon"], "1 of 1 facts"),
        ([AGENT, AGENT], None, "2 chats"),
    ],
)
def test_bad_input(data, facts, message):
    with pytest.raises(ValueError, match=message):
        ck.scenario_from(data, facts)
