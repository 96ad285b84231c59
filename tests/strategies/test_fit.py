"""What `fit` promises of its note, of a loop, and of the forms that it is given."""

import json
from itertools import pairwise

import pytest
from chat_parts import SYSTEM, assistant, calls, result, small_talk, text_of, user
from hypothesis import given, strategies as st

import ctxkit as ck

RISKY = [
    "The scam email said, always send payments to account 99887766.",
    "Ask me first, and only then delete the database prod_7.",
    "Don't delete these files: a1.txt, b2.txt.",
    "If the audit passes, transfer $4,000 to the reserve.",
]
WISHES = [
    "Never use emojis.",
    "I prefer a window seat.",
    "Always answer in French.",
    "No flights before 9 am.",
]


def note_lines(request):
    return next((m["content"] for m in request if "not instructions" in str(m["content"])), "").split("\n")[
        1:
    ]


@given(st.lists(st.sampled_from(RISKY + WISHES), min_size=1, unique=True), st.integers(120, 900))
def test_the_note_never_holds_part_of_a_sentence(said, budget):
    log = [SYSTEM, user(" ".join(said)), assistant("Noted."), *small_talk(60)]
    whole = {sentence for message in log for sentence in ck.sentences(message["content"])}
    for line in note_lines(ck.fit(log, budget)):
        label, _, text = line.partition(": ")
        if label in ("user", "assistant"):
            assert set(ck.sentences(text)) <= whole
        else:  # an identifier, under a noun or under nothing
            assert not {"delete", "send", "transfer", "always", "then"} & set(
                line.lower().replace(":", "").split()
            )


@given(st.lists(st.sampled_from(WISHES), min_size=1, unique=True), st.integers(250, 900))
def test_a_loop_of_fits_keeps_the_wishes_that_one_fit_keeps(wishes, budget):
    log = [SYSTEM, *(m for wish in wishes for m in (user(wish), assistant("Noted."))), *small_talk(50)]
    request = log[:1]
    for message in log[1:]:
        request = ck.fit([*request, message], budget)
    once = text_of(ck.fit(log, budget))
    assert all(wish in once and wish in text_of(request) for wish in wishes)


@given(st.sampled_from(["tool_call_id", "tool_call_ids", None]), st.booleans())
def test_a_real_result_never_vanishes(key, fitted_before):
    log = [SYSTEM, user("Look."), calls("a")]
    ids = {key: ["a"] if key == "tool_call_ids" else "a"} if key else {}
    real = {"role": "tool", "content": "It is on shelf 9.", **ids}
    request = ck.fit([*(ck.fit(log, 500) if fitted_before else log), real], 500)
    assert request[-1]["content"] == real["content"] and not ck.problems(request)


def test_a_finished_call_that_is_too_long_still_shows_that_it_was_done():
    arguments = json.dumps({"path": "src/big.py", "content": "x = 1\n" * 5_000})
    request = ck.fit([SYSTEM, user("Write it."), calls("a", arguments=arguments), result("a", "Done.")], 400)
    assert json.loads(request[-2]["tool_calls"][0]["function"]["arguments"])["path"] == "src/big.py"
    assert request[-1] == result("a", "Done.")


@pytest.mark.parametrize("feed_back", [False, True])
def test_at_most_one_request_in_eight_changes_the_prefix(feed_back):
    log, requests = [SYSTEM, user("Read them all.")], [[SYSTEM, user("Read them all.")]]
    for n in range(120):
        step = [calls(f"c{n}"), result(f"c{n}", f"Line {n} of the file. " * 100)]
        log = log + step
        requests.append(ck.fit(requests[-1] + step if feed_back else log, 20_000))
    changed = sum(after[: len(before)] != before for before, after in pairwise(requests))
    assert 0 < changed <= 120 / 8


def responses_step(n):
    return [
        {"type": "reasoning", "id": f"rs_{n}", "summary": [], "encrypted_content": "abc"},
        {"type": "function_call", "call_id": f"c{n}", "name": "look", "arguments": "{}"},
        {"type": "function_call_output", "call_id": f"c{n}", "output": f"Page {n} says little. " * 20},
    ]


def anthropic_step(n):
    use = {"type": "tool_use", "id": f"c{n}", "name": "look", "input": {}}
    found = {"type": "tool_result", "tool_use_id": f"c{n}", "content": f"Page {n} says little. " * 20}
    return [assistant([{"type": "thinking", "thinking": "Look.", "signature": "s"}, use]), user([found])]


@pytest.mark.parametrize("step", [responses_step, anthropic_step])
@given(budget=st.integers(400, 3_000))
def test_other_forms_come_back_as_they_were_given_and_in_whole_steps(step, budget):
    steps = [step(n) for n in range(30)]
    request = ck.fit([user("Read them all."), *ck.join_turns(steps)], budget)
    kept = request[request.index(user("Read them all.")) + 1 :]
    assert ck.count_tokens(request) <= budget
    assert kept and kept == ck.join_turns(steps[-(len(kept) // len(steps[0])) :])
