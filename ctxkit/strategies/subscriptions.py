"""Mailmind's subscriptions: what a model is asked about them, and the report that code makes of that."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import chain

import ctxkit as ck
from ctxkit.calls import Schema
from ctxkit.strategies.records import Record, as_lines, merge

CATEGORY = (
    "Mail about my own subscription, membership or plan: a monthly or annual payment, receipt, invoice, "
    "billing, charge, renewal, trial, price change or cancellation. Not an advert for new customers, a "
    "refund, donation, delivery or shipped order."
)


SCHEMA: Schema = {
    "service": "The name of the service.",
    "price": "The price that is paid now.",
    "renews": "The date of the next renewal or payment.",
    "status": "One of: paid, cancelled, trial.",
}
NOTES: Schema = {
    "notes": "Anything unusual, such as a promotional price, the price after it, or a price rise."
}
BILLING: Schema = {
    **SCHEMA,
    "period": "One of: monthly, yearly.",
    "lookalike": "Null for my own subscription. Otherwise one of: purchase, advert.",
    **NOTES,
}

UNDATED = date.min  # so that any dated email overrules one with no date
DEAR = 15  # dollars a month, over which a cheaper plan is worth a look
YEARLY = re.compile(r"(?i)year|annual")
OFFER = re.compile(r"(?i)promo|introduct|offer|discount")


def entry(record: Record) -> Record:
    """A record with its status turned into dates, so that merging keeps the latest of each."""
    if missing := [field for field in (*BILLING, "sent") if field not in record]:
        raise ValueError(
            f"This report needs dated emails and the BILLING fields, but a record has no {missing[0]!r}. "
            "With a schema of your own, pass a report of your own, such as report=as_lines."
        )
    status, sent = str(record["status"]).lower(), record["sent"] or UNDATED
    if record["lookalike"] and not status.startswith("cancel"):
        return {"service": record["service"], "charged": None}
    charged = record["price"] and not status.startswith(("cancel", "trial"))
    return {
        **{field: record[field] for field in ("service", "price", "notes")},
        "period": record["period"] and ("year" if YEARLY.search(str(record["period"])) else "month"),
        "renews": record["renews"] or ("" if charged else None),  # a charge outdates the date before it
        "recurs": True if record["renews"] and record["period"] else None,
        "charged": sent if charged else None,
        "cancelled": sent if status.startswith("cancel") else None,
        "offer": record["price"] if OFFER.search(str(record["notes"])) else None,
    }


def ledger(records: Sequence[Record], fan_in: int = 20) -> list[Record]:
    """An account for each service that charged by the month or year, or was cancelled: a tree reduce."""
    in_order = sorted(records, key=lambda record: record.get("sent") or UNDATED)
    lists = [[entry(record)] for record in in_order]
    accounts = ck.tree_reduce(lists or [[]], lambda group: merge(chain(*group)), fan_in)
    return [a for a in accounts if a["service"] and (a.get("cancelled") or (a["charged"] and a["recurs"]))]


def still_paying(account: Record, today: date, grace: int = 35) -> bool:
    """A recent charge, and no cancellation since.

    grace: days by which a receipt may be late or missed
    """
    charged, cancelled = account["charged"], account["cancelled"]
    if not charged or (cancelled and cancelled >= charged):
        return False
    days = 366 if account["period"] == "year" else 31
    return bool((today - charged).days <= days + grace)


def on_offer(account: Record) -> bool:
    """An offer lasts for as long as its price is the one that is paid."""
    return bool(account["offer"]) and amount(account["offer"]) == amount(account["price"])


def advice(account: Record) -> str:
    """Mailmind's rule of thumb: leave before an offer runs out, and look for less where it is dear."""
    if on_offer(account):
        return "cancel"
    monthly = amount(account["price"]) / (12 if account["period"] == "year" else 1)
    return "downgrade" if monthly > DEAR else "keep"


def amount(price: object) -> float:
    found = re.search(r"\d+(\.\d+)?", str(price).replace(",", ""))
    return float(found[0]) if found else 0.0


def triage(records: Sequence[Record], today: date) -> list[str]:
    """A line for each service: whether it is still paid, and what to do."""
    lines = []
    for account in ledger(records):
        line = {"service": account["service"], "status": "stopped", "price": account["price"]}
        cancelled = account["cancelled"] and account["cancelled"] >= (account["charged"] or UNDATED)
        if account["charged"] == UNDATED and not cancelled:
            line |= {"status": "unknown", "why": "its mail has no date"}
        elif still_paying(account, today):
            line |= {"status": "still paying", "per": account["period"], "advice": advice(account)}
            ended = account["offer"] and not on_offer(account) and OFFER.search(str(account["notes"]))
            line |= {"renews": account["renews"] or None, "notes": None if ended else account["notes"]}
        else:
            line["last charged"] = None if account["charged"] == UNDATED else account["charged"]
            line["why"] = "cancelled" if cancelled else "no recent charge"
        lines.append(line)
    return as_lines(sorted(lines, key=lambda line: (line["status"], line.get("advice", ""))))
