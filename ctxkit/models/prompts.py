"""What a model is told to do. Every model gets the same instructions, and pays for the same tokens."""

SUMMARIZE = (
    "Summarize the text in at most {words} words. Keep decisions, constraints, names, amounts, dates and "
    "codes exactly, each beside what it belongs to. Add nothing."
)
REMEMBER = (
    "List the facts in the conversation that will matter later, one per line, as `key: value`. "
    "If a fact updates a known key, use that key. If there are none, reply `none`."
)
EXTRACT = """\
Extract records from the numbered items. Messages about one thing may each fill part of one record. Copy \
values exactly, and use null for what is not stated. The fields:
{fields}
Reply in JSON: {{"records": [{{each field, "from_items": [numbers]}}], "none": [items with no record]}}"""
CLASSIFY = """\
Score each numbered item from 0 (surely not) to 1 (surely) for this category: {category}
Reply in JSON: {{"scores": [one number for each item, in order]}}"""
ANSWER = (
    "You are Mailmind, an email assistant. Answer briefly, from the text alone. If it does not say, say so."
)
