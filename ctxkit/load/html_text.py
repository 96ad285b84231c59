"""The text of an HTML email. No tree is built and nothing is fetched, so any nesting reads in one pass."""

import re

DEEPEST_QUOTE = 20  # further levels get no further ">"

_UNSEEN = {"script", "style", "title", "template", "iframe", "noembed", "noframes"}
_PARAGRAPHS = {"p", "table", "ul", "ol", "dl", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"div", "tr", "li", "dt", "dd", "blockquote", "center", "address", "caption", "figcaption"}
_LINES |= {"section", "article", "header", "footer", "aside", "nav", "main", "form", "summary"}
_PADDING = re.compile("[\u00ad\u034f\u200b\u200e\u200f\ufeff]|(?<!\\w)\u200c")  # invisible, but costs tokens


def html_text(html: str) -> str:
    """A line for each block, list item and table row, with "> " before what is quoted."""
    from turbohtml import TokenType, tokenize

    lines: list[str] = []
    pieces: list[str] = []
    unseen, bullet, quoted, preformatted = "", "", 0, False

    def end_line(blank: bool = False) -> None:
        nonlocal bullet
        text = _PADDING.sub("", "".join(pieces))
        text = text.rstrip() if preformatted else " ".join(text.split())
        pieces.clear()
        if text:
            text, bullet = bullet + text, ""
        if text or (blank and lines and lines[-1].strip("> ")):
            lines.append(("> " * min(quoted, DEEPEST_QUOTE) + text).rstrip())

    for token in tokenize(html, capture_attributes=False):
        tag, opens = token.tag, token.type is TokenType.START_TAG
        if unseen:
            unseen = "" if tag == unseen and not opens else unseen
        elif token.type is TokenType.TEXT:
            *whole, rest = (token.data or "").split("\n") if preformatted else [token.data or ""]
            for line in whole:
                pieces.append(line)
                end_line(blank=True)
            pieces.append(rest)
        elif tag in _UNSEEN and opens:
            unseen = tag
        elif tag in ("td", "th"):
            pieces.append(" ")
        elif tag == "br":
            end_line(blank=True)
        elif tag in _LINES or tag in _PARAGRAPHS:
            end_line()
            end_line(blank=tag in _PARAGRAPHS)
            if tag == "blockquote":
                quoted = max(0, quoted + (1 if opens else -1))
            elif tag == "pre":
                preformatted = opens
            elif tag == "li":
                bullet = "- " if opens else ""
    end_line()
    return "\n".join(lines).strip()
