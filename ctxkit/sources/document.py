"""The sample document: a 100-page PDF attachment."""

from functools import cache

from ctxkit.paths import DATA
from ctxkit.sources.documents import load_document
from ctxkit.sources.facts import load_facts
from ctxkit.sources.scenarios import Scenario


def document() -> Scenario:
    """Its data is one text, several windows long."""
    question = "Which amounts, dates and names in this document do I need to know?"
    return Scenario("document", [_text()], question, load_facts(DATA / "facts" / "document.yaml"), 8_000)


@cache
def _text() -> str:
    return load_document(DATA / "document.pdf")
