"""What a model is told to do. Every model gets the same instructions, and pays for the same tokens."""

SUMMARIZE = (
    "Summarize the text in at most {words} words. Keep decisions, constraints, names, amounts, dates and "
    "codes exactly, each beside what it belongs to. Add nothing."
)
REMEMBER = (
    "List the facts in the conversation that will matter later, one per line, as `key: value`. "
    "If a fact updates a known key, use that key. If there are none, reply `none`."
)
ANSWER = (
    "You are Mailmind, an email assistant. Answer briefly, from the text alone. If it does not say, say so."
)
