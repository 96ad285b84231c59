"""The default model: general text algorithms that need no key and no download."""

import json

from ctxkit.calls import Reply, Request
from ctxkit.model import Model
from ctxkit.models.compress import summarize
from ctxkit.models.cues import likeness
from ctxkit.models.extraction import extract
from ctxkit.models.key_values import key_values


class OfflineModel(Model):
    """Deterministic and extractive: it chooses among the text's own words, and never rewords or invents."""

    name = "offline model"

    def complete(self, request: Request) -> Reply:
        return Reply(self._write(request))

    def __repr__(self) -> str:
        return "ck.OfflineModel()"

    def _write(self, request: Request) -> str:
        if request.wanted:
            items = request.texts[1::2]  # each comes after its number
            if request.task == "classify":
                return json.dumps({"scores": [likeness(item, request.wanted["category"]) for item in items]})
            return json.dumps(extract(items, request.wanted), ensure_ascii=False)
        if request.task == "remember":
            known = request.question.partition(": ")[2].split("; ")
            return "\n".join(f"{key}: {value}" for key, value in key_values(request.texts, known).items())
        return summarize(request.texts, request.budget, request.question)
