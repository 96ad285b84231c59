"""Small chat logs, in the shapes that real ones have."""

import json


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


def node(role, text="", **more):
    """A message of a ChatGPT export."""
    return {"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}, **more}


def chatgpt(title, *messages):
    mapping = {str(n): {"parent": str(n - 1) if n else "root", "message": m} for n, m in enumerate(messages)}
    root = {"root": {"parent": None, "message": None}}
    return {"title": title, "mapping": root | mapping, "current_node": str(len(messages) - 1)}
