import json
from datetime import datetime

import jsonschema
import pytest
from hypothesis import given, settings, strategies as st

import ctxkit as ck
from ctxkit.calls import ModelError, Reply

TRIP = {"flight": "The flight number", "hotel": "The name of the hotel", "change_fee": "The fee for a change"}
PRICE = {"price": "The amount paid"}


class Scripted(ck.Model):
    def __init__(self, reply):
        super().__init__()
        self.reply = reply

    def complete(self, request):
        self.request = request
        return Reply(self.reply)


def mail(body, subject="Hello", sender="Acme Billing <pay@acme.example>"):
    return ck.Email(body, body, sender, subject, datetime(2026, 3, 4), body)


def test_a_threads_messages_each_fill_part_of_one_record():
    thread, model = ck.scenario("booking").data, ck.OfflineModel()
    booked = {"flight": "JN 482", "hotel": "Alder House Hotel"}
    assert model.extract(thread, TRIP) == [booked | {"change_fee": "$200"}]
    assert model.extract(thread[:8], TRIP) == [booked | {"change_fee": None}]


def test_any_schema_works_from_its_descriptions():
    schema = {
        "clinic": "The sender",
        "vet": "Who will see the animal",
        "day": "The date of the visit",
        "at": "The time of the visit",
        "deposit": "The amount due beforehand. Not the fine for lateness.",
        "animal": "One of: cat (kitten), dog (puppy) or rabbit",
        "written": "The date on which the email was sent",
        "ticket": "The booking reference",
    }
    body = "The fine for lateness is €5. Your puppy's visit is on 3 June at 4:15 pm. Then Ana Ruiz will see him. €40 is due."  # noqa: E501
    [record] = ck.OfflineModel().extract(mail(body), schema)
    assert list(record.values()) == [
        "Acme",
        "Ana Ruiz",
        "3 June",
        "4:15 pm",
        "€40",
        "dog",
        "2026-03-04",
        None,
    ]


@pytest.mark.parametrize("description", ["The current price.", "How much it costs.", "The amount charged."])
def test_a_price_is_what_was_paid_however_it_is_asked_for(description):
    receipt = mail("Thank you. You can win $500 this month. We charged your card $12.")
    assert ck.OfflineModel().extract(receipt, {"price": description}) == [{"price": "$12"}]


def test_separate_emails_with_one_subject_stay_separate():
    emails = [mail("You paid $5."), mail("Lovely weather."), mail("You paid $6.")]
    records, outcomes = ck.OfflineModel().examine(emails, PRICE)
    assert records == [{"price": "$5"}, {"price": "$6"}] and outcomes == ["record", "none", "record"]


def test_classification_follows_the_description():
    texts = ["Your flight and hotel are booked.", "Lunch?", "A toy hotel for the flight sale"]
    trip, lunch, toy = ck.OfflineModel().classify(texts, "Travel: a flight or hotel. Not a toy.")
    assert trip > 0.5 and trip > toy > lunch == 0


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text() | st.text("From:Subject Re\n$5.AB<@>"), max_size=3),
    st.text(min_size=1).filter(str.strip),
)
def test_any_text_and_description_give_a_reply_of_the_promised_form(texts, description):
    class Checked(ck.OfflineModel):
        def complete(self, request):
            reply = super().complete(request)
            jsonschema.validate(json.loads(reply.text), request.schema)
            return reply

    schema = {"a": description, "b": f"One of: {description}", "c": "The sender", **PRICE}
    assert len(Checked().examine(texts, schema).outcomes) == len(texts)
    assert len(Checked().classify(texts, description)) == len(texts)


def test_the_prompt_alone_says_what_to_do_and_chatter_is_passed_over():
    model = Scripted(
        'Sure!\n```json\n{"records": [{"price": "$5", "x": 1, "from_items": [2]}], "none": [3]}\n```'
    )
    assert model.examine(["a", "b", "c"], PRICE) == ([{"price": "$5"}], ["no verdict", "record", "none"])
    assert "- price: The amount paid" in model.calls[0].prompt and "Item 2:\n\nb" in model.calls[0].prompt


@pytest.mark.parametrize(
    "task, reply, cause",
    [
        ("extract", '{"records": [{"price": ', "not valid JSON"),
        ("extract", '{"price": "$5"}', "no list called 'records'"),
        ("extract", '{"records": ["$5"]}', "not a JSON object"),
        ("classify", '{"scores": [1]}', "1 scores for 2 items"),
        ("classify", '{"scores": [0, 7]}', "7 is not a number from 0 to 1"),
        ("classify", '{"scores": [0, NaN]}', "nan is not a number"),
    ],
)
def test_an_unusable_reply_names_its_cause(task, reply, cause):
    model = Scripted(reply)
    with pytest.raises(ModelError, match=cause):
        getattr(model, task)(["a", "b"], PRICE if task == "extract" else "bills")
    assert cause in model.calls[-1].note


@pytest.mark.parametrize("schema", [{}, ["price"], {"price": ""}, {"price": float}, {"from_items": "Which"}])
def test_a_bad_schema_is_refused(schema):
    with pytest.raises(ValueError, match=r"not a schema|is taken"):
        ck.OfflineModel().extract("text", schema)


def test_what_lies_past_the_window_is_never_read():
    model, texts = ck.OfflineModel().fork(200), ["You paid $5.", "You paid $6. " * 100, "You paid $7."]
    assert model.examine(texts, PRICE).outcomes == ["record", "never read", "never read"]
    assert model.classify(texts, "paid")[2] == 0 and model.calls[-1].loss == "filtered out"
