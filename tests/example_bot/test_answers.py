import re

import pytest
from ruamel.yaml import YAML

from example_bot.actions.agenda import FORMS
from example_bot.actions.store.cards import sign_in, signed_in_card
from example_bot.actions.town import BOT_FOLDER, load_town
from rasa_nluxfer.core.errors import UserError


def test_every_response_is_in_both_languages_with_the_same_placeholders_and_payloads(domain):
    for name, (spanish, basque) in domain["responses"].items():
        assert "condition" not in spanish, name
        assert basque["condition"] == [{"type": "slot", "name": "language", "value": "eu"}], name
        placeholders = [set(re.findall(r"{\w+}", each["text"])) for each in (spanish, basque)]
        payloads = [[button["payload"] for button in each.get("buttons", [])] for each in (spanish, basque)]
        assert (placeholders[0], payloads[0]) == (placeholders[1], payloads[1]), name
        assert not re.search(r"}\w", basque["text"]), f"{name} puts an ending on an inserted value"


def test_every_intent_has_a_rule_and_a_reply_inside_and_outside_each_form(call, card, domain):
    rules = YAML(typ="safe").load(BOT_FOLDER / "data/rules.yml")["rules"]
    assert {"change_language", *(step["intent"] for step in rules[1]["steps"][0]["or"])} > set(domain["intents"])
    for intent in [*domain["intents"], "nlu_fallback"]:
        for form in ["thanks", *FORMS]:
            say = call()
            assert say(f"/{form}", form) and say(f"/{intent}", intent), (form, intent)


@pytest.mark.parametrize(
    ("text", "intent", "first_reply"),
    [
        ("igerilekuaren ordutegia", "opening_hours", "• Igerilekua: astelehena–ostirala 07:00–21:30; lar"),
        (
            "pabiloia igandean",
            "opening_hours",
            "Egun honetako ordutegia (martxoak 14, igandea):\n• Pabiloia: itx",
        ),
        ("padela", "facility_price", "• Padel pista: 12,00\xa0€ (60 minutu)"),
        (
            "yogan",
            "course_places",
            "• Yoga: asteartea eta osteguna, 19:00–20:00. 24,00\xa0€ hilean. Plaza",
        ),
        ("spinningean", "course_requirements", "• Spinning: 16 urtetik aurrera. Ekarri ura"),
        ("", "card_price", "• Orokorra: 180,00\xa0€ urtean"),
    ],
)
def test_answers_come_from_the_town_file(call, text, intent, first_reply):
    say = call(language="eu")
    say(text, intent)
    assert "\n".join(say.texts).startswith(first_reply)


def test_a_follow_up_is_about_the_last_answer(call):
    say = call()
    say("¿cuándo es yoga?", "course_schedule")
    assert say("¿y qué vale?", "facility_price") == "course_line course_next_step"
    assert say("¿y zumba?") == "course_line course_next_step" and "Zumba" in say.texts[0]
    assert say("vale", "affirm") == "which_card"
    assert say.slots["requests"] == [{"intent": "course_enrol", "course": "zumba"}]


def test_two_best_guesses_in_the_conversations_language(call):
    say = call(language="eu")
    assert (
        say("zera", "nlu_fallback", ranking=["nlu_fallback", "card_lost", "greet", "course_pay", "help"]) == "guesses"
    )
    assert say.buttons == ["Txartel galdua edo hautsia", "Ikastaro bat ordaindu"]
    say("", "nlu_fallback")
    assert len(say.buttons) == 2


def test_an_unknown_language_changes_nothing(call):
    say = call(language="eu")
    assert say("[ingeles](requested_language)ez", "change_language") == "languages"
    assert (say.slots["language"], say.slots["requested_language"]) == ("eu", None)


def test_goodbye_signs_out(call, card):
    token = sign_in(*card)
    call(session=token)("agur", "goodbye")
    assert signed_in_card(token) is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mon-fri: 16:00-22:00", "lunes: 16:00-22:00", "facilities > football > hours: `lunes` is not a day"),
        ("16:00-22:00", "22:00-16:00", "facilities > football > hours: .* Write it like 08:00-22:00"),
        ("mon-fri: 16:00-22:00", "mon-sat: 16:00-22:00", "listed twice"),
        ("price: 4.5", "price: 4,5", "facilities > pool > price"),
        ("places: 14", "plazas: 14", "courses > yoga > plazas"),
        ("12-25", "25-12", "`25-12` is not a month and day"),
        ("Europe/Madrid", "Madrid", "not a time zone"),
        ("format: 1", "format: 2", "format"),
        ("words: [yoga]", "words: [yoga", "line"),
    ],
)
def test_a_mistake_in_the_town_file_is_named(tmp_path, old, new, message):
    path = tmp_path / "town.yml"
    path.write_text((BOT_FOLDER / "town.yml").read_text().replace(old, new))
    with pytest.raises(UserError, match=message):
        load_town(path)
