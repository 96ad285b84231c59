"""Reading a server's JSON: the reply, what it cost, and whatever is wrong with it."""

import re
from typing import Any

from ctxkit.models.requests import ModelError, Reply, Request
from ctxkit.models.server import Server
from ctxkit.tokens import clip

THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)  # some servers leave it in the reply


def usage(response: Any) -> tuple[int | None, int | None]:
    """The server's own counts of tokens in and out, where it gives them."""
    given = response.get("usage") if isinstance(response, dict) else None
    counts = [
        given.get(f"{side}_tokens") if isinstance(given, dict) else None for side in ("prompt", "completion")
    ]
    tokens_in, tokens_out = (n if isinstance(n, int) and n > 0 else None for n in counts)
    return tokens_in, tokens_out


def read_reply(response: Any, request: Request, server: Server) -> Reply:
    try:
        choice = response["choices"][0]
        ending, refusal = choice.get("finish_reason"), choice["message"].get("refusal")
        whole = server.without_key(THINKING.sub("", choice["message"].get("content") or "").strip())
    except (LookupError, TypeError, AttributeError):
        raise server.unreadable() from None
    if refusal or ending == "content_filter":
        reason = server.without_key(str(refusal or "content filter"))[:200]
        raise ModelError(f"The model refused ({reason!r}). Look at this call's input, or try another model.")
    if not whole and ending == "length":
        raise ModelError("The reply is empty: its tokens ran out on reasoning. Raise reasoning_tokens=.")
    if not whole:
        raise ModelError("The reply is empty. Run again, or try another model.")

    text, notes = clip(whole, request.budget), []
    if ending == "length" or text != whole:
        notes.append(f"The reply was cut off at {request.budget:,} tokens: a larger budget keeps more.")
    if None in (counts := usage(response)):
        notes.append("The server reported no usage, so the counts of tokens are estimates.")
    return Reply(text, *counts, note=" ".join(notes))


def read_vectors(response: Any, count: int, server: Server) -> Any:
    """A row of unit length for each text."""
    import numpy as np

    try:
        by_index = {row["index"]: row["embedding"] for row in response["data"]}
        vectors = np.array([by_index[n] for n in range(count)], np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    except (LookupError, TypeError, ValueError):
        raise server.unreadable() from None
