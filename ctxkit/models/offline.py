"""The default model: general text algorithms that need no key and no download."""

from ctxkit.models.compress import summarize
from ctxkit.models.key_values import key_values
from ctxkit.models.model import Model
from ctxkit.models.requests import Reply, Request


class OfflineModel(Model):
    """Deterministic and extractive: it chooses among the text's own words, and never rewords or invents."""

    name = "offline model"

    def complete(self, request: Request) -> Reply:
        return Reply(self._write(request))

    def __repr__(self) -> str:
        return "ck.OfflineModel()"

    def _write(self, request: Request) -> str:
        if request.task == "remember":
            known = request.question.partition(": ")[2].split("; ")
            return "\n".join(f"{key}: {value}" for key, value in key_values(request.texts, known).items())
        return summarize(request.texts, request.budget, request.question)
