"""A live model: OpenAI's, or any behind a compatible server such as llama.cpp's, Ollama or vLLM."""

import json
import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, Self

from ctxkit.calls import Call, Embedder, ModelError, Reply, Request, to_messages
from ctxkit.knobs import require_whole
from ctxkit.model import Model, T
from ctxkit.models import reply_cache
from ctxkit.models.prices import Price, find_price
from ctxkit.models.server import NotBilled, Server
from ctxkit.models.spending import Cap, Cost, exempt, require_no_hold
from ctxkit.tokens import clip, count_text

DOLLARS, TOKENS = 1.0, 1_000_000  # the default cap; it is in tokens where the price is unknown
REASONS = re.compile(r"(^|/)(o\d|gpt-([5-9]|oss))")  # names of models that think before they reply
REASONING_TOKENS = 4_000


class OpenAIModel(Model):
    """Any model behind the Chat Completions API.

    OPENAI_API_KEY goes only to OpenAI or to OPENAI_BASE_URL; any other `base_url` gets `api_key`, if given.
    The cap covers all that this object ever spends. `reasoning_tokens` is room to think, on top of each
    reply's budget. `embeddings` names the server's embedding model, for retrieval to use in place of the
    built-in one. `options` go into every chat request, where None takes a parameter out.
    """

    def __init__(
        self,
        name: str,
        base_url: str | None = None,
        *,
        api_key: str | None = None,
        cap_dollars: float | None = None,
        cap_tokens: float | None = None,
        price: Price | None = None,
        concurrency: int = 4,
        timeout: float = 300,
        reasoning_tokens: int | None = None,
        embeddings: str | None = None,
        options: dict[str, Any] | None = None,
        http_client: Any = None,
    ) -> None:
        super().__init__()
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"name={name!r} is not a model's name: use one such as 'gpt-6-luna'.")
        if not isinstance(price, Price | None):
            raise TypeError(f"price={price!r} is not a price: use ctxkit.models.prices.price(name, ...).")
        if reasoning_tokens is None:
            reasoning_tokens = REASONING_TOKENS if REASONS.search(name) else 0
        require_whole("reasoning_tokens", reasoning_tokens, 0)
        require_whole("concurrency", concurrency, 1, 64)
        self.name, self.reasoning_tokens, self.options = name, reasoning_tokens, dict(options or {})
        self.price = price or find_price(name)
        if cap_dollars is not None and not self.price:
            raise ValueError(
                f"No price is known for {name!r}: give cap_tokens=, or price= with cap_dollars=."
            )
        if cap_tokens is None:
            prices = [self.price, *([find_price(embeddings)] if embeddings else [])]
            cap_tokens = math.inf if all(each and each.input for each in prices) else TOKENS
        if not isinstance(api_key, str | None):
            raise TypeError("api_key= is not a key: give it as a string.")
        self.server = Server(base_url, api_key, timeout, http_client)
        self.cap = Cap(cap_tokens, DOLLARS if cap_dollars is None else cap_dollars, concurrency)
        self.embeddings, self._asked_for = embeddings, False
        if embeddings:
            self.embedder = Embedder(f"{embeddings}@{self.server.url}", self._embed)

    @property
    def spent(self) -> Cost:
        """What has gone to the server so far. Cached replies add nothing."""
        return self.cap.spent

    def executor(self) -> Executor:
        """A new one each time, so that tasks can have tasks of their own."""
        require_no_hold(self._asked_for)
        return ThreadPoolExecutor(self.cap.concurrency, initializer=exempt)

    def fork(self, limit: int | None = None, executor: Executor | None = None) -> Self:
        require_no_hold(self._asked_for)  # a fork may be bound for a process, where no hold reaches
        fork = super().fork(limit, executor)
        fork._asked_for = True
        return fork

    def complete(self, request: Request) -> Reply:
        require_no_hold(self._asked_for)
        body = self._body(request)
        key = self._last_key = reply_cache.fingerprint(self.server.url, body, request.budget)
        if cached := reply_cache.recall(key):
            return cached
        longest = max(body.get("max_completion_tokens", request.budget), body.get("max_tokens", 0))
        most_out = longest * body.get("n", 1)
        response = self._pay(body, most_out, self.price, lambda client: client.chat.completions)
        reply = read_reply(response, request, self.server)
        reply_cache.store(key, reply)
        return reply

    def _parse(self, parse: Callable[[Call], T]) -> T:
        try:
            return super()._parse(parse)
        except ModelError:
            reply_cache.forget(self._last_key)  # so that the next run asks again
            raise

    def _body(self, request: Request) -> dict[str, Any]:
        most = request.budget + self.reasoning_tokens
        body = {
            "model": self.name,
            "messages": to_messages(request.blocks),
            "max_completion_tokens": most,
            "max_tokens": most if self.server.is_local else None,  # the older name; some know no other
            "temperature": None if self.reasoning_tokens else 0,  # a model that reasons may refuse one
        }
        if request.schema:
            form = {"name": request.task, "schema": request.schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": form}
        return {name: value for name, value in (body | self.options).items() if value is not None}

    def _embed(self, texts: Sequence[str]) -> Any:
        require_no_hold(self._asked_for)
        body = {"model": self.embeddings, "input": list(texts), "encoding_format": "float"}
        response = self._pay(body, 0, find_price(self.embeddings), lambda client: client.embeddings)
        return read_vectors(response, len(texts), self.server)

    def _pay(self, body: dict[str, Any], most_out: int, price: Price | None, api: Callable[..., Any]) -> Any:
        """Send a request under the cap, and give the server's JSON."""

        def cost(tokens_in: int, tokens_out: int) -> tuple[int, float]:
            return tokens_in + tokens_out, price.dollars(tokens_in, tokens_out) if price else 0.0

        text = json.dumps(body, ensure_ascii=False)
        most_in = len(text.encode(errors="replace"))  # whatever the tokenizer, a token is at least a byte
        required = {name: body[name] for name in ("model", "messages", "input") if name in body}

        def post(client: Any) -> Any:
            return json.loads(api(client).with_raw_response.create(**required, extra_body=body).text)

        with self.cap.reserve(Cost(*cost(most_in, most_out))) as bill:
            try:
                response = self.server.send(post)
            except NotBilled:
                bill.tokens, bill.dollars = 0, 0.0
                raise
            tokens_in, tokens_out = usage(response)
            bill.tokens, bill.dollars = cost(tokens_in or count_text(text), tokens_out or most_out)
        return response

    def __repr__(self) -> str:
        return f"ck.OpenAIModel({self.name!r}, base_url={self.server.url!r})"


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
