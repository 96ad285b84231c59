"""The hits of each search method, side by side."""

from collections.abc import Sequence
from html import escape
from textwrap import shorten
from typing import get_args

from ctxkit.display.markup import Html
from ctxkit.models.embeddings import DownloadError
from ctxkit.runs import Run
from ctxkit.scenarios import Email
from ctxkit.strategies.index import Method
from ctxkit.strategies.retrieval import index_of


def compare_searches(emails: Sequence[Email], question: str, answer: str, k: int) -> Html:
    """A column of hits for each method. Emails that contain `answer` are highlighted."""
    found = {method: _column(emails, question, answer, k, method) for method in get_args(Method)}
    columns = [f"<div style='flex: 1 1 140px'><b>{method}</b>{html}</div>" for method, html in found.items()]
    return Html(f"<div style='display: flex; flex-wrap: wrap; gap: 8px 20px'>{''.join(columns)}</div>")


def search_note(run: Run) -> str:
    """Why a run searched by keywords alone, if it had to."""
    return next((call.note for call in run.calls if call.step == "search"), "")


def _column(emails: Sequence[Email], question: str, answer: str, k: int, method: Method) -> str:
    try:
        index = index_of(tuple(map(str, emails)), method, False, None)
    except DownloadError as error:
        return f"<p role='alert'>{escape(str(error))}</p>"
    ranked = [emails[hit.position] for hit in index.search(question, k=len(emails))]
    rank = next((n for n, email in enumerate(ranked, 1) if answer in str(email)), None)
    finding = f"“{answer}” is in no email."
    if rank:
        finding = f"{'Found' if rank <= k else 'Missed'}: “{answer}” first comes in hit {rank}."
    note = " Keywords alone, for want of the model." if index.note else ""
    hits = "".join(_hit(email, answer) for email in ranked[:k])
    return f"<p role='status'>{escape(finding)}{note}</p><ol style='font-size: 12px'>{hits}</ol>"


def _hit(email: Email, answer: str) -> str:
    subject = escape(shorten(email.subject, 45, placeholder="…"))
    own = " ".join(line for line in email.body.splitlines() if not line.startswith(">"))
    text = f"<b>{subject}</b><br>{escape(shorten(own, 90, placeholder='…'))}"
    return f"<li style='margin-bottom: 4px'>{f'<mark>✓ {text}</mark>' if answer in str(email) else text}</li>"
