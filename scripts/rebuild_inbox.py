"""Generate the sample inbox's bulk mail and its facts afresh. The story threads in the file stay as they are.

Usage: python scripts/rebuild_inbox.py
"""

import dataclasses
import mailbox
import time
from email import policy
from email.message import EmailMessage
from email.utils import parsedate_to_datetime

import yaml

from ctxkit.paths import DATA
from ctxkit.samples.mailbag import generate_mail

SIZE, SEED, SUBSCRIPTION_EMAILS = 500, 7, 200


def as_message(email):
    message = EmailMessage(policy.default.clone(max_line_length=998))
    message["From"] = email.sender
    message["To"] = "Noor Haddad <noor@larkfield.example>"
    message["Date"] = email.date
    message["Subject"] = email.subject
    message["Message-ID"] = f"<{email.id}@mail.example>"
    if email.thread != email.id:
        message["In-Reply-To"] = message["References"] = f"<{email.thread}@mail.example>"
    message.set_content(email.body, cte="8bit")
    return message.as_bytes()


def main():
    path = DATA / "inbox.mbox"
    box = mailbox.mbox(path)
    stories = [box.get_bytes(key) for key, old in box.items() if not old["Message-ID"].startswith("<mail-")]
    box.close()
    bulk = generate_mail(SIZE - len(stories), SEED, subscription_emails=SUBSCRIPTION_EMAILS)

    messages = [*stories, *map(as_message, bulk.emails)]
    dated = [(parsedate_to_datetime(mailbox.mboxMessage(raw)["Date"]), raw) for raw in messages]
    with path.open("wb") as file:
        for date, raw in sorted(dated):
            file.write(f"From MAILER-DAEMON {time.asctime(date.utctimetuple())}\n".encode() + raw + b"\n")

    facts = [{key: value for key, value in dataclasses.asdict(fact).items() if value} for fact in bulk.facts]
    listed = yaml.safe_dump(facts, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    note = "# Model-labelled facts about the generated mail. scripts/rebuild_inbox.py overwrites this file.\n"
    (DATA / "facts" / "bulk.yaml").write_text(note + listed, encoding="utf-8")


if __name__ == "__main__":
    main()
