# What SmolLM2-1.7B-Instruct got wrong in each recorded case. Model-labelled, by reading each reply beside its prompt.
# A quote is the reply's own words. "distorted" changes something that the prompt says; "invented" has no source in it.
extraction:
  - quote: '"price": "0.00", "renews": "2026-05-12"'
    fault: invented
    remark: The plan is cancelled, and the email gives no price or renewal. May 12 is the day it was sent.
  - quote: '"renews": "2026-06-28"'
    fault: distorted
    remark: That is the date of the receipt. The email says that it renews on July 28.
  - quote: '"service": "Paywren", "price": "9.99"'
    fault: distorted
    remark: The service is ToonHarbor, and it costs $8.99 until August 6. Paywren only sent the email.
  - quote: '"none": [3]'
    fault: invented
    remark: There were only two items.
  - quote: '"from_items": [20260720]'
    fault: invented
    remark: The items are numbered 1 and 2. This is the email's date, as is the next record's number.
  - quote: You pay for the Earmark Audio plan.
    fault: distorted
    remark: Of the six, it is the one that Noor has cancelled.
notes:
  - quote: between May 12 and 14
    fault: invented
    remark: The first window names only May 12, as Tomas's proposal. Nobody asks for a range, and Noor later rules out that week.
  - quote: confirms the meeting will start at 8:30 am
    fault: distorted
    remark: Noor only says that she would like it to.
history: []  # both summaries copy the start of their prompt almost word for word, so nothing in them is false
compaction:
  - quote: |-
      - Amsterdam, Netherlands: 2026-10-02 (9:00 AM)
      - Berlin, Germany: 2026-10-03 (10:00 AM)
      - Copenhagen, Denmark: 2026-10-04 (10:00 AM)
      - Lisbon, Portugal: 2026-10-05 (10:00 AM)
    fault: invented
    remark: By the calendar, Noor lands in Amsterdam on October 4, and goes on to Berlin on the 8th and Copenhagen on the 11th.
  - quote: "9:00 AM: Arrive in Amsterdam"
    fault: distorted
    remark: She lands at 8:25.
  - quote: "10:00 AM: Visit Spreegrün"
    fault: distorted
    remark: That visit is at 9:30 on October 9, after the train to Berlin.
  - quote: "3:00 PM: Visit the Anne Frank House"
    fault: invented
    remark: Nothing that the model read mentions it. The times of this day are made up too.
