"""The connection to an OpenAI-compatible server. The key stays in here, and faults leave in plain words."""

import os
import re
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any
from urllib.parse import urlsplit

from ctxkit.models.requests import FatalModelError, ModelError

OPENAI = "https://api.openai.com/v1"
TOO_LONG = re.compile(r"context.(length|size|window)|too long|maximum.*length", re.IGNORECASE)


class NotBilled(ModelError):
    """The request was turned away, so it cost nothing."""


class FatalNotBilled(NotBilled, FatalModelError):
    pass


class Server:
    def __init__(self, url: str | None, api_key: str | None, timeout: float, http_client: Any) -> None:
        self.url = str(os.environ.get("OPENAI_BASE_URL") or OPENAI if url is None else url).rstrip("/")
        parts = urlsplit(self.url)
        if "@" in self.url or parts.query:
            raise ValueError("base_url may hold no password or query: give a key as api_key=.")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"base_url={self.url!r} is not a URL: use one like 'http://127.0.0.1:8080/v1'.")
        if not isinstance(timeout, int | float) or not timeout > 0:
            raise ValueError(f"timeout={timeout!r} is out of range: use a number of seconds above 0.")
        self.is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self.timeout = timeout
        self._from_environment = api_key is None and http_client is None
        self._client: Any = self._connect(api_key, http_client)

    def _connect(self, api_key: str | None = None, http_client: Any = None) -> Any:
        import openai

        key = (os.environ.get("OPENAI_API_KEY", "") if api_key is None else api_key).strip()
        if not key and self.url == OPENAI:
            raise ValueError("There is no key. Set OPENAI_API_KEY, or give the base_url= of a local server.")
        if not (key.isascii() and key.isprintable()):
            raise ValueError("The key holds a character that no key has. Copy it again.")
        settings: dict[str, Any] = {"timeout": self.timeout, "http_client": http_client}
        return openai.OpenAI(
            base_url=self.url, api_key=key or "none", on_retry=_not_after_timeout, **settings
        )

    def send(self, request: Callable[[Any], Any]) -> Any:
        """`request(client)`. The SDK itself tries twice more after a 429 or a 5xx."""
        import openai

        if self._client is None and not self._from_environment:
            raise FatalNotBilled("A copy of a model has no api_key= or http_client=. Set OPENAI_API_KEY.")
        self._client = self._client or self._connect()
        try:
            return request(self._client)
        except (openai.OpenAIError, ValueError, CancelledError) as error:
            fault = self._explain(error)
        raise fault  # out here, it does not carry the SDK's exception, which may quote the key

    def _explain(self, error: Exception) -> ModelError:
        import openai

        if isinstance(error, openai.APITimeoutError | CancelledError):
            return ModelError(f"{self.url} timed out after {self.timeout} s. Raise timeout=, or try again.")
        if isinstance(error, openai.APIConnectionError):
            return FatalNotBilled(f"{self.url} cannot be reached. Check base_url and that the server runs.")
        if not isinstance(error, openai.APIStatusError):
            return self.unreadable()
        status = error.status_code
        if status in (401, 403):  # not quoted, since some servers repeat a part of the key
            return FatalNotBilled(f"{self.url} refused the key ({status}). Check OPENAI_API_KEY or api_key=.")
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        cause = f"{self.url} answered {status}: {self.without_key(str(said))[:200]!r}."
        if status == 404:
            return FatalNotBilled(f"{cause} Check the model's name, and that base_url ends in /v1.")
        if error.code == "insufficient_quota":
            return FatalNotBilled(f"{cause} The account is out of credit: add some, then run again.")
        if status == 429:
            return NotBilled(f"{cause} That is a rate limit: wait, or lower concurrency=, then run again.")
        if status >= 500:
            return NotBilled(f"{cause} The server failed. Run again: finished calls are cached.")
        if TOO_LONG.search(f"{error.code} {said}"):
            return NotBilled(f"{cause} The prompt is too long for the model's window: lower limit=.")
        return NotBilled(f"{cause} Check that this model accepts the request; options= can change it.")

    def unreadable(self) -> ModelError:
        return ModelError(f"The reply of {self.url} is not in OpenAI's form. Check base_url, or run again.")

    def without_key(self, text: str) -> str:
        key = self._client.api_key
        return text.replace(key, "[key]") if len(key) >= 8 else text  # a shorter one is a placeholder

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_client": None}


def _not_after_timeout(retry: Any) -> None:
    """A call that timed out may be billed all the same, and the cap has set aside room for only one."""
    if retry.reason == "timeout":
        raise CancelledError
