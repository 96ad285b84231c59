"""The default model: general text algorithms that need no key and no download."""

import json

from ctxkit.calls import Reply, Request
from ctxkit.model import Model
from ctxkit.models.compress import summarize
from ctxkit.models.cues import field, likeness
from ctxkit.models.extraction import extract
from ctxkit.models.key_values import key_values

UNCLEAR = (
    "The offline model cannot read the description of {}, and leaves that empty. "
    "It knows amounts, dates, times, codes, names, notes and lists of choices."
)


class OfflineModel(Model):
    """Deterministic and extractive: it chooses among the text's own words, and never rewords or invents."""

    name = "offline model"

    def complete(self, request: Request) -> Reply:
        fields = request.wanted.items() if request.wanted and request.task == "extract" else ()
        unclear = [name for name, description in fields if field(name, description).kind == "unclear"]
        return Reply(self._write(request), note=UNCLEAR.format(", ".join(unclear)) * bool(unclear))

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
