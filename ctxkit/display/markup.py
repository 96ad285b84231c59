"""HTML in which users' text stays text."""

from collections.abc import Iterable
from html import escape
from typing import Any

LONGEST = 60_000  # characters of one text that a page is given


class Html(str):
    """Markup that is safe to show. Any other string is escaped."""

    def _repr_html_(self) -> str:
        return f"<div class='mathjax_ignore tex2jax_ignore'>{self}</div>"  # or "$5 and $6" would be LaTeX


def to_html(item: Any) -> str:
    if isinstance(item, Html):
        return item
    if hasattr(item, "to_html"):  # a DataFrame, which escapes its own cells
        table = item.to_html(index=False, border=0, max_rows=300, na_rep="")
        return f"<div class='ctxkit-scroll'>{table}</div>"
    text = str(item)
    return pre(text) if "\n" in text else f"<p>{escape(text)}</p>"


def pre(text: str, marked: Iterable[str] = ()) -> Html:
    """A scrolling box of text, with some of its sentences highlighted."""
    more = f"\n[and {len(text) - LONGEST:,} more characters]" if len(text) > LONGEST else ""
    shown = escape(text[:LONGEST])
    for sentence in dict.fromkeys(map(escape, marked)):
        shown = shown.replace(sentence, f"<mark>{sentence}</mark>")
    return Html(f"<pre tabindex='0'>{shown}{more}</pre>")


def folded(title: str, body: str, is_open: bool = False) -> Html:
    return Html(f"<details{' open' * is_open}><summary>{escape(title)}</summary>{body}</details>")
