"""HTML in which users' text stays text."""

import re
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
    patterns = [r"\s+".join(map(re.escape, sentence.split())) for sentence in dict.fromkeys(marked)]
    pieces = re.split(f"({'|'.join(patterns) or '(?!)'})", text)
    if len(pieces) > 1 and len(pieces[0]) > LONGEST // 2:  # so that the first highlight is on the page
        pieces[0] = f"[{len(pieces[0]) - LONGEST // 2:,} characters before]\n{pieces[0][-LONGEST // 2 :]}"
    shown, room = "", LONGEST
    for n, piece in enumerate(pieces):
        part, room = escape(piece[: max(0, room)]), room - len(piece)
        shown += f"<mark>{part}</mark>" if n % 2 and part else part
    more = f"\n[and {-room:,} more characters]" if room < 0 else ""
    return Html(f"<pre tabindex='0'>{shown}{more}</pre>")


def folded(key: str, title: str, body: str, is_open: bool = False) -> Html:
    """Folds with the same key stay as the learner left them."""
    opening = f"<details data-key='{escape(key)}'{' open' * is_open}>"
    return Html(f"{opening}<summary>{escape(title)}</summary>{body}</details>")
