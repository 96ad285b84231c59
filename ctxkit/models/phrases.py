"""Noun phrases, found with no tagger: they are the runs of words between grammar words and common verbs."""

import re
from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("""the a an my your our his her their its each every another some any no""")
PREPOSITIONS = _words(
    """about above across after against around at before behind below between by during for from in into
    near of off on onto out over per since than through to toward under until up via with within without"""
)
_GRAMMAR = _words(
    """i me we us you he him she it they them this that these those there here who whom which what when
    where why how and or but so if as because while although though unless whether then also too not nor
    yes ok okay oh hi hey hello wow well sure please thanks thank sorry just only even still already
    again now ever never always often very really quite rather much many more most less least all both
    either other others such own same one ones two three four five six seven eight nine ten few lot bit
    thing things something anything nothing everything someone anyone nobody everyone somebody anybody
    today tomorrow yesterday tonight ago next last back down away instead maybe anyway am is are was
    were be been being has have had having do does did done will would can could shall should may might
    must cannot let great good new morning afternoon evening night day days week weeks month months year
    years etc"""
)
_VERBS = _words(
    """accept add agree allow apply arrive ask become begin book bring buy call cancel change charge check
    choose close come confirm cost cover depart drop end expect expire feel find finish fly follow get
    give go happen hate hear help hold hope include keep know land leave like live look love make matter
    mean meet mention move need note offer open pay pick plan prefer propose provide put reach read
    receive remain remember renew reply return run say see seem sell send set show sound start stay stop
    suggest take talk tell think try turn use wait want work write became began brought bought came
    chose felt found flew gave went gone got heard held kept knew left made meant met paid ran said saw
    seen sold sent took taken told thought wrote"""
)
_BEFORE_VERB = re.compile(  # or before an adjective
    r"i|we|he|she|they|who|which|that|to|not|just|so|very|will|would|can|could|should|is|are|was|be|\w+'\w+"
)
_WORD = re.compile(r"[^\W\d_][\w'’-]*|\S[\w.:,/-]*\w|\S")


class Phrase(NamedTuple):
    text: str
    start: int
    end: int
    after: str  # the preposition that governs it, if one does


def noun_phrases(clause: str) -> list[Phrase]:
    """In "the hotel budget moves to $240", there is one: "hotel budget"."""
    found: list[Phrase] = []
    matches = list(_WORD.finditer(clause))
    words = ["", *(match[0].replace("’", "'") for match in matches), ""]
    preposition, inside = "", False
    for match, before, word, after in zip(matches, words, words[1:], words[2:], strict=False):
        if _is_noun(before.lower(), word, after.lower(), inside):
            start = found.pop().start if inside else match.start()
            found.append(Phrase(clause[start : match.end()], start, match.end(), preposition))
            inside = True
        else:
            word = word.lower()
            preposition = word if word in PREPOSITIONS else preposition if word in DETERMINERS else ""
            inside = False
    return found


def _is_noun(before: str, word: str, after: str, inside: bool) -> bool:
    """Its neighbours settle a word that could be either: "my plan" has a noun, and "I plan" has none."""
    base = word.lower().split("'")[0]
    if len(base) < 2 or not base.replace("-", "").isalpha() or word.endswith("n't"):
        return False
    if before.isalpha() and word.istitle():
        return True
    if base in _GRAMMAR or base in DETERMINERS or base in PREPOSITIONS:
        return False
    if before in DETERMINERS or (inside and (before.endswith("'s") or after in ("is", "was", "of"))):
        return True
    if not word.isupper() and _BEFORE_VERB.fullmatch(before):
        return False
    forms = {base, base.removesuffix("s"), base.removesuffix("es")}
    forms |= {base[:-3], base[:-3] + "e", base[:-4]} if base.endswith("ing") else set()
    return not (forms & _VERBS or re.search(r"\w{2}[^e]ed$|\w{4}ly$", base))
