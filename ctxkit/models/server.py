"""The connection to an OpenAI-compatible server. The key stays in here, and faults leave in plain words."""

import json
import os
import re
import time
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from ctxkit.calls import FatalModelError, ModelError
from ctxkit.jobs import Job, checkpoint, patiently

OPENAI = "https://api.openai.com/v1"
RETRY_DELAYS = (0.5, 1.0)  # seconds, after a 429 or a 5xx, unless the server names its own
TOO_LONG = re.compile(r"(?i)context.(length|size|window)|too long|maximum.*length")
NO_CREDIT = re.compile(r"(?i)insufficient.(quota|credit|balance)|credit.balance|billing.hard.limit")


class NotBilled(ModelError):
    """The request was turned away, so it cost nothing."""

    said = ""  # the server's own words, if it was the request that it objected to


class FatalNotBilled(NotBilled, FatalModelError):
    pass


def default_url() -> str:
    return os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/") or OPENAI


class Server:
    def __init__(self, url: str | None, api_key: str | None, timeout: float, http_client: Any) -> None:
        self.url = default_url() if url is None else str(url).strip().rstrip("/")
        parts = urlsplit(self.url)
        if "@" in self.url or parts.query:
            raise ValueError("base_url may hold no password or query: give a key as api_key=.")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"base_url={self.url!r} is not a URL: use one like 'http://127.0.0.1:8080/v1'.")
        if not isinstance(timeout, int | float) or not timeout > 0:
            raise ValueError(f"timeout={timeout!r} is out of range: use a number of seconds above 0.")
        if not isinstance(api_key, str | None):
            raise TypeError("api_key= is not a key: give it as a string.")
        self.is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self.timeout = timeout
        self._from_environment = api_key is None and http_client is None
        self._client: Any = self._connect(api_key, http_client)

    def _connect(self, api_key: str | None = None, http_client: Any = None) -> Any:
        import openai

        # The environment's key and headers are for OpenAI, or for the server that the environment names.
        ours = self.url in (OPENAI, default_url())
        if api_key is None:
            api_key = os.environ.get("OPENAI_API_KEY", "") if ours else ""
        key = api_key.strip()
        if not key and self.url == OPENAI:
            raise ValueError("There is no key. Set OPENAI_API_KEY, or give the base_url= of a local server.")
        if not (key.isascii() and key.isprintable()):
            raise ValueError("The key holds a character that no key has. Copy it again.")
        if self.is_local and not http_client:
            http_client = openai.DefaultHttpxClient(trust_env=False)  # never by way of HTTP_PROXY
        return openai.OpenAI(
            base_url=self.url,
            api_key=key or "none",
            default_headers=None if ours else _own_headers(key or "none"),
            timeout=self.timeout,
            http_client=http_client,
            max_retries=0,  # the SDK would try again after a Stop, and after a time-out that may be billed
        )

    def send(self, path: str, body: dict[str, Any], job: Job | None) -> dict[str, Any]:
        """The server's JSON. One that is busy or failing is asked twice more."""
        if self._client is None and not self._from_environment:
            raise FatalNotBilled(
                "A copy of a model has no api_key= or http_client=. Use threads in place of processes, "
                "or give the key as OPENAI_API_KEY and its server as OPENAI_BASE_URL."
            )
        try:
            self._client = self._client or self._connect()
        except ValueError as error:
            raise FatalNotBilled(f"In a worker process: {error}") from None
        for delay in (*RETRY_DELAYS, None):
            status, text, pause = patiently(partial(self._post, path, body), job)
            if status == 200:
                return self._read(text)
            fault = self._explain(status, text)
            if delay is None or isinstance(fault, FatalModelError) or not (status == 429 or status >= 500):
                break
            patiently(partial(time.sleep, min(60, int(pause)) if pause.isdigit() else delay), job)
            checkpoint(job)
        raise fault

    def _post(self, path: str, body: dict[str, Any]) -> tuple[int, str, str]:
        """The status, the text, and any seconds to wait."""
        import openai

        try:
            return 200, self._client.post(path, body=body, cast_to=str), ""
        except openai.APIStatusError as error:
            return error.status_code, error.response.text, error.response.headers.get("retry-after", "")
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
        # Out here, a fault does not carry the SDK's exception, which may quote the key.
        if cause.startswith(("Connect", "Proxy")):
            raise FatalNotBilled(f"{self.url} cannot be reached. Check base_url and that it runs.")
        if cause.endswith("Timeout"):
            raise ModelError(f"{self.url} timed out after {self.timeout} s. Raise timeout=, or retry.")
        raise ModelError(f"{self.url} dropped the connection. Run again: finished calls are cached.")

    def _read(self, text: str) -> dict[str, Any]:
        if not isinstance(response := _json(text), dict):
            raise self.unreadable()
        if response.get("error") and not response.get("choices"):  # OpenRouter's way, once it has begun
            raise FatalNotBilled(f"{self.url} answered with an error: {self.reason(response)}.")
        return response

    def _explain(self, status: int, text: str) -> NotBilled:
        if status in (401, 403):  # not quoted, since some servers repeat a part of the key
            if self._client.api_key == "none":
                return FatalNotBilled(
                    f"{self.url} wants a key ({status}). Give it as api_key=: OPENAI_API_KEY goes only to "
                    "OpenAI, or to the server that OPENAI_BASE_URL names."
                )
            return FatalNotBilled(f"{self.url} refused the key ({status}). Check OPENAI_API_KEY or api_key=.")
        quote = f"{self.url} answered {status}: {self.reason(_json(text) or text)}."
        if status == 402 or NO_CREDIT.search(text):
            return FatalNotBilled(f"{quote} The account is out of credit: add some, then run again.")
        if status == 404:
            return FatalNotBilled(f"{quote} Check the model's name, and that base_url ends in /v1.")
        if status == 429:
            return NotBilled(f"{quote} That is a rate limit: wait, or lower concurrency=, then run again.")
        if status >= 500:
            return NotBilled(f"{quote} The server failed. Run again: finished calls are cached.")
        if TOO_LONG.search(text):
            return NotBilled(f"{quote} The prompt is too long for the model's window: lower limit=.")
        fault = NotBilled(f"{quote} Check that this model accepts the request; options= can change it.")
        fault.said = self.without_key(text)
        return fault

    def reason(self, body: Any) -> str:
        """What the server says went wrong, in quotes."""
        for key in "error", "message":
            body = body.get(key, body) if isinstance(body, dict) else body
        return repr(self.without_key(str(body))[:200])

    def unreadable(self) -> ModelError:
        return ModelError(f"The reply of {self.url} is not in OpenAI's form. Check base_url, or run again.")

    def without_key(self, text: str) -> str:
        key = self._client.api_key
        return text.replace(key, "[key]") if len(key) >= 8 else text  # a shorter one is a placeholder

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_client": None}


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return None


def _own_headers(key: str) -> dict[str, Any]:
    """Takes out each header that the SDK would fill from the environment."""
    from openai import omit

    custom = [line.partition(":")[0].strip() for line in os.getenv("OPENAI_CUSTOM_HEADERS", "").split("\n")]
    names = [name for name in custom if name.lower() not in ("", "authorization")]
    unwanted = dict.fromkeys([*names, "OpenAI-Organization", "OpenAI-Project"], omit)
    return {**unwanted, "Authorization": f"Bearer {key}"}
