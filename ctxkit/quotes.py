"""Taking quoted history out of replies, and leaving inline answers and forwarded text in.

Reply parsers on PyPI see one email at a time, so they cannot tell an answer typed into a quotation from the
quotation. docs/own-data.md compares three.
"""

import re
from itertools import groupby

RUN = 3  # so many words in a row show that a passage was said before

_FORWARD = re.compile(
    r"(?i)[-\s]*(?:(?:begin )?forwarded (?:message|by)|(?:anfang der )?weitergeleitete[n]? nachricht"
    r"|(?:début du )?message (?:transféré|réexpédié)|(?:inicio del )?mensaje reenviado"
    r"|пересылаемое сообщение)"
)
_RULE = re.compile(r"\s*(?:-{2,} ?[^\W\d]+[ '][\w' ]{3,25}-{2,}|[-_]{10,})\s*")  # -----Original Message-----
_FIELD = re.compile(r"\*{0,2}([^\W\d][\w-]{0,14}(?: \w+)?)\s?\*{0,2}[:：]")
_FROM = {"from", "von", "de", "da", "van", "från", "fra", "od", "от", "від", "από", "kimden", "lähettäjä"}
_FROM |= {"feladó", "de la", "dari", "từ", "من", "מאת", "发件人", "寄件者", "差出人", "보낸 사람"}
_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|написал|napisał)"
    r"|napsal|kirjoitti|yazdı|写道|寫道|작성"
)
_OPENS = re.compile(r"(?:On|Am|Le|El|Il|Em|Op|Den) |\d")
_POINTS_DOWN = re.compile(
    r"(?i)\b(?:below|in-?line|in (?:red|blue|green|bold|caps)|unten|ci-dessous|abajo)\b"
)
_ADDED_BY_CLIENTS = re.compile(r"<(?:mailto|https?|tel):[^<>]*>|\[(?:cid|image):[^\[\]]*\]")

Said = set[int]  # the hashes of a thread's runs of words


def own_words(body: str) -> str:
    """The body without any line marked ">", or the "Ann wrote:" above it: what this writer says."""
    if ">" not in body:
        return body
    lines = body.split("\n")
    quoted = {n for n, line in enumerate(lines) if line.startswith(">")}
    above = {n - 1 - (not lines[n - 1].strip()) for n in quoted if n > 1 or (n and lines[0].strip())} - quoted
    quoted |= {n - back for n in above for back in range(_attribution_length(lines, n))}
    return "\n".join(line for n, line in enumerate(lines) if n not in quoted)


def fingerprints(body: str) -> Said:
    words = _words(body)
    return set(map(hash, word_runs(words) or [tuple(words)]))


def strip_quotes(body: str, said: Said, says_reply: bool, has_parent: bool) -> str:
    """The body without the history that it repeats. `said` has the fingerprints of the thread so far."""
    lines = body.split("\n")
    end = next((n for n, line in enumerate(lines) if _FORWARD.match(line)), len(lines))
    history = next((n for n in range(end) if _header_length(lines, n)), end)
    spans = _marked_quotes(lines[:history]) + ([(history, end)] if history < end else [])
    dropped = {n for start, stop in spans for n in range(start, stop)}
    own = "\n".join(line for n, line in enumerate(lines[:end]) if n not in dropped)
    for start, stop in spans:
        new = _new_lines(lines[start:stop], said)
        # Outlook's forwards and replies differ in their subjects alone.
        answers = says_reply or (has_parent and start < history)
        if new is not None:
            dropped -= {start + n for n in new}
        elif not answers or _POINTS_DOWN.search(own) or not own.strip():  # no original to compare with
            dropped -= set(range(start, stop))
    kept = "\n".join(line for n, line in enumerate(lines) if n not in dropped)
    return kept.strip() or body


def _marked_quotes(lines: list[str]) -> list[tuple[int, int]]:
    """The ">" passages to drop: a last one that nothing answers, or an only one under "X wrote:"."""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    passages = [list(run) for quoted, run in groupby(filled, lambda n: lines[n].startswith(">")) if quoted]
    if not passages:
        return []
    first, last = passages[-1][0], passages[-1][-1]
    above = next((n for n in reversed(filled) if n < first), first)
    start = above + 1 - _attribution_length(lines, above) if above < first else first
    introduced = start <= above < first or _attribution_length(lines, first)
    if not introduced and lines[above].rstrip().endswith(":") and above < first:
        return []  # the writer cites something: "The lease says:"
    after = next((lines[n] for n in filled if n > last), "--")
    unanswered = after.strip() == "--" or _RULE.fullmatch(after)  # a signature or a list's footer
    return [(start, last + 1)] if unanswered or (introduced and len(passages) == 1) else []


def _attribution_length(lines: list[str], end: int) -> int:
    """How many lines, up to this one, say "On Monday, Ann wrote:". Clients wrap it over two."""
    line = lines[end].strip("> ")
    before = lines[end - 1].strip("> ") if end else ""
    if not line.endswith((":", "：")) or len(line) > 300:
        return 0
    opened = (_OPENS.match(before) or "<" in before) and not _OPENS.match(line)
    dated = opened and re.search(r"\d:\d\d", before)
    wrapped = before.endswith("<") or (dated and not before.endswith((".", "!", "?", ":")))
    text = f"{before} {line}" if wrapped else line
    stamped = re.search(r"\d[:.]\d\d", text) and "@" in text
    bare = _WROTE.search(text) and not re.search(r"(?i)\b(?:as|what|you|i)\b|[!?]|[a-z]{3}\. [A-Z]", text)
    is_one = stamped or bare or (_WROTE.search(text) and _OPENS.match(text))
    return 0 if not is_one else 2 if wrapped else 1


def _header_length(lines: list[str], start: int) -> int:
    """How many lines from here are the From/Sent/To block under which Outlook quotes with no marks."""
    if _RULE.fullmatch(lines[start]):
        below = next((n for n in range(start + 1, min(start + 3, len(lines))) if lines[n].strip()), start)
        length = below > start and _FIELD.match(lines[below]) and _header_length(lines, below)
        return below - start + length if length else 0
    if not _FIELD.match(lines[start]):
        return 0
    block = [*next(groupby(lines[start : start + 12], lambda line: bool(line.strip())))[1]]
    fields = {found[1].lower(): n for n, line in enumerate(block) if (found := _FIELD.match(line))}
    text = " ".join(block)
    stamped = re.search(r"\d[:.]\d\d", text) and re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)
    is_mail = fields.keys() & {"subject", "sent"} or (("@" in text or "to" not in fields) and stamped)
    opens = fields.keys() & _FROM and _FIELD.findall(block[0])[0].lower() in {*_FROM, "date", "subject"}
    return max(fields.values()) + 1 if len(fields) >= 3 and opens and is_mail else 0


def _new_lines(quote: list[str], said: Said) -> set[int] | None:
    """The lines that no earlier email has, each with the line that it answers. None if no line is known."""
    lines = [line.lstrip("> ") for line in quote]
    framing: set[int] = set()
    for n in range(len(lines)):
        framing.update(range(n + 1 - _attribution_length(lines, n), n + 1))
        framing.update(range(n, n + _header_length(lines, n)))
    spoken = {n: words for n, line in enumerate(lines) if n not in framing and (words := _words(line))}
    owners = [n for n, words in spoken.items() for _ in words]
    known: set[int] = set()
    for start, run in enumerate(word_runs([word for words in spoken.values() for word in words])):
        if hash(run) in said:
            known.update(range(start, start + RUN))
    unsure = {n for at, n in enumerate(owners) if at not in known}
    new = {n for n in unsure if hash(tuple(spoken[n])) not in said}  # or a whole email of a word or two
    if not known and len(new) == len(spoken):
        return None
    return new | {before for before, n in zip(spoken, list(spoken)[1:], strict=False) if n in new}


def _words(line: str) -> list[str]:
    return re.findall(r"[^\W_]+", _ADDED_BY_CLIENTS.sub("", line))


def word_runs(words: list[str], length: int = RUN) -> list[tuple[str, ...]]:
    return list(zip(*(words[n:] for n in range(length)), strict=False))
