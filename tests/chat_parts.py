"""Messages for tests."""

from ctxkit.messages import message_text

SYSTEM = {"role": "system", "content": "You help with orders."}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def calls(*ids, content=None, arguments="{}"):
    made = [{"id": i, "type": "function", "function": {"name": "look", "arguments": arguments}} for i in ids]
    return {"role": "assistant", "content": content, "tool_calls": made}


def result(call_id, text):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def small_talk(turns):
    said = [f"We spoke about the garden and topic {n} for a good while." for n in range(turns)]
    return [message for text in said for message in (user(text), assistant("That sounds pleasant to me."))]


def text_of(messages):
    return "\n".join(map(message_text, messages))
