from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.judge import finder
from ctxkit.samples.catalog import SCENARIOS
from ctxkit.text import sentence_starts, sentences
from ctxkit.values import terms

FEE = ck.Fact("Change fee?", "$200", about=["change fee", "Denver"])
PRICE = ck.Fact("Price?", "$15.99", about="FlixNest")
RENEWAL = ck.Fact("Renewal?", "Aug 3", about="FlixNest")
CODE = ck.Fact("What is the lockbox code?", "9036", about="lockbox")
PARTY = ck.Fact("When is the party?", "August 22", about="party")
SKILLET = ck.Fact("What was the total for the cast-iron skillet?", "$91.20", about="total|paid")
EARLY = ck.Fact("How early?", "9 am", about="flight|flights", qualifiers="no|never")


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_fact_is_found_in_its_own_source(name):
    scenario = ck.scenario(name)
    assert len({fact.question for fact in scenario.facts}) == len(scenario.facts)
    for part in (part for fact in scenario.facts for part in fact.parts or [fact]):
        texts = [scenario.source_text(source) for source in part.sources]
        assert any(ck.holds(text, part) for text in texts), part
        if part.old:
            older = replace(part, value=part.old, old=(), qualifiers=())
            assert any(ck.holds(text, older) for text in texts), part


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("nothing", ["", []])
def test_an_empty_context_keeps_nothing(name, nothing):
    assert ck.run(lambda data, question, model: nothing, name).survival == 0


def test_a_bag_of_all_the_values_keeps_nothing(inbox):
    bag = "\n".join(
        fact.answer for fact in inbox.facts if any(map(str.isdigit, fact.answer)) and len(fact.answer) < 9
    )
    assert ck.run(lambda data, question, model: bag, inbox).survival == 0


@pytest.mark.parametrize(
    "text, fact",
    [
        ("The Denver change fee is $200.", FEE),
        ("denver CHANGE FEE: 200 USD", FEE),
        ("It is US$200.00, that Denver change fee.", FEE),
        ("Denver has a change fee. It is 200 dollars.", FEE),
        ("From: Al <al@a.example>\nDate: 2026-01-01\nSubject: Denver\n\nHi.\n\nThe change fee is $200.", FEE),
        ("[Al: Denver] Hi. The change fee is $200.", FEE),
        ("SongCrate costs $11.99 and FlixNest costs $15.99.", PRICE),
        ("$11.99 for SongCrate, $15.99 for FlixNest", PRICE),
        ("FlixNest: $9.99 per month until July, then $15.99.", PRICE),
        ("FlixNest rises from $15.99 to $17.99 in May.", PRICE),
        ("## FlixNest\n\n1. Plan\n   - Price: $15.99", PRICE),
        ("| Service | Price |\n|---|---|\n| SongCrate | $11.99 |\n| FlixNest | $15.99 |", PRICE),
        ('{"FlixNest": {"monthly_price": 15.99}}', PRICE),
        ("Kettle & Twine cast-iron skillet: $91.20.", SKILLET),
        ("The lockbox code was changed from 4471 to 9036.", CODE),
        ("Lockbox: 9036 (was 4471)", CODE),
        ("The lockbox code is 9036, not 4471.", CODE),
        ("Party: August 15 → August 22", PARTY),
        ("The party runs August 21–22.", PARTY),
        ("Don't forget the party on August 22.", PARTY),
        ("FlixNest is $15.99; SongCrate rose to $11.99.", PRICE),
        ("FlixNest $9.99, $15.99 from July 6", PRICE),
        ("Bo: pickup; Ann: dinner.", ck.Fact("Who does pickup?", "Bo", about="pickup")),
        ("Cancelled (since May):\n- FlixNest, Jun 3", ck.Fact("Status?", "cancelled", about="FlixNest")),
        ("会议地点改到上海。", ck.Fact("?", "上海")),
        ("FlixNest goes from $13.99 to $15.99.", PRICE),
        ('{\n "service": "FlixNest",\n "price": 15.99\n}', PRICE),
        ("**FlixNest**\n- Renews soon\n- Price: $15.99", PRICE),
        ("We are writing to tell you that your long-standing FlixNest plan now\ncosts $15.99.", PRICE),
        *[
            (f"FlixNest renews {day}.", RENEWAL)
            for day in ["August 3rd", "3 Aug", "Aug. 3, 2026", "2026-08-03", "8/3/2026"]
        ],
        *[(f"No flights before {time} please", EARLY) for time in ["9am", "9:00 AM", "09:00", "9 a.m."]],
    ],
)
def test_a_value_beside_its_subject_counts(text, fact):
    assert ck.holds(text, fact)
    assert finder((fact,))(text) == {0}


@pytest.mark.parametrize(
    "text, fact",
    [
        ("The Boston change fee is $200.", FEE),
        ("Denver is lovely. The Boston change fee is $200.", FEE),
        ("The Denver change fee is $150, the hotel is $200.", FEE),
        ("$200 $150 $35 $15.99", FEE),
        *[
            (f"The Denver change fee is {wrong}.", FEE)
            for wrong in ["$2000", "$200.50", "$1,200", "€200", "$200k"]
        ],
        ("[Al: Denver] Hi.\n[Al: Boston] The change fee is $200.", FEE),
        ("Denver change fee " + "word " * 50 + "$200", FEE),
        ("FlixNest costs $11.99. SongCrate costs $15.99.", PRICE),
        ("SongCrate costs $15.99 and FlixNest costs $11.99.", PRICE),
        ("SongCrate, $15.99, FlixNest, $11.99", PRICE),
        ("SongCrate $15.99 FlixNest $11.99", PRICE),
        ('[{"name": "SongCrate", "price": "$15.99"}, {"name": "FlixNest"}]', PRICE),
        ("[FlixNest] $1 $7.50 $15.99 $40 $99", PRICE),
        ("FlixNest: $7.50, $15.99", PRICE),
        ("FlixNest went from $15.99 to $17.99.", PRICE),
        ("| Service | Price |\n|---|---|\n| SongCrate | $15.99 |\n| FlixNest | $11.99 |", PRICE),
        ("## FlixNest\n- Price: $11.99\n## SongCrate\n- Price: $15.99", PRICE),
        ("The party is on August 15, and the dentist on August 22.", PARTY),
        ("The party is not on August 22.", PARTY),
        ("The party was moved from August 22 to August 29.", PARTY),
        ("Party: August 22 → August 29", PARTY),
        ("Party: August 29 (previously August 22)", PARTY),
        ("The party is on August 29 instead of August 22.", PARTY),
        ("The party was on August 22, but is now on August 29.", PARTY),
        ("The party, first set for August 22, has been moved to August 29.", PARTY),
        ("The lockbox code was changed from 9036 to 4471.", CODE),
        ("The lockbox code is 4471, not 9036.", CODE),
        ("The old lockbox code 9036 is gone.", CODE),
        ("Lockbox code 9036 no longer works.", CODE),
        ("Lockbox code 9036 was replaced by 4471.", CODE),
        ("The lockbox code is 4471 and the door code is 9036.", CODE),
        ("Lockbox and other numbers: 4471, 9036, 1200.", CODE),
        ("Values seen (lockbox): $5, May 3, 9036, 10:30, AB12X.", CODE),
        ("FlixNest would be $15.99 if she paid yearly.", PRICE),
        ("They offered FlixNest at $15.99, but she declined it.", PRICE),
        ("FlixNest cost $15.99 until May, when it went up to $17.99.", PRICE),
        ("The dentist is on August 22; the party has no date yet.", PARTY),
        ("FlixNestPro costs $15.99.", PRICE),
        ("FlixNest renews Aug 30.", RENEWAL),
        ("From: FlixNest <a@a.example>\nDate: 2026-08-03\nSubject: Hello\n\nHi.", RENEWAL),
        ("flight before 9 am", EARLY),
        ("No problem. Book a flight before 9 am.", EARLY),
        ("No flights before 9 pm.", EARLY),
    ],
)
def test_a_value_beside_the_wrong_subject_does_not_count(text, fact):
    assert not ck.holds(text, fact)
    assert not finder((fact,))(text)


@given(
    st.lists(
        st.sampled_from(["- ", "\n", "FlixNest", " ", "$15.99", ". ", "It ", "[x] ", "{", "}", ",", "From: "])
    )
)
def test_the_fast_finder_agrees_with_the_plain_rule(pieces):
    text = "".join(pieces)
    assert bool(finder((PRICE,))(text)) == ck.holds(text, PRICE)


def test_a_link_needs_all_its_parts():
    link = ck.Fact("Both?", parts=[PRICE, RENEWAL])
    assert ck.holds("FlixNest is $15.99.\n\nFlixNest renews Aug 3.", link)
    assert not ck.holds("FlixNest is $15.99.", link)


@given(st.dates(date(2000, 1, 1), date(2099, 12, 31)))
def test_every_spelling_of_a_date_gives_the_same_terms(day):
    spellings = [
        f"{day:%B} {day.day}, {day.year}",
        f"{day.day} {day:%b %Y}",
        day.isoformat(),
        f"{day:%m/%d/%Y}",
    ]
    assert len({terms(spelling) for spelling in spellings}) == 1


@given(st.integers(1, 10**9))
def test_every_spelling_of_an_amount_gives_one_term(cents):
    amount = cents / 100
    [only] = {
        terms(spelling) for spelling in [f"${amount:,.2f}", f"USD {amount:.2f}", f"{amount:,.2f} dollars"]
    }
    assert len(only) == 1
    assert only != terms(f"${amount + 0.01:,.2f}")


@given(st.text('aB .!?\n"}。5'))
def test_sentences_cover_the_text(text):
    starts = sentence_starts(text)
    assert starts == sorted(set(starts)) and starts[0] == 0 and starts[-1] == len(text)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_abbreviations_and_prices_do_not_end_a_sentence():
    text = "Dr. Vogt paid $15.99 on Aug. 3 at 9 a.m. for no. 4. No. Really? 好。Yes"
    assert sentences(text) == [
        "Dr. Vogt paid $15.99 on Aug. 3 at 9 a.m. for no. 4.",
        "No.",
        "Really?",
        "好。",
        "Yes",
    ]


def test_a_short_title_is_said_of_each_item_under_it():
    text = "**Paid**\n- Acme: $5.\n\n**Cancelled**\n- Zed: $9; access until May."
    assert ck.holds(text, ck.Fact("?", "cancelled", "Zed")) and not ck.holds(
        text, ck.Fact("?", "cancelled", "Acme")
    )
