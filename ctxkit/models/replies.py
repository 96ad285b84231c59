"""Reading what a server sends back: the answer without its thinking, and what the call used."""

import re
from typing import Any, NamedTuple

from ctxkit.calls import FatalModelError, ModelError, Reply
from ctxkit.messages import content_text
from ctxkit.models.server import Server
from ctxkit.tokens import clip, count_text

# Thinking that a server leaves in the reply. Some templates put its opening tag in the prompt.
THINKING = re.compile(
    r"(?is)\A.*?(?:</(?:think(?:ing)?|thought)>|\[/think\])|\A\s*(?:<(?:think(?:ing)?|thought)>|\[think\]).*"
)
LEAST_READ = 0.65  # of our count: no tokenizer is that much thriftier, and Ollama cuts to a half or less


class Usage(NamedTuple):
    tokens_in: int  # 0 where the server does not say
    tokens_out: int
    cache_read: int
    cache_write: int


def usage(response: dict[str, Any]) -> Usage:
    def count(*names: str) -> int:
        given = response.get("usage")
        places = [given, given.get("prompt_tokens_details")] if isinstance(given, dict) else []
        found = [place.get(name) for place in places if isinstance(place, dict) for name in names]
        return max([0, *(n for n in found if isinstance(n, int))])

    tokens_in = count("prompt_tokens")
    beyond_prompt = count("total_tokens") - tokens_in if tokens_in else 0  # Gemini shows thinking only here
    return Usage(
        tokens_in,
        max(count("completion_tokens"), beyond_prompt),
        count("cached_tokens", "cache_read_input_tokens"),
        count("cache_write_tokens", "cache_creation_input_tokens"),
    )


def answer(response: dict[str, Any], server: Server) -> tuple[str, bool]:
    """The model's answer, and whether it ran out of tokens."""
    try:
        choice = response["choices"][0]
        ending, message = choice.get("finish_reason"), choice["message"]
        text = server.without_key(THINKING.sub("", content_text(message), count=1).strip())
    except LookupError, TypeError, AttributeError, ValueError:
        raise server.unreadable() from None
    if ending == "error" or choice.get("error"):
        cause = server.reason(choice.get("error") or response.get("error") or ending)
        raise ModelError(f"The model broke off with an error: {cause}. Run again.")
    if message.get("refusal") or ending == "content_filter":
        cause = server.reason(message.get("refusal") or "content filter")
        raise ModelError(f"The model refused ({cause}). Look at this call's input, or try another model.")
    return text, ending == "length"


def read_reply(response: dict[str, Any], sent: int, budget: int, server: Server) -> Reply:
    (whole, ran_out), used = answer(response, server), usage(response)
    if used.tokens_in:  # some servers count a cached prefix apart
        _require_all_read(used.tokens_in + used.cache_read + used.cache_write, sent, server)
    if ran_out and (not whole or count_text(whole) < min(budget, used.tokens_out) // 2):
        raise ModelError("The reply's tokens ran out on reasoning. Raise reasoning_tokens=.")
    if not whole:
        raise ModelError("The reply is empty. Run again, or try another model.")

    text, notes = clip(whole, budget), []
    if ran_out or text != whole:
        notes.append(f"The reply was cut off at {budget:,} tokens: a larger budget keeps more.")
    if not (used.tokens_in and used.tokens_out):
        notes.append("The server reported no usage, so the counts of tokens are estimates.")
    return Reply(text, used.tokens_in or None, used.tokens_out or None, " ".join(notes))


def _require_all_read(read: int, sent: int, server: Server) -> None:
    """Ollama cuts a long prompt without a word. Only its usage tells: far too low, or a window's size."""
    at_a_window = any(abs(read - 2**power) <= 4 for power in range(11, 19))
    if read < (0.95 * sent if at_a_window else min(LEAST_READ * sent, sent - 500)):
        raise FatalModelError(
            f"{server.url} read only {read:,} of the prompt's {sent:,} tokens, and cut the rest. Give the "
            "server a larger window (for Ollama, start it with OLLAMA_CONTEXT_LENGTH=32768), or lower limit=."
        )


def read_vectors(response: dict[str, Any], count: int, server: Server) -> Any:
    """A row of unit length for each text."""
    from ctxkit.models.embeddings import unit

    try:
        by_index = {row["index"]: row["embedding"] for row in response["data"]}
        return unit([by_index[n] for n in range(count)])
    except LookupError, TypeError, ValueError:
        raise server.unreadable() from None
