import os
import subprocess
import sys

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.tokens import clip, encoding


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


@given(st.text("ab 語🙂\n"), st.integers(0, 20))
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
