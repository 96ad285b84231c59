"""What a sentence does, how much that matters, and the fact that stands for it.

These cues are their own. If they were the summarizer's, its summaries would score well by design.
"""

import re
from textwrap import shorten
from typing import NamedTuple

from ctxkit.grammar import Parsed, Span, parse
from ctxkit.judge import holds
from ctxkit.scenarios import Fact
from ctxkit.text import rarity, stem
from ctxkit.values import figures, kind, terms

UNCOMMON, RARE = 0.14, 0.95  # a word's rarity
ACTS = {  # what a sentence does, and the words that show it
    "Vote": r"[+-][01](?![ -]?\d)|my vote|I vote",
    "Decision": r"(I|we)('ve| have)? (decided|agreed?|chose|settled|approved?|booked|cancell?ed|moved)"
    r"|(is|are|was|been) (decided|agreed|approved|booked|confirmed|cancell?ed|moved|now)|decision|let'?s"
    r"|(going|we go) with|vote (pass|fail)\w+|passe[sd] with|we('re| are) not \w+ing",
    "Proposal": r"(propos|suggest|recommend)\w*|(how|what) about|we (could(?! not)|should)|prefer"
    r"|I lean|should be|(I|we)('d| would) (like|rather)",
    "Request": r"please(?! do ?n)|(can|could|would|will) (you|we|anyone|someone|people)|make sure"
    r"|(?<!do )(I|we) (also )?(want|need)",
    "Rule": r"must|shall|should(?! be)|(?<!nothing you )need to|needs(?= (to|an?|the|two|three|\d+))"
    r"|ha(s|ve) to|we can('?t|not)|I never|only want|deadline|at (most|least) \d+|no (later|more) than"
    r"|(^|(?<=[,:] )|(?<=and )|please )(never|always|do not|don'?t(?! know| think)|no(?= new| more))",
    "Commitment": r"(I|we)('ll| will| (still )?plan| can(?!'))|(I'm|I am) (happy|willing|prepared|going) to",
}
ACT_SCORES = {"": 0, "Question": 1, "Decision": 3, "Vote": 3}  # the other acts score 2
_ACTS = {name: re.compile(rf"(?i)(?<![\w-])(?:{cue})\b") for name, cue in ACTS.items()}
_DEAL = re.compile(  # what a figure is, where it binds someone
    r"(?i)\b(pa(y|id)|charged|bill|total|due|renew|refund|quote|costs?|fee|comes to|code|reference"
    r"|confirmation|booking|appointment|arriv|deliver|expire|ends|leav|depart|budget|deposit|price|owe)"
)
_ASIDE = re.compile(  # hearsay, a guess, a joke, a courtesy or an advert
    r"(?i)\b(claim(s|ing)|alleged|rumou?r|supposedly|apparently|I (heard|forget|guess)|imagine|kidding|lol\b"
    r"|(I|we) hope|hopeful|sorry (for|if)|^thank|please thank|look(ing)? forward|get back to you|coupon"
    r"|let me (?!know)|have an? \w+ day|(offer|promo) (code|ends)|now available)|[:;] ?-? ?\)|!!"
)
_IN_BRACKETS = re.compile(r" ?\((?![^ ()]*\d)[^()]*\)")  # an aside, unless it opens with a figure
_MINOR = re.compile(r"v?[\d.]+(-\w+)?")  # a bare number or a version, which is seldom the point
_NEGATION = re.compile("not?|never|t|(ca|do|wo|is|are|did|does)nt")
_WHOLE = re.compile(  # figures of several parts: a code such as "JN 482", a version, a percentage
    r"\b[A-Z]{2,3}[ -](?!(?:19|20)\d\d\b)\d{2,}\b(?![-.:]\d)|\bv?\d+(?:\.\d+){2}(?:-\w+)?|\b[\d.]{1,9}%"
)
_NO_FIGURE = re.compile(r"\d\d?(st|nd|rd|th|s)?|(19|20)\d\ds?|[A-Za-z]\w\w?|[a-z]+\d+[a-z]*|\dxx")  # "W3C"
# A phone number, a ZIP code or the number of a section.
_MERE_NUMBER = re.compile(r"\(?\d{3}\)?[ -]?\d{3}[ -]\d{4}|, [A-Z]{2},? \d{5}|^[\d.]+ (?=[A-Z][a-z])")


class Point(NamedTuple):
    score: float
    fact: Fact
    act: str
    is_firm: bool  # its value is a figure, or a telling phrase for what is decided or asked


def point_of(sentence: str, source: str, topic: set[str]) -> Point | None:
    """`topic` has the stems that the sentence's thread comes back to."""
    main = _IN_BRACKETS.sub("", sentence)
    parsed, is_deal = parse(main), bool(_DEAL.search(main))
    act, target = _act(main, parsed)
    with_unit = {thing.words[0]: thing.text for thing in parsed.things if thing.is_counted}
    found = [(with_unit.get(each, each), not is_deal and _MINOR.fullmatch(each)) for each in figures_of(main)]
    values, minor = [value for value, is_minor in found if not is_minor], [v for v, m in found if m]
    is_statement = act or parsed.has_verb or (values and (is_deal or ": " in main))
    if not is_statement or len(found) > 6 or (act != "Rule" and _ASIDE.search(sentence)):
        return None  # a title, a table or an aside

    on_topic = {word for word in parsed.content if rarity(word) > UNCOMMON and stem(word) in topic}
    score: float = ACT_SCORES.get(act, 2) + (2 + 3 * is_deal if values else bool(minor))
    score += min(2.5, len(on_topic)) + min(1, main.count(" ") / 15)
    choices = [(value, score, True) for value in values]
    worth = {thing: _worth(thing, target, on_topic) for thing in parsed.things}
    for thing in sorted((t for t in worth if worth[t] > 1 or len(t.words) > 1), key=lambda t: -worth[t]):
        is_firm, is_aside = _is_firm(thing, act, target), on_topic.isdisjoint(thing.words)
        choices.append((thing.text, score - is_aside - (not is_firm), is_firm))
    choices += [(value, score, bool(act) or "." not in value) for value in minor]
    for value, score, is_firm in sorted(choices, key=lambda choice: not choice[2]):
        fact = _as_fact(sentence, act or ("Figure" if found else "Point"), value, parsed.content, source)
        is_anchored = fact.about or (act and rarity(value.lower()) > RARE)
        if is_anchored and "___" in fact.question and holds(sentence, fact):
            return Point(score, fact, act, is_firm)
    return None


def _worth(thing: Span, target: Span | None, on_topic: set[str]) -> float:
    """A quantity, a name or a long phrase is best, above all if it is on topic or acted upon."""
    length = min(2, sum(0.5 + (rarity(word) > UNCOMMON) for word in thing.words) - 0.5)
    role = 3.5 if thing.is_counted else (thing == target) * (2 if _is_telling(thing) else 0.5)
    return length + role + thing.is_name + (not on_topic.isdisjoint(thing.words))


def _is_firm(thing: Span, act: str, target: Span | None) -> bool:
    is_object = target is not None and thing.start >= target.start
    is_object &= thing.is_name or (len(thing.words) > 1 and act != "Commitment")
    is_target = thing == target and (_is_telling(thing) or act == "Rule")
    fits = is_target or is_object or thing.is_counted or len(thing.words) > 2
    return thing.words[0].isdigit() or (fits and act not in ("", "Question"))


def _is_telling(thing: Span) -> bool:
    return not thing.text.isalpha() or rarity(thing.words[0]) > RARE


def _act(sentence: str, parsed: Parsed) -> tuple[str, Span | None]:
    """What it does, and to what: the first thing after a cue, or else the one just before it."""
    plain = sentence.replace("’", "'")
    cues = [(name, *cue.span()) for name, each in _ACTS.items() for cue in each.finditer(plain)]
    if sentence.endswith("?") and not (cues := [c for c in cues if c[0] in ("Proposal", "Request")]):
        return "Question", None
    cues += [("Request", order.end, order.end) for order in parsed.orders]
    for name, start, end in cues:
        after = [t for t in parsed.things if re.fullmatch("[^,;(]{1,30}", sentence[end : t.start])]
        if things := after + [t for t in parsed.things if 0 < start - t.end < 3]:
            return name, things[0]
    return cues[0][0] if cues else "", None


def figures_of(sentence: str) -> list[str]:
    """Amounts first, then codes, versions, dates and times."""
    sentence = _MERE_NUMBER.sub("", sentence)
    whole = _WHOLE.findall(sentence)
    rest = [found[0] for found in figures(sentence) if not any(found[0] in each for each in whole)]
    found = [each for each in whole + rest if not _NO_FIGURE.fullmatch(each)]
    found.sort(key=lambda each: f"from {each} to " in sentence)  # the old value
    return sorted(found, key=lambda each: (kind(terms(each)[0]) != "amount", each.isdigit()))


def _as_fact(sentence: str, label: str, value: str, words: list[str], source: str) -> Fact:
    """A phrase may shrink to its number or its last word. A "not" before it in its clause has to stay."""
    is_counted = any(thing.is_counted for thing in parse(value).things)
    spellings = (value, *re.findall(r"^(\d[\d,.]{2,}) \D+$" if is_counted else r"^\D+ (\D+)$", value))
    blanked = re.sub(rf"(?<![\w-]){re.escape(value)}(?!\w)", "___", sentence)
    clause = re.split(r"[,;:(]| but | so ", blanked.partition("___")[0])[-1]
    said = [word for word in terms(clause)[-9:] if _NEGATION.fullmatch(word)]
    negation = ["not|no|never|without" + f"|{word}" * word.endswith("nt") for word in said[:1]]
    rarest = sorted(dict.fromkeys(w for w in words if w not in value.lower()), key=rarity, reverse=True)
    about = [word for word in rarest[:4] if rarity(word) > UNCOMMON] or rarest[:2]
    question = f"{label}: “{shorten(blanked, 240)}”"
    return Fact(question, spellings, ("|".join(about),), (source,), tuple(negation), automatic=True)
