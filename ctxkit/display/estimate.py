"""What a lab would spend on a live model, judged from the same runs on the offline model."""

import math
from collections.abc import Iterable

from ctxkit.experiments.accuracy import written
from ctxkit.models.live import OpenAIModel
from ctxkit.runs import Run


def estimate(dry_runs: Iterable[Run], model: OpenAIModel) -> str:
    calls = [call for one in dry_runs for call in written(one)]
    tokens = sum(call.tokens_in + call.tokens_out for call in calls)
    dollars = sum(model.price.dollars(c.tokens_in, c.tokens_out) for c in calls) if model.price else 0.0
    cost = (
        "at an unknown price" if not model.price else f"${dollars:,.2f}" if dollars >= 0.01 else "under $0.01"
    )
    text = (
        f"Estimate for {model.name}: {len(calls):,} call{'s' * (len(calls) != 1)}, {tokens:,} tokens, {cost}"
    )
    text += ", plus its reasoning." if model.reasoning_tokens else "."

    cap, spent = model.cap, model.spent
    tokens_left, dollars_left = cap.tokens - spent.tokens, cap.dollars - spent.dollars
    left = [f"${dollars_left:,.2f}"] if model.price and dollars_left < math.inf else []
    left += [f"{tokens_left:,.0f} tokens"] if tokens_left < math.inf else []
    if left:
        too_little = ", which may stop this run" if tokens > tokens_left or dollars > dollars_left else ""
        text += f" Left under the cap: {' and '.join(left)}{too_little}."
    return f"{text} Cached replies are free."
