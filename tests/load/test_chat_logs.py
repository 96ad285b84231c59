import gzip
import json
import re
import warnings
import zipfile
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, strategies as st
from made_up_logs import AGENT, chatgpt, node, tool_step

import ctxkit as ck
from ctxkit.experiments.own_data import NoFactsError
from ctxkit.load import records
from ctxkit.repair import NO_RESULT, problems

TALK = [{"role": "user", "content": "Un café?"}, {"role": "assistant", "content": "€4, please."}]
EXPORTED = chatgpt("Coffee", node("user", "Un café?"), node("assistant", "€4, please."))


def lines(*records):
    return "\r\n\r\n".join(map(json.dumps, records))


def one(source):
    [chat] = ck.load_chats(source)
    assert not problems(chat.messages)
    return chat


def said(chat):
    return [(message["role"], message["content"]) for message in chat.messages]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text, count",
    [
        (json.dumps(AGENT, indent=2), 1),
        (lines(*AGENT), 1),
        (lines(*({"time": 1, "message": message} for message in AGENT)), 1),
        (lines(*(message | {"session_id": n} for message in AGENT for n in range(2))), 2),
        (json.dumps([AGENT, AGENT]), 2),
        (lines(AGENT, AGENT), 2),
        (lines({"messages": AGENT}, {"custom_id": "2", "body": {"model": "m", "messages": AGENT}}), 2),
        (json.dumps([{"task_id": 0, "traj": AGENT}] * 3), 3),
        (json.dumps({"conversations": [{"messages": AGENT}] * 2}), 2),
        (
            json.dumps(
                {"request": {"messages": AGENT[:-1]}, "response": {"choices": [{"message": AGENT[-1]}]}}
            ),
            1,
        ),
    ],
    ids=range(10),
)
def test_openai_messages_come_back_as_logged(tmp_path, text, count, encoding):
    (tmp_path / "log.txt").write_bytes(text.encode(encoding))
    assert [chat.messages for chat in ck.load_chats(tmp_path / "log.txt")] == [AGENT] * count


def test_a_real_logs_faults_are_kept_and_noted_and_can_be_run():
    log = [*AGENT[:4], *tool_step(1, "again", "same id"), tool_step(9, "lost", "")[0], *TALK]
    before = deepcopy(log)
    [chat] = ck.load_chats(log)
    assert chat.messages == log == before
    assert chat.notes == ["Message 6 calls 'c9', but no result follows it."]
    assert not problems(ck.run(ck.fit_history, ck.scenario_from(chat)).context)


def test_an_anthropic_request():
    picture = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
    calls = [{"type": "tool_use", "id": name, "name": "find", "input": {"q": name}} for name in "ab"]
    results = [
        {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "one"}, picture]},
        {"type": "tool_result", "tool_use_id": "b", "content": "down", "is_error": True},
    ]
    messages = [
        {"role": "user", "content": [{"type": "text", "text": "Look"}, picture]},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}, *calls]},
        {"role": "user", "content": [*results, {"type": "text", "text": "Go on"}]},
    ]
    chat = one({"system": [{"type": "text", "text": "Be brief."}], "messages": messages, "tools": [{}]})
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    assert said(chat) == [
        ("system", "Be brief."),
        ("user", [{"type": "text", "text": "Look"}, image]),
        ("assistant", None),
        ("tool", "one\n[image_url]"),
        ("tool", "Error: down"),
        ("user", "Go on"),
    ]
    assert chat.messages[2]["tool_calls"][1]["function"] == {"name": "find", "arguments": '{"q": "b"}'}
    assert len(chat.notes) == 3 and "reasoning left out (1)" in chat.notes


def test_a_responses_request():
    items = [
        {"role": "user", "content": [{"type": "input_text", "text": "Hi"}]},
        *({"type": "function_call", "call_id": n, "name": "f", "arguments": "{}"} for n in "ab"),
        *({"type": "function_call_output", "call_id": n, "output": n} for n in "ab"),
    ]
    assert said(one({"instructions": "Help.", "input": items})) == [
        ("system", "Help."),
        ("user", "Hi"),
        ("assistant", None),
        ("tool", "a"),
        ("tool", "b"),
    ]


@pytest.mark.parametrize(
    "hidden",
    [
        node("user", content={"content_type": "user_editable_context", "user_instructions": "Be terse."}),
        node(
            "system",
            metadata={"is_user_system_message": True, "user_context_message_data": {"about": "Be terse."}},
        ),
    ],
)
def test_a_chatgpt_conversation(hidden):
    conversation = chatgpt(
        "Sums",
        node("system"),
        hidden,
        node("user", content={"parts": [{"content_type": "image_asset_pointer"}, "Add these"]}),
        node("assistant", content={"content_type": "thoughts", "thoughts": []}),
        node("assistant", content={"content_type": "code", "text": "1 + 2"}, recipient="python.run"),
        node("tool", content={"content_type": "execution_output", "text": "3"}),
        node("tool", "Done."),
        node("assistant", "It is 3."),
        node("tool", "A file was searched."),
        node("assistant", '{"q": 1}', recipient="web"),
    )
    conversation["mapping"]["edit"] = {"parent": "1", "message": node("user", "Abandoned")}
    chat = one([conversation])
    assert chat.title == "Sums" and said(chat) == [
        ("system", "Be terse."),
        ("user", "[image]\nAdd these"),
        ("assistant", None),
        ("tool", "3\nDone."),
        ("assistant", "It is 3."),
        ("assistant", None),
        ("tool", "A file was searched."),
        ("assistant", None),
        ("tool", NO_RESULT),
    ]
    assert chat.messages[2]["tool_calls"][0]["function"] == {
        "name": "python_run",
        "arguments": '{"input": "1 + 2"}',
    }
    assert len(chat.notes) == 4 and "abandoned branch" in chat.notes[0]


def test_a_long_conversation_with_no_current_node():
    conversation = chatgpt("Long", *(node("user", str(n)) for n in range(5_000)))
    assert len(one(conversation | {"current_node": None}).messages) == 5_000


def test_a_claude_export_with_a_branch_tools_and_a_blank_conversation():
    search = [
        {"type": "text", "text": "Looking."},
        {"type": "tool_use", "name": "search", "input": {}},
        {"type": "tool_result", "name": "search", "content": [{"type": "text", "text": "Found"}]},
        {"type": "text", "text": "It is $4."},
    ]
    attached = [{"file_name": "a.txt", "extracted_content": "Menu"}]
    messages = [
        {"uuid": "1", "sender": "human", "text": "Price?", "attachments": attached},
        {"uuid": "2", "parent_message_uuid": "1", "sender": "assistant", "text": "Retried"},
        {
            "uuid": "3",
            "parent_message_uuid": "1",
            "sender": "assistant",
            "text": "Looking.",
            "content": search,
        },
    ]
    blank = {
        "name": "",
        "chat_messages": [{"sender": "human", "text": "", "content": [{"type": "text", "text": ""}]}],
    }
    with pytest.warns(UserWarning, match="item 1: the conversation is blank"):
        chat = one([blank, {"name": "Menu", "chat_messages": messages}])
    assert chat.title == "Menu" and said(chat) == [
        ("user", "[attached: a.txt]\nMenu\nPrice?"),
        ("assistant", "Looking."),
        ("tool", "Found"),
        ("assistant", "It is $4."),
    ]


def test_an_export_as_a_zip_a_folder_or_its_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n in 1, 0:
            archive.writestr(f"out/conversations-00{n}.json", json.dumps([EXPORTED | {"title": f"t{n}"}]))
        archive.writestr("out/user.json", '{"email": "a@a.example"}')
        archive.writestr("out/message_feedback.json", "[]")
        archive.writestr("out/chat.html", "<html>")
        archive.writestr("__MACOSX/out/._conversations-000.json", b"\0\5")
        archive.extractall(tmp_path)
    for source in tmp_path / "export.zip", tmp_path / "out", sorted(tmp_path.glob("out/conv*")):
        chats = ck.load_chats(source)
        assert [(chat.title, chat.messages) for chat in chats] == [("t0", TALK), ("t1", TALK)]
        assert not chats.skipped


def test_what_is_broken_is_listed_and_the_rest_loads(tmp_path):
    looped = deepcopy(EXPORTED)
    looped["mapping"]["0"]["parent"] = "1"
    records = [{"messages": TALK}, {"messages": [{"role": "critic", "content": "x"}]}, looped, {"event": 1}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)) + '\n{"messages": [')
    (tmp_path / "b.zip").write_bytes(b"PK\3\4")
    (tmp_path / "c.jsonl.gz").write_bytes(gzip.compress(lines(*TALK).encode()))
    with pytest.warns(UserWarning, match="Loaded 3, and left 4"):
        chats = ck.load_chats(tmp_path)
    expected = [
        "line 3 .*loop",
        "line 5 not valid JSON",
        "line 4 not a chat",
        "zip .*cut off",
    ]
    for skipped, pattern in zip(chats.skipped, expected, strict=True):
        assert re.search(pattern, " ".join(skipped[:2])), skipped


def test_half_an_emoji_is_replaced():
    chat = one({"title": "Hi \ud83d", "messages": [{"role": "Human", "content": "\ud83d 😀"}]})
    assert (chat.title, said(chat)) == ("Hi ?", [("user", "? 😀")])


@pytest.mark.parametrize(
    "text, message",
    [("", "empty"), ("[]", "found no chat"), ("<html>", "line 1"), ("[" * 10**5, "nested deeper")],
    ids=range(4),
)
def test_a_file_with_no_chat_says_why(tmp_path, text, message):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(ValueError, match=f"a.json.*{message}"):
        ck.load_chats(tmp_path / "a.json")


def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "LARGEST", 1_000)
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(b"[\n" + b"1,\n" * 500 + b"1]"))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", "[\n" + "1,\n" * 500 + "1]")
    for name in "a.json.gz", "a.zip":
        with pytest.raises(ValueError, match=r"limit (is|of) 1,000"):
            ck.load_chats(tmp_path / name)


def slots(value):
    """Each (container, key) in a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize(
    "record",
    [
        EXPORTED,
        {"messages": AGENT},
        {"chat_messages": [{"sender": "human", "content": [{"type": "text", "text": "a"}]}]},
    ],
)
@given(
    data=st.data(), junk=st.sampled_from([None, 3, "", "x", [], {}, [3], [{}], {"type": 3}, [{"type": "x"}]])
)
def test_one_damaged_field_never_stops_a_load_or_gives_an_uncountable_chat(record, data, junk):
    record = deepcopy(record)
    container, key = data.draw(st.sampled_from(list(slots(record))))
    container[key] = junk
    with warnings.catch_warnings(action="ignore"):
        chats = ck.load_chats([{"messages": TALK}, record])
    assert len(chats) + len(chats.skipped) >= 2 and chats[0].messages == TALK
    assert all(ck.count_tokens(chat.messages) for chat in chats)
    with suppress(NoFactsError):
        ck.scenario_from(chats[-1])


def test_messages_keyed_by_conversation_stay_apart():
    said = [{"conversationId": n, "role": "user", "content": f"Hi {n}"} for n in (1, 2, 1)]
    assert [len(chat.messages) for chat in ck.load_chats(said)] == [2, 1]
