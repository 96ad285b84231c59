"""Summaries of summaries, with the originals kept for checking."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Annotated, Any

from ctxkit.errors import require_whole
from ctxkit.models.model import Model
from ctxkit.models.tasks import each
from ctxkit.strategies.knobs import Knob
from ctxkit.strategies.reduce import summarize_tree
from ctxkit.strategies.retrieval import retrieve

GroupSize = Annotated[int, Knob("Group size (summaries)", 2, 30)]
SentenceTokens = Annotated[int, Knob("Each message (tokens)", 20, 120, 10)]
GroupTokens = Annotated[int, Knob("Each summary (tokens)", 100, 1_500, 50)]
Originals = Annotated[int, Knob("Originals fetched (k)", 1, 10)]


def progressive_summary(
    emails: Sequence[Any],
    question: str,
    model: Model,
    group: GroupSize = 10,
    sentence_tokens: SentenceTokens = 50,
    summary_tokens: GroupTokens = 350,
    executor: Executor | None = None,
) -> str:
    """A sentence for each email, a summary for each group of those, and so on until one is left."""
    require_whole("group", group, 2, why=", or the levels would never shrink")
    require_whole("sentence_tokens", sentence_tokens, 1)
    require_whole("summary_tokens", summary_tokens, 1)
    sentences = each(partial(_sentence, sentence_tokens), emails, model, executor, "sentences")
    return summarize_tree(sentences, summary_tokens, model, group, executor)


def _sentence(budget: int, email: Any, model: Model) -> str:
    return model.summarize(email, budget, step="sentence")


def fact_check(emails: Sequence[Any], question: str, model: Model, k: Originals = 3) -> list[Any]:
    """The `k` originals that best match a question or claim, oldest first, so a correction comes last."""
    found = set(map(id, retrieve(emails, question, model, k, method="keywords")))
    return [email for email in emails if id(email) in found]
