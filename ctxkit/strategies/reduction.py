"""Progressive reduction: shortening an English system prompt one kind of waste at a time.

The rules see words and not meaning, so check the instructions after each step.
"""

import re
from collections.abc import Callable, Sequence

import ctxkit as ck
from ctxkit.messages import Message, is_instruction
from ctxkit.text import sentences
from ctxkit.tokens import count_text

FILLER = (
    "please|kindly|very|really|extremely|truly|highly|absolutely|basically|actually|simply|of course|"
    "at all times|whatsoever|needless to say|as a general rule|in addition|additionally|furthermore|moreover"
)
PLAINER = {
    r"under no circumstances (?:should|may|must) you(?: ever)?": "never",
    r"it is (?:important|essential|crucial|vital) (?:that you|to)": "",
    r"(?:(?:make|be) sure|ensure) (?:that you|you|to)": "",
    r"(?:keep|bear) in mind that|I would like you to": "",
    r"you (?:should|must) not": "do not",
    r"(?:^|(?<=, ))you (?:should|must|need to|are expected to|are required to)": "",
    r"in the event that|in situations where": "if",
    r"in order to": "to",
    r"prior to": "before",
    r"each and every": "every",
    r"(?:is|are) able to": "can",
    r"due to the fact that": "because",
}

_LITERAL = re.compile(r'(```.*?```|`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”)', re.DOTALL)
_LINE = re.compile(r"(?m)^([ \t]*(?:[-*•] |\d+[.)] )?)(\S.*)$")


def drop_filler(sentence: str) -> str:
    """Courtesy and emphasis."""
    filler = rf"(?i:(?<!not )(?<![\w-])(?:{FILLER})(?![\w-]),?)"
    sentence = re.sub(rf"\b([Aa])n? {filler} (?=[aeiou])", r"\1n ", sentence)  # "a very old" is "an old"
    sentence = re.sub(rf"\b([Aa])n {filler} ", r"\1 ", sentence)
    return re.sub(filler, "", sentence)


def use_commands(sentence: str) -> str:
    """A command in place of a roundabout request."""
    for wordy, plain in PLAINER.items():
        sentence = re.sub(rf"(?i)\b(?:{wordy})\b", plain, sentence).strip()
    return sentence


def drop_reasons(sentence: str) -> str:
    """A closing clause that says why."""
    return re.sub(r"(?i), (?:because|since|so that)\b.*?([.!?]?)$", r"\1", sentence)


def drop_repeats(prompt: str) -> str:
    """Sentences that the earlier steps have left the same as one before."""
    said = set()

    def unless_said(sentence: str) -> str:
        if sentence.lower() in said and sentence.endswith((".", "!")):  # a heading or a rule line may recur
            return ""
        said.add(sentence.lower())
        return sentence

    return edit_sentences(prompt, unless_said)


def reduce_prompt(prompt: str) -> dict[str, str]:
    """The prompt as it was, and after each step."""
    versions = {"original": prompt}
    versions["no filler"] = prompt = ck.edit_sentences(prompt, ck.drop_filler)
    versions["commands"] = prompt = ck.edit_sentences(prompt, ck.use_commands)
    versions["no reasons"] = prompt = ck.edit_sentences(prompt, ck.drop_reasons)
    versions["no repeats"] = ck.drop_repeats(prompt)
    return versions


def lean_prompt(messages: Sequence[Message], tokens: int, model: ck.Model) -> list[Message]:
    """Reduce the system prompt just until it fits in `tokens`, or as far as the reductions go."""
    prompt = messages[0].get("content") if is_instruction(messages[0]) else None
    if not isinstance(prompt, str) or count_text(prompt) <= tokens:
        return list(messages)
    *versions, leanest = reduce_prompt(prompt).values()
    if (lean := next((each for each in versions if count_text(each) <= tokens), leanest)) != prompt:
        model.record("reduce prompt", prompt, lean, ck.Fate.SUMMARIZED)
    return [messages[0] | {"content": lean}, *messages[1:]]


def edit_sentences(prompt: str, change: Callable[[str], str]) -> str:
    """Change each sentence. Lines and bullets stay, and so does whatever is quoted or code."""
    if not isinstance(prompt, str):
        raise TypeError(f"Expected the text of a prompt, but got {prompt!r:.60}.")
    pieces = _LITERAL.split(prompt)
    names = {f"LITERAL{n}X": literal for n, literal in enumerate(pieces[1::2])}
    pieces[1::2] = names

    def tidy(sentence: str) -> str:
        if (changed := change(sentence)) == sentence:
            return sentence
        changed = re.sub(r",? ([.!?]$)| (,)", r"\1\2", " ".join(changed.split())).lstrip(",.!? ")
        return changed[:1].upper() + changed[1:] if sentence[0].isupper() else changed

    def line(match: re.Match[str]) -> str:
        kept = " ".join(filter(None, map(tidy, sentences(match[2]))))
        return match[1] + kept if kept else ""

    edited = re.sub(r"\n{3,}", "\n\n", _LINE.sub(line, "".join(pieces))).rstrip()
    return re.sub(r"LITERAL\d+X", lambda name: names.get(name[0], name[0]), edited)
