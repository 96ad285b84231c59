"""Which of a prompt's instructions are still in it."""

from collections.abc import Iterable

from ctxkit.scoring.judge import holds
from ctxkit.sources.facts import Fact


def missing(prompt: str, instructions: Iterable[Fact]) -> list[str]:
    """The instructions that a prompt no longer states. This checks words, not what a model then does."""
    return [instruction.question for instruction in instructions if not holds(prompt, instruction)]
