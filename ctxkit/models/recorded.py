"""Stored replies of real models, so that anyone can see what an LLM does, with no key."""

import json
from dataclasses import replace
from pathlib import Path

from ctxkit.calls import FatalModelError, Reply, Request, to_messages
from ctxkit.model import Model
from ctxkit.models.reply_cache import fingerprint
from ctxkit.paths import DATA
from ctxkit.tokens import clip

RECORDINGS = DATA / "recordings"


class NotRecorded(FatalModelError):
    """The recording has no reply to this request."""


def request_key(request: Request) -> str:
    return fingerprint(to_messages(request.blocks), request.budget, request.schema)


def within_budget(reply: Reply, budget: int) -> Reply:
    """A reply is stored as it was written, and cut off where a server would have cut it."""
    if (text := clip(reply.text, budget)) == reply.text:
        return reply
    return replace(reply, text=text, note=f"The reply was cut off at {budget:,} tokens. {reply.note}".strip())


class RecordedModel(Model):
    """It repeats what the model replied to the very same request, and has no reply to any other."""

    def __init__(self, name: str = "SmolLM2-1.7B-Instruct", folder: str | Path = RECORDINGS) -> None:
        super().__init__()
        files = {path.stem: path for path in sorted(Path(folder).glob("*.json"))}
        if name not in files:
            raise ValueError(f"There is no recording of {name!r}. Choose from: {', '.join(files)}.")
        recording = json.loads(files[name].read_bytes())
        self.model, self.date, self.settings = recording["model"], recording["date"], recording["settings"]
        self.name, self._file = f"{self.model}, recorded {self.date}", name
        self.replies = {key: Reply(**reply) for key, reply in recording["replies"].items()}

    def complete(self, request: Request) -> Reply:
        if reply := self.replies.get(request_key(request)):
            return within_budget(reply, request.budget)
        raise NotRecorded(
            f"This setting was not recorded: {self.model} was never given this request to {request.task}. "
            "Go back to the recorded data and knobs, or run a live model with ck.OpenAIModel."
        )

    def __repr__(self) -> str:
        return f"ck.RecordedModel({self._file!r})"
