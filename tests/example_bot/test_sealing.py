import re

import pytest
from rasa_sdk import Tracker

from example_bot.actions.sealing import seal, secret, unseal, without_numbers
from example_bot.actions.store.cards import sign_in
from rasa_nluxfer.core.errors import UserError


@pytest.fixture(autouse=True)
def shared_secret(monkeypatch):
    monkeypatch.setenv("SPORTS_SECRET", "sixteen characters or more")


@pytest.mark.parametrize("pin", ["482907", "482 907", "48-29-07", "48290", "４８２９０７", "482\u200b907"])
def test_rasa_is_shown_no_pin_however_it_is_typed(pin):
    assert without_numbers(f"PINa {pin} da, 18:00etan") == f"PINa {re.sub('[0-9０-９]', '1', pin)} da, 18:00etan"


def test_only_its_own_conversation_opens_what_is_sealed():
    reply = f"PIN: {seal('482907', 'ane')}. Apúntalo."
    assert (unseal(reply, "ane"), unseal(reply, "jon")) == ("PIN: 482907. Apúntalo.", "PIN: ?. Apúntalo.")


def test_a_new_pin_passes_through_rasa_sealed(call, monkeypatch):
    monkeypatch.setattr(Tracker, "get_latest_input_channel", lambda _: "chat")
    say = call()
    assert say("tarjeta general para [Ane Agirre](person)", "card_apply") == "confirm_card"
    assert say("sí", "affirm") == "card_issued"
    assert not re.search(r"\b\d{6}\b", say.texts[0])
    assert sign_in(say.slots["card_number"], unseal(say.replies[0]["pin"], "user"))


def test_a_weak_secret_is_refused(monkeypatch):
    monkeypatch.setenv("SPORTS_SECRET", "short")
    with pytest.raises(UserError, match="Set SPORTS_SECRET"):
        secret()
