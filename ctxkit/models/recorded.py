"""Stored replies of a real open model, so that anyone can see what an LLM does, with no key."""

import json
from pathlib import Path

from ctxkit.calls import FatalModelError, Reply, Request, to_messages
from ctxkit.model import Model
from ctxkit.models.reply_cache import fingerprint
from ctxkit.paths import DATA

RECORDINGS = DATA / "recordings"


def request_key(request: Request) -> str:
    return fingerprint(to_messages(request.blocks), request.budget, request.schema)


class RecordedModel(Model):
    """It repeats what the model replied to the very same request, and has no reply to any other."""

    def __init__(self, name: str = "SmolLM2-1.7B-Instruct", folder: str | Path = RECORDINGS) -> None:
        super().__init__()
        files = {path.stem: path for path in sorted(Path(folder).glob("*.json"))}
        if name not in files:
            raise ValueError(f"There is no recording of {name!r}. Choose from: {', '.join(files)}.")
        recording = json.loads(files[name].read_bytes())
        self.model, self.date, self.settings = recording["model"], recording["date"], recording["settings"]
        self.name = f"{self.model}, recorded {self.date}"
        self.replies = {key: Reply(**reply) for key, reply in recording["replies"].items()}

    def complete(self, request: Request) -> Reply:
        if reply := self.replies.get(request_key(request)):
            return reply
        raise FatalModelError(
            f"This setting was not recorded: {self.model} was never given this request to {request.task}. "
            "Go back to the recorded data and knobs, or run a live model with ck.OpenAIModel."
        )

    def __repr__(self) -> str:
        return f"ck.RecordedModel({self.model!r})"
