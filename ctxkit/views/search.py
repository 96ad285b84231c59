"""The hits of each search method, side by side."""

from collections.abc import Sequence
from html import escape
from textwrap import shorten
from typing import get_args

from ctxkit.display.markup import Html
from ctxkit.models.embeddings import DownloadError
from ctxkit.quotes import own_words
from ctxkit.scenarios import Email
from ctxkit.strategies.index import Method, index_of
from ctxkit.text import stems


def compare_searches(emails: Sequence[Email], question: str, answer: str, k: int) -> Html:
    """A column of hits for each method. Emails that contain `answer` are highlighted."""
    found = {method: _column(emails, question, answer, k, method) for method in get_args(Method)}
    columns = [f"<div style='flex: 1 1 140px'><b>{method}</b>{html}</div>" for method, html in found.items()]
    return Html(f"<div style='display: flex; flex-wrap: wrap; gap: 8px 20px'>{''.join(columns)}</div>")


def _column(emails: Sequence[Email], question: str, answer: str, k: int, method: Method) -> str:
    try:
        index_of(emails, "embeddings" if method == "both" else method, False)  # it raises with no model
        index = index_of(emails, method, False)
    except DownloadError as error:
        return f"<p>Not available. {escape(str(error))}</p>"
    hits = index.search(question, k=len(emails))
    if method == "keywords":  # an email that shares no word is no hit, whatever its place
        matching = {position for word in stems(question) for position in index.keywords.found.get(word, ())}
        hits = [hit for hit in hits if hit.position in matching]
    ranked = [emails[hit.position] for hit in hits]
    if rank := next((n for n, email in enumerate(ranked, 1) if _has(email, answer)), None):
        finding = f"{'Found' if rank <= k else 'Missed'}: “{answer}” first comes in hit {rank}."
    elif any(_has(email, answer) for email in emails):
        finding = f"Missed: no email with “{answer}” shares a word with the question."
    else:
        finding = f"“{answer}” is in no email."
    listed = "".join(_hit(email, answer) for email in ranked[:k])
    return f"<p role='status'>{escape(finding)}</p><ol style='font-size: 12px'>{listed}</ol>"


def _has(email: Email, answer: str) -> bool:
    wanted, text = (" ".join(each.casefold().split()) for each in (answer, email.text))
    return bool(wanted) and wanted in text


def _hit(email: Email, answer: str) -> str:
    subject = shorten(email.subject, 45, placeholder="…")
    start = shorten(own_words(email.body), 90, placeholder="…")
    text = f"<b>{escape(subject)}</b><br>{escape(start)}"
    return f"<li style='margin-bottom: 4px'>{f'<mark>✓ {text}</mark>' if _has(email, answer) else text}</li>"
