"""What Mailmind tells a model about subscriptions. No model knows more of them than these words say."""

from ctxkit.models.requests import Schema

CATEGORY = (
    "Mail about my own subscription, membership or plan: a monthly or annual payment, receipt, invoice, "
    "billing, charge, renewal, trial, price change or cancellation. Not an advert for new customers, a "
    "refund, donation, delivery or shipped order."
)

SCHEMA: Schema = {
    "service": "The name of the service: the sender, or the seller that it writes for.",
    "price": "The amount paid, charged, billed or renewed at: the total, a month or a year. Not a subtotal, "
    "balance, credit, gift card, regular price or standard price.",
    "renews": "The date of the next renewal, payment, charge or billing.",
    "status": "One of: cancelled (canceled, cancellation, not be charged, not be billed, has "
    "ended), paid (paid, payment, receipt, invoice, charged, billed, renewed), trial (trial).",
}

NOTES: Schema = {
    "notes": "Anything unusual. A promotional or introductory offer, discount or trial, what it becomes "
    "afterwards, or a rise, increase or raising."
}

BILLING: Schema = {
    **SCHEMA,
    "period": "One of: monthly (a month, per month, each month, every month, another month, one month), "
    "yearly (annual, annually, a year, per year, each year, every year, another year, one year).",
    "lookalike": "Null for my own subscription, or else one of: purchase (one time, shipping, donation, "
    "appointment), advert (invitation, join, subscribe, new customers).",
    **NOTES,
}
