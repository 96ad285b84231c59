"""A live model: OpenAI's, or any behind a compatible server such as llama.cpp's, Ollama or vLLM."""

import json
import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from ctxkit.calls import Call, Embedder, ModelError, Reply, Request, request_tokens, to_messages
from ctxkit.jobs import checkpoint
from ctxkit.knobs import require_whole
from ctxkit.model import Model
from ctxkit.models import replies, stores
from ctxkit.models.prices import EXAMPLE, Price, dearest_price, find_price
from ctxkit.models.server import NotBilled, Server
from ctxkit.models.spending import Cap, Cost
from ctxkit.tokens import count_text

DOLLARS, TOKENS = 1.0, 1_000_000  # the default cap; it is in tokens for a local model with no price
REASONS = re.compile(r"(^|/)(o\d|gpt-([5-9]|oss))")  # names of models that are known to think first
REASONING_TOKENS = 4_000
REFUSABLE = re.compile(r"\b(temperature|max_tokens|max_completion_tokens)\b")


@dataclass
class Habits:
    """What calls have shown about a model. All its forks share this."""

    room: int | None  # tokens to think in; None until a reply runs out of them
    refused: frozenset[str] = frozenset()  # parameters that it does not take
    longest: int = 0  # the most tokens that a reply has been billed beyond its limit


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
        self.options = dict(options or {})
        self.name = name = self.options.get("model") or name
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"name={name!r} is not a model's name: use one such as {EXAMPLE!r}.")
        if not isinstance(price, Price | None):
            raise TypeError(f"price={price!r} is not a price: use ck.price(name, ...).")
        if reasoning_tokens is None and REASONS.search(name):
            reasoning_tokens = REASONING_TOKENS
        require_whole("reasoning_tokens", reasoning_tokens or 0, 0)
        require_whole("concurrency", concurrency, 1, 64)
        self.reasoning_tokens, self.habits = reasoning_tokens or 0, Habits(reasoning_tokens)
        self.server, self.embeddings = Server(base_url, api_key, timeout, http_client), embeddings
        if embeddings:
            self.embedder = Embedder(f"{embeddings}@{self.server.url}", self._embed)

        listed = "models" not in self.options and self.options.get("service_tier") != "priority"
        self.price, self._own_price = price or (find_price(name, self.server.url) if listed else None), price
        # What has no known price may be the dearest there is, unless it is local or capped in tokens.
        cautious = cap_dollars is not None or not (self.server.is_local or cap_tokens is not None)
        self._unknown = dearest_price() if cautious else Price("unknown", 0, 0)
        if cap_tokens is None:
            cap_tokens = math.inf if self.price and self.price.input and not embeddings else TOKENS
        self.cap = Cap(cap_tokens, DOLLARS if cap_dollars is None else cap_dollars, concurrency)

    @property
    def spent(self) -> Cost:
        """What has gone to the server so far. Cached replies add nothing."""
        return self.cap.spent

    def executor(self) -> Executor:
        """A new one each time, so that tasks can have tasks of their own."""
        return ThreadPoolExecutor(self.cap.concurrency)

    def fork(self, limit: int | None = None, executor: Executor | None = None) -> Self:
        checkpoint(self.job, spends=True)
        return super().fork(limit, executor)

    def complete(self, request: Request) -> Reply:
        checkpoint(self.job, spends=True)
        first_try = self._body(request, self.reasoning_tokens, frozenset())
        key = self._last_key = stores.fingerprint(self.server.url, first_try, request.budget)
        if cached := stores.recall(key):
            return cached
        room = self.habits.room
        response = self._chat(request, room or 0)
        if room is None and replies.answer(response, self.server)[1]:  # did it run out while thinking?
            self.habits.room = self.habits.room or 0
            with suppress(NotBilled):
                response = self._chat(request, REASONING_TOKENS)
                text, ran_out = replies.answer(response, self.server)
                self.habits.room = 0 if text and ran_out else REASONING_TOKENS  # 0 if it only rambles
        reply = replies.read_reply(response, request_tokens(request.blocks), request.budget, self.server)
        stores.store(key, reply)
        return reply

    def _chat(self, request: Request, room: int) -> dict[str, Any]:
        """Send the request, without any parameter of ours that the server says it does not take."""
        refused = self.habits.refused
        while True:
            body = self._body(request, room, refused)
            longest = max(body.get("max_completion_tokens", request.budget), body.get("max_tokens", 0))
            try:
                response = self._pay("/chat/completions", body, longest * body.get("n", 1), self.price)
            except NotBilled as fault:
                named = [n for n in REFUSABLE.findall(fault.said) if n in body and n not in self.options]
                refused |= set(named[:1])
                if not named or {"max_tokens", "max_completion_tokens"} <= refused:
                    raise
            else:
                self.habits.refused = refused
                return response

    def _body(self, request: Request, room: int, refused: frozenset[str]) -> dict[str, Any]:
        older_name = self.server.is_local or "max_completion_tokens" in refused  # some know no other
        body = {
            "model": self.name,
            "messages": to_messages(request.blocks),
            "max_completion_tokens": request.budget + room,
            "max_tokens": request.budget + room if older_name else None,
            "temperature": None if room else 0,
        }
        if request.schema:
            form = {"name": request.task, "schema": request.schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": form}
        body |= dict.fromkeys(refused) | self.options
        return {name: value for name, value in body.items() if value is not None}

    def _parse[T](self, parse: Callable[[Call], T]) -> T:
        try:
            return super()._parse(parse)
        except ModelError:
            stores.forget(self._last_key)  # so that the next run asks again
            raise

    def _embed(self, texts: Sequence[str]) -> Any:
        body = {"model": self.embeddings, "input": list(texts), "encoding_format": "float"}
        response = self._pay("/embeddings", body, 0, find_price(self.embeddings, self.server.url))
        return replies.read_vectors(response, len(texts), self.server)

    def _pay(self, path: str, body: dict[str, Any], most_out: int, price: Price | None) -> dict[str, Any]:
        """Send a request under the cap, and give the server's JSON."""
        sent = json.dumps(body, ensure_ascii=False).encode(errors="replace")  # half an emoji has no bytes
        rates, most_in = price or self._unknown, len(sent)  # in any tokenizer, a token is at least a byte
        most = most_out + self.habits.longest
        worst = max(rates.dollars(most_in, most, cache_write=written) for written in (0, most_in))
        with self.cap.reserve(Cost(most_in + most, worst), self.job, bool(price)) as bill:
            response = self.server.send(path, json.loads(sent), self.job)
            used = replies.usage(response)
            tokens_in = max(used.tokens_in or count_text(sent.decode()), used.cache_write)
            tokens_out = used.tokens_out or most_out
            self.habits.longest = max(self.habits.longest, tokens_out - most_out)
            served = None if self._own_price else find_price(str(response.get("model")))  # by a router
            bill.tokens = tokens_in + tokens_out
            bills = [p.dollars(tokens_in, tokens_out, 0, used.cache_write) for p in (rates, served) if p]
            bill.dollars = max(bills)
        return response

    def __repr__(self) -> str:
        return f"ck.OpenAIModel({self.name!r}, base_url={self.server.url!r})"
