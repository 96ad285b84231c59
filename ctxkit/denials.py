"""The wordings by which a sentence has a value, and yet denies it or says that another has replaced it."""

import re
from collections.abc import Sequence, Set

from ctxkit.layout import Word

# These patterns read a sentence's roots. The value is "@", any other of its kind "#" and a date "%".
# A "|" stands for a colon, a "~" ends a verb in the past tense, and "^" is a new name that opens a clause.
_NOT = r"(?:not|never|nobodi|cannot|no longer|(?:has|have|had|is|was) no|decid against|rule out)"
_LIMIT = r"(?! (?:onli|befor|after|until|later|more|exceed|forget|miss))"  # "not before 9" denies nothing
_NEAR = r"(?: (?!(?:[,;#|]|and|but|if|unless|becaus|sinc|so|when|until) )\S+)"
_VOID = r"(?:wrong|incorrect|fals|mistak|misprint|typo|error|invalid|reject|scrap|withdrawn|retract)"
_VERB = r"(?<! [,;|])(?<! if)(?<! and)(?<! but) (?:is|are|was|will|won|can|does|isn|wasn|doesn|has)"
_WORD = r"(?: [^#\s]+)"
_GAP = r"(?: (?![,;] \^)[^#\s]+)"  # it ends where something else is named
_MOVED = (
    r"(?:chang|move|rose|rais|went|increas|drop|cut|revis|updat|switch|reschedul|push|shorten|extend"
    r"|correct|lower|reduc|postpon|rebook|rerout|downgrad|upgrad)~"
)
_REFUSED = r"(?:refus|declin|reject|turn(?: it)? down|said no|call off|withdrew|disregard)"
DENIALS = [
    rf"(?<!if )(?<!unless )(?<!could )\b{_NOT}{_LIMIT}{_NEAR}{{0,9}} @",
    rf"\b{_REFUSED}(?!{_NEAR}{{0,2}} (?:charg|payment)){_NEAR}{{0,7}} @",  # a declined card has a price
    rf"@{_NEAR}{{0,7}}(?: ,)? (?:but|and|been){_NEAR}{{0,2}} {_REFUSED}",
    rf"\bwould{_NEAR}{{0,2}} @{_NEAR}{{0,3}} if |(?:^if|^had) .* would{_NEAR}{{0,2}} @",
    r"\b(?:instead of|rather than)(?: \S+)? @|@ no longer",
    rf"@(?: \|)?(?: \S+){{0,2}}{_VERB} (?:not|no|never)\b(?! go)",
    rf"@{_NEAR}{{0,5}}(?: (?:[|,;]|but|and|which|that|it|this))*{_WORD}?(?: (?:is|was|an?|in|by))* {_VOID}",
    rf"@{_NEAR}{{0,5}}(?: [|,;])* (?:but|which)(?: that| it)? (?:is|was)n? not (?:the|a|right|correct|true) ",
]
REPLACEMENTS = [
    rf"\b(?:{_MOVED}|now|is|was){_WORD}{{0,8}} from(?: \S+)? @{_WORD}{{0,3}} to(?: \S+){{0,2}} #",
    rf"#{_WORD}{{0,6}} (?:(?:up|down|{_MOVED}) from|was|previous|former|origin|replac~?|not)(?: the| on)? @",
    rf"\b(?:was|were|had|origin|previous|old){_WORD}{{0,5}} @{_WORD}{{0,10}} (?:now|new)(?: \S+){{0,5}} #",
    rf"@{_GAP}{{0,8}} (?:becam|replac~ (?:by|with)|now){_WORD}{{0,3}} #",
    rf"@{_GAP}{{0,12}} {_MOVED}{_WORD}{{0,2}} (?:to|through|for|is){_WORD}{{0,2}} #",
    rf"\b{_MOVED}{_NEAR}{{0,4}} of @{_WORD}{{0,2}} to #|@{_GAP}{{0,10}} # instead",
    rf"\b(?:origin|previous|initi|old|use~ to){_WORD}{{0,6}} @{_WORD}{{0,6}} (?:but|;){_GAP}{{0,8}} #",
    rf"@{_WORD}{{0,5}} becom #(?!(?: \|)? (?:from|on|start|after|effect|in|%))",  # unless that is yet to come
    r"\b(?:old|previous|former|earlier)(?: [^#\s,;|]+){0,3}(?: \|)? @|(?:replac|supersed)~?(?: the)? @",
]
_DENIED, _REPLACED = re.compile("|".join(DENIALS)), re.compile("|".join(REPLACEMENTS))


def shape(words: Sequence[Word], value: range, rivals: Set[int], known: Set[str]) -> str:
    """The words around a value, as the patterns read them."""
    marks: list[str] = []
    for n in range(max(0, value.start - 20), min(len(words), value.stop + 20)):
        word = words[n]
        if n and word.clause != words[n - 1].clause and word.root not in (",", ";", "and", "but"):
            marks.append("|")
        mark = "@" if n in value else "#" if n in rivals else "%" if word.kind == "date" else word.root
        if word.kind == "name" and mark not in {"@", "#", *known} and marks[-1:] in ([","], [";"]):
            mark = "^"
        if mark not in "@#" or marks[-1:] != [mark]:
            marks.append(mark + "~" * (word.is_past and mark == word.root))
    return " ".join(marks) + " "


def is_denied(shape: str) -> bool:
    return bool(_DENIED.search(shape.replace("~", "")))


def is_replaced(shape: str) -> bool:
    return bool(_REPLACED.search(shape))
