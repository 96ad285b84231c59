"""Ids, threads and quoted replies."""

import pytest
from hypothesis import given, settings, strategies as st
from mail_samples import bodies, load, mbox, message

import ctxkit as ck

ASKED = "Can you come on Friday morning?\nShall I book the large room?"
MARKED = "On Mon, Mar 2, 2026 at 9:00 AM Ann <ann@a.example> wrote:\n> " + ASKED.replace("\n", "\n> ")
HEADER = "From: Ann <ann@a.example>\nSent: Monday, March 2, 2026 9:00 AM\nTo: Bob\nSubject: Rent\n\n"


def groups(inbox):
    """The position of each email's thread."""
    ids = [email.id for email in inbox]
    assert len(set(ids)) == len(ids)
    return [ids.index(email.thread) for email in inbox]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 20), min_size=1, max_size=20), st.randoms(use_true_random=False))
def test_any_forest_of_replies_is_rebuilt_in_any_order(tmp_path_factory, parents, random):
    roots, mails = [], []
    for n, parent in enumerate(parents):
        roots.append(roots[parent] if parent < n else n)
        mails.append(
            message(day=n + 1, message_id=f"<{n}@x>", in_reply_to=f"<{parent}@x>" if parent < n else None)
        )
    random.shuffle(mails)
    assert groups(load(tmp_path_factory.mktemp("mail"), mbox(*mails))) == roots


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ([{"x_gm_thrid": 7}, {"x_gm_thrid": 8, "subject": "Re: Rent"}, {"x_gm_thrid": 7}], [0, 1, 0]),
        ([{"references": "<gone@x>"}, {}, {"references": "<gone@x> <too@x>"}], [0, 1, 0]),
        ([{}, {"subject": "AW: [flat] RE: rent"}, {}, {"subject": "Re: Keys"}], [0, 0, 2, 3]),
        ([{}, {"subject": "Re: Rent", "date": "1 Dec 2026 09:00 +0000"}], [0, 1]),
        ([{"message_id": "<a@x>"}, {"subject": "Re: Rent", "references": "<other@x>"}], [0, 1]),
        ([{"subject": ""}, {"subject": "Re:"}], [0, 1]),
        ([{"in_reply_to": "<b@x>"}, {"message_id": "<b@x>", "references": "<b@x>"}], [0, 0]),
        (
            [{"message_id": "<a@x>"}, {"message_id": "<a@x>", "subject": "Keys"}, {"in_reply_to": "<a@x>"}],
            [0, 1, 0],
        ),
    ],
)
def test_threads(tmp_path, headers, expected):
    mails = [message(day=n + 1, **given) for n, given in enumerate(headers)]
    assert groups(load(tmp_path, mbox(*mails))) == expected


def test_an_id_does_not_depend_on_what_else_is_loaded(tmp_path):
    box = mbox(message("A"), message("A"), message("B", 3))
    assert groups(whole := load(tmp_path, box)) == [0, 1, 2]
    assert load(tmp_path, box, limit=1)[0].id == whole[2].id


def stripped(folder, body, original, subject="Re: Rent"):
    mails = [message(ASKED)] * original + [message(body, 3, subject=subject)]
    return load(folder, mbox(*mails), strip_quotes=True)[-1].body


@pytest.mark.parametrize("original", [True, False])
@pytest.mark.parametrize(
    "body",
    [
        f"Yes.\n\n{MARKED}",
        f"{MARKED}\n\nYes.",
        "Yes.\n\n" + MARKED.replace("<", "<\n"),
        "Yes.\nAm 02.03.2026 um 09:00 schrieb Ann:\n> Can you come on\n> Friday morning?",
        f"Yes.\n\n-----Original Message-----\n{HEADER}{ASKED}",
        f"Yes.\n\n________________________________\n{HEADER}{ASKED}",
        f"Yes.\n\nVon: Ann\nGesendet: Montag, 2. März 2026 09:00\nAn: Bob\nBetreff: Rent\n\n{ASKED}",
    ],
)
def test_history_is_stripped(tmp_path, body, original):
    assert stripped(tmp_path, body, original) == "Yes."


@pytest.mark.parametrize("original", [True, False])
@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Re: Rent", "> Can you come on Friday morning?\nYes.\n> Shall I book the large room?\nNo."),
        ("Re: Rent", "FYI\n\n---------- Forwarded message ---------\n" + HEADER + "It is $900."),
        ("Re: Rent", "FYI\n\nBegin forwarded message:\n\n> From: Al\n>\n> It is $900."),
        ("FW: Rent", f"FYI\n\n{HEADER}It is $900."),
        ("Please pay this", f"Thanks\n\n{HEADER}It is $900."),
        ("Re: Rent", "The train:\nFrom: Leeds\nTo: York\nDate: 2 March 2026, 9:00\nPrice: $40"),
        ("Re: Rent", "Try this:\n>>> pay(900)\nIt works."),
        ("Re: Rent", "The lease says:\n> No pets."),
        ("Re: Rent", f"My answers are below.\n\n{HEADER}Pets? NO"),
    ],
)
def test_answers_and_forwarded_text_stay(tmp_path, subject, body, original):
    assert stripped(tmp_path, body, original, subject) == body


def test_an_answer_typed_into_the_quotation_stays_with_its_question(tmp_path):
    question = "Shall I book the large room?"
    assert stripped(tmp_path, f"Hi\n\n{HEADER}{ASKED}\nNo.", True) == f"Hi\n\n{question}\nNo."
    assert stripped(tmp_path, f"Hi\n\n{MARKED} No.", True).endswith(f"> {question} No.")


def test_the_tokens_saved_are_shown(tmp_path):
    box = mbox(message(ASKED), message(f"Yes.\n\n{MARKED}", 3, subject="Re: Rent"))
    whole, short = load(tmp_path, box), load(tmp_path, box, strip_quotes=True)
    saved = ck.count_tokens(whole[1].text) - ck.count_tokens(short[1].text)
    assert bodies(short) == [ASKED, "Yes."] and whole.tokens_saved is None
    assert saved > 30 and f"{saved} tokens saved" in repr(short)
