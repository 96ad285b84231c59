import mailbox
import re

import pytest

import ctxkit as ck
from ctxkit.paths import DATA


def test_the_inbox_is_an_ordinary_mbox_of_500_emails(inbox):
    assert (
        len(mailbox.mbox(DATA / "inbox.mbox", create=False)) == len({email.id for email in inbox.data}) == 500
    )
    assert [email.date for email in inbox.data] == sorted(email.date for email in inbox.data)
    assert len(inbox.facts) >= 100


def test_every_address_is_on_a_reserved_domain():
    text = (DATA / "inbox.mbox").read_text("utf-8") + (DATA / "chat.json").read_text("utf-8")
    hosts = set(re.findall(r"(?:\w@|://)([\w.-]+\w)", text))
    assert hosts and all(host.endswith(".example") for host in hosts)


@pytest.mark.parametrize("name, size", [("booking", 20), ("fare", 50), ("meeting", 24), ("project", 30)])
def test_story_threads_are_whole_and_in_order(name, size):
    assert [email.id for email in ck.scenario(name).data] == [f"{name}-{n}" for n in range(1, size + 1)]


@pytest.mark.parametrize("name", ["meeting", "booking"])
def test_these_fit_their_windows(name):
    assert ck.run(ck.everything, name).survival == 1


@pytest.mark.parametrize("name", ["inbox", "chat"])
def test_these_are_far_over_theirs_and_lose_nothing_without_one(name):
    unlimited = ck.run(ck.everything, name, limit=10**6)
    assert unlimited.calls[-1].tokens_in > 5 * unlimited.scenario.limit
    assert unlimited.survival == 1


def test_a_facts_file_is_read_as_typed(tmp_path):
    path = tmp_path / "facts.yaml"
    path.write_text(
        "- question: When?\n  value: 9:40\n  about: [flight]\n  qualifiers: no\n", encoding="utf-8-sig"
    )
    assert ck.load_facts(path) == [ck.Fact("When?", "9:40", "flight", qualifiers="no")]


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "lists no facts"),
        ("- about: fee", "needs a value"),
        ("- question: Q\n  valu: 3", "'valu'"),
        ("- question: Q", "needs either"),
        ("- [", "line"),
    ],
)
def test_a_broken_facts_file_says_why(tmp_path, text, message):
    path = tmp_path / "facts.yaml"
    path.write_text(text)
    with pytest.raises(ValueError, match=message):
        ck.load_facts(path)
