"""Counting tokens: of plain text, and of whole requests as the API bills them."""

from ctxkit.tokens.encoding import clip, count_text, encode, encoding
from ctxkit.tokens.requests import (
    REPLY_PRIMER,
    Estimate,
    Message,
    as_dict,
    as_message,
    content_text,
    count_message,
    count_tokens,
)

__all__ = [
    "REPLY_PRIMER",
    "Estimate",
    "Message",
    "as_dict",
    "as_message",
    "clip",
    "content_text",
    "count_message",
    "count_text",
    "count_tokens",
    "encode",
    "encoding",
]
