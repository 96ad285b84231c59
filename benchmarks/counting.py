"""Request counts beside the API's own.

The folder holds token-counts/counts.json, the cases of pamelafox/openai-messages-token-helper.
The layout of tool definitions was fitted to these cases, so none of them is held out.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ctxkit import count_tokens

Request = dict[str, Any]  # messages, model, and perhaps tools and tool_choice


def cases(data: Path) -> Iterator[tuple[str, Request, int]]:
    """The kind of each request, the request, and the prompt tokens that the API reported."""
    recorded = json.loads((data / "token-counts" / "counts.json").read_bytes())
    for case in recorded["messages"].values():
        kind = "text" if isinstance(case["message"]["content"], str) else "image"
        for model, key in ("gpt-4", "count"), ("gpt-4o", "count_omni"):
            yield kind, {"messages": [case["message"]], "model": model}, case[key]
    for case in recorded["functions"].values():
        tools = {"tools": case["tools"], "tool_choice": case["tool_choice"]}
        yield "tools", {"messages": [case["system_message"]], "model": "gpt-4", **tools}, case["count"]


def ours(messages: list[Any], **more: Any) -> int:
    return count_tokens(messages, **more)


def token_helper(messages: list[Any], model: str, tools: Any = None, tool_choice: Any = None) -> int:
    from openai_messages_token_helper import count_tokens_for_message, count_tokens_for_system_and_tools

    if tools:
        return int(count_tokens_for_system_and_tools(model, messages[0], tools, tool_choice))
    return int(count_tokens_for_message(model, messages[0]))


def langchain(messages: list[Any], tools: Any = None, **_: Any) -> int:
    from langchain_core.messages.utils import count_tokens_approximately

    return int(count_tokens_approximately(messages, tools=tools))


SYSTEMS: dict[str, Callable[..., int]] = {
    "ctxkit": ours,  # first, so that the peer finds tiktoken's tables loaded and downloads nothing
    "openai-messages-token-helper": token_helper,
    "LangChain count_tokens_approximately": langchain,
}


def measure(data: Path) -> list[dict[str, Any]]:
    rows = []
    for kind in ("text", "tools", "image"):
        some = [(request, billed) for its_kind, request, billed in cases(data) if its_kind == kind]
        for system, count in SYSTEMS.items():
            errors = [abs(count(**request) - billed) for request, billed in some]
            values = {
                "Counts equal to the API's": errors.count(0) / len(errors),
                "Worst error (tokens)": max(errors),
            }
            part = f"{kind} ({len(some)})"
            rows += [
                {"measure": name, "part": part, "system": system, "value": v} for name, v in values.items()
            ]
    return rows
