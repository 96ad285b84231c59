import base64
import json
import os
import pickle
import struct
import subprocess
import sys

import pytest
from hypothesis import given, strategies as st
from openai.types.chat import ChatCompletionMessage

import ctxkit as ck
from ctxkit.counting import Estimate, tools_text
from ctxkit.tokens import clip, count_text, encode, encoding

SYSTEM = {"role": "system", "content": "Be brief."}
CALL = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": '{"city": "Lisbon"}'}}


def tool(**properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)[:1]}
    return {
        "type": "function",
        "function": {"name": "find", "description": "Find mail", "parameters": schema},
    }


def count_content(content):
    return ck.count_tokens([{"role": "user", "content": content}])


def added_by(part):
    return count_content([part]) - count_content(None)


def png(width, height):
    header = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII5x", 13, b"IHDR", width, height)
    return "data:image/png;base64," + base64.b64encode(header).decode()


def test_known_counts():
    assert ck.count_tokens("") == 0
    assert ck.count_tokens("hello world") == 2
    assert ck.count_tokens([{"role": "user", "content": "hello world"}]) == 9
    assert (encoding().name, encoding("gpt-4").name, encoding("unheard-of").name) == (
        "o200k_base",
        "cl100k_base",
        "o200k_base",
    )


def test_a_special_token_in_a_document_is_just_text():
    assert ck.count_tokens("<|endoftext|>") > 1


def test_what_is_not_a_message_is_named():
    with pytest.raises(ValueError, match="'hello'"):
        ck.count_tokens(["hello"])


@given(st.lists(st.sampled_from("ab 語🙂\n\ud83d\ude42")).map("".join), st.integers(0, 20))
def test_clip_gives_a_prefix_within_budget(text, budget):
    assert text.startswith(clip(text, budget))
    assert ck.count_tokens(clip(text, budget)) <= budget


def test_counting_needs_no_download_and_leaves_the_environment_alone(tmp_path):
    code = (
        "import os, socket; socket.socket.connect = None; import ctxkit as ck;"
        "print(ck.count_tokens('hi'), ck.count_tokens('hi', model='gpt-4'), os.environ['TIKTOKEN_CACHE_DIR'])"
    )
    env = os.environ | {"TIKTOKEN_CACHE_DIR": str(tmp_path)}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip() == f"1 1 {tmp_path}"
    )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("unit", ["a", "7", " ", "\n"])
def test_a_megabyte_of_one_character(unit):
    text = unit * 1_050_000
    assert count_text(text) == pytest.approx(100 * count_text(text[:10_500]), rel=0.02)
    start = clip(text, 50)
    assert text.startswith(start) and 45 < count_text(start) <= 50


def test_long_text_is_tokenized_just_as_tiktoken_does():
    text = "Pay $15.99 by Aug 3.\n\n   " * 12_000
    assert encode(text) == encoding().encode_ordinary(text)


def test_tools_are_written_as_typescript():
    described = tool(
        city={"type": "string", "description": "Where"}, days={"type": "array", "items": {"type": "integer"}}
    )
    assert (
        "// Find mail\ntype find = (_: {\n// Where\ncity: string,\ndays?: number[],\n}) => any;"
        in tools_text([described])
    )
    plain = tool(
        kind={"enum": ["a", 1]},
        note={"type": ["string", "null"]},
        at={"anyOf": [{"$ref": "#/$defs/Day"}, True]},
    )
    assert '(_: { kind: "a" | 1, note?: string | null, at?: Day | any })' in tools_text([plain])


def test_what_tools_and_the_choice_of_one_add():
    tools = [tool(city={"type": "string"})]
    auto = ck.count_tokens([SYSTEM], tools=tools)
    assert auto == ck.count_tokens([SYSTEM]) + count_text(tools_text(tools)) + 5
    choices = "auto", "none", {"type": "function", "function": {"name": "find"}}
    assert [ck.count_tokens([SYSTEM], tools, choice) - auto for choice in choices] == [0, 1, 8]
    assert ck.count_tokens([SYSTEM | {"role": "user"}], tools) == auto + 4
    assert ck.count_tokens([SYSTEM], tools=[]) == ck.count_tokens([SYSTEM])


@pytest.mark.parametrize(
    ("image", "tokens"),
    [
        ({"url": png(300, 200)}, 255),
        ({"url": png(2_048, 4_096)}, 1_105),
        ({"url": png(2_048, 4_096), "detail": "low"}, 85),
        ({"url": "https://a.example/cat.png"}, 765),
        ({"url": "data:image/png;base64," + "QUJD" * 100_000}, 765),
    ],
)
def test_an_image_is_estimated_from_its_size(image, tokens):
    part = {"type": "image_url", "image_url": image}
    assert added_by(part) == tokens and "images" in count_content([part]).why


def test_no_other_part_is_counted_as_base64_either():
    data = "QUJD" * 80_000
    image = {"type": "image", "source": {"type": "base64", "data": data}}
    parts = [
        {"type": "input_audio", "input_audio": {"data": data, "format": "wav"}},
        {"type": "file", "file": {"file_data": data}},
        {"type": "file", "file": {"file_id": "f1"}},
        {"type": "input_image", "image_url": "data:image/png;base64," + data},
        {"type": "tool_result", "content": [image]},
    ]
    assert all(0 < added_by(part) < count_text(data) / 10 for part in parts)


def test_text_counts_the_same_however_it_is_wrapped():
    wrapped = [["No."], [{"type": "text", "text": "No."}], [{"type": "refusal", "refusal": "No."}]]
    assert {repr(count_content(content)) for content in wrapped} == {repr(count_content("No."))}
    assert count_content(None) == count_content("") == count_content([])


def test_tool_calls_count_in_a_dict_or_an_sdk_object():
    message = {"role": "assistant", "content": None, "tool_calls": [CALL]}
    tokens = ck.count_tokens([message])
    assert tokens > count_content(None) + count_text(CALL["function"]["arguments"])
    assert tokens == ck.count_tokens([ChatCompletionMessage(**message)]) and isinstance(tokens, Estimate)


def test_an_estimate_says_so_and_works_as_an_int():
    count = ck.count_tokens("hello world", model="gpt-6-luna")
    assert "estimate" in repr(count) and "gpt-6-luna" in pickle.loads(pickle.dumps(count)).why
    assert (count + 1, str(count), f"{count:,}", json.dumps(count)) == (3, "2", "2", "2")
    assert type(ck.count_tokens([SYSTEM], model="gpt-5")) is int


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((None,), "None"),
        ((SYSTEM,), "list of messages"),
        (([SYSTEM], ["find"]), "'find'"),
        (([SYSTEM], [tool()], "always"), "'always'"),
    ],
)
def test_bad_input_is_named(arguments, named):
    with pytest.raises((TypeError, ValueError), match=named):
        ck.count_tokens(*arguments)
