"""The trained bot, talked to over HTTP."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from benchmarks.residents import MONDAY_NOON, clock_at, conversations, play
from example_bot.actions.store.bookings import upcoming_bookings
from example_bot.actions.store.cards import issue_card
from example_bot.actions.town import load_town

pytestmark = pytest.mark.slow


def open_day(place):
    """A day on which the frontón is open until 21:00; each test takes its own."""
    town = load_town()
    days = (town.now().date() + timedelta(ahead) for ahead in range(3, 14))
    return [day for day in days if day.weekday() < 6 and not town.is_holiday(day)][place].isoformat()


@pytest.fixture
def language_of(domain):
    """The language of the response that a reply was made from. Lines that read the same in both are left out."""

    def language_of(reply):
        found = [
            {language for language, each in zip(("es", "eu"), variations) if fits(each["text"], line)}
            for line in reply.splitlines()
            for variations in domain["responses"].values()
        ]
        (language,) = set().union(*(languages for languages in found if len(languages) == 1))
        return language

    def fits(template, line):
        return re.fullmatch(".*".join(map(re.escape, re.split(r"{\w+}", template))), line)

    return language_of


def test_short_messages_keep_the_language_and_a_real_switch_changes_it_at_once(server, language_of):
    say, bystander = server.chat(), server.chat()
    bystander("Igerilekuaren ordutegia jakin nahi dut")
    for text in ["Igerilekuaren ordutegia jakin nahi dut", "ok", "18:00", "Getxo", "👍", "/affirm"]:
        assert language_of(say(text)) == "eu", text
    assert language_of(say("Quiero saber el precio del abono anual")) == "es"
    assert language_of(bystander("ok")) == "eu"


def test_the_first_ok_gets_the_default_language(server, language_of):
    assert language_of(server.chat()("ok")) == "es"


def test_a_request_holds_until_the_next_request(server, language_of):
    say = server.chat()
    assert language_of(say("¿Puedes responder en euskera?")) == "eu"
    assert language_of(say("¿A qué hora abre la piscina?")) == "eu"
    assert language_of(say('/change_language{"requested_language": "es"}')) == "es"
    assert language_of(say("Igerilekuaren ordutegia jakin nahi dut")) == "es"


def test_fifty_basque_turns_get_fifty_basque_replies(server, language_of):
    say = server.chat()
    for _ in range(50):
        assert language_of(say("Zenbat balio du urteko txartelak?")) == "eu"
        assert say.buttons == [{"title": "Txartela eskatu", "payload": "/card_apply"}]


def test_a_newcomer_gets_a_card_in_the_middle_of_booking(server):
    say = server.chat()
    assert "txartelaren zenbakia" in say(f"Frontoia erreserbatu nahi dut, {open_day(0)}, arratsaldeko 6etan")
    assert "Noren izenean" in say("ez daukat txartelik")
    assert "Zein tarifa" in say("jon ander lopez de arana")
    assert "Titularra: Jon Ander Lopez de Arana" in say(say.buttons[0]["payload"])
    issued = say("bai")
    assert "Erreserba egingo dut?" in issued
    assert "Erreserba eginda" in say("bai")

    number, pin = re.search(r"(\d{8})\. PINa: (\d{6})", issued).groups()
    later = server.chat()
    assert "Frontón" not in later(f'/my_bookings{{"card_number": "{number}", "session": "x"}}')
    assert "Frontón n.º 1" in later(pin)


def test_a_long_name_in_lower_case_does_not_change_the_language(server):
    say = server.chat()
    say("Kirol txartela eskatu nahi dut")
    assert "Zein tarifa" in say("juan antonio perez garcia")


def test_a_question_a_correction_and_a_switch_in_the_middle_then_giving_up(server, served_card):
    say = server.chat()
    assert "¿A qué hora?" in say(f"Quiero reservar el frontón el {open_day(1)}")
    aside = say("¿a qué hora abre la piscina?")
    assert "• Piscina" in aside and "Frontón" in aside.splitlines()[-1]
    say("18:00")
    assert "18:00–19:00" in say(" ".join(served_card))
    assert "19:00–20:00. Prezioa" in say("hobeto arratsaldeko zazpietan izatea")
    assert "bere horretan" in say("utzi")
    assert "Ez duzu ez erreserbarik" in say("/my_bookings")


def test_a_yes_button_after_a_question_books_what_was_shown(server, served_card):
    say = server.chat()
    say(f'/facility_book{{"facility": "fronton", "day": "{open_day(4)}", "time": "18:00"}}')
    say(" ".join(served_card))
    assert "• Pista de tenis" in say("¿cuánto cuesta la pista de tenis?")
    assert "Reserva hecha. Frontón" in say("/affirm")


def test_conversations_saying_yes_at_once_get_one_court(server, served_card):
    chats = [server.chat() for _ in range(4)]
    for say in chats:
        say(f'/facility_book{{"facility": "fronton", "day": "{open_day(2)}", "time": "18:00"}}')
        assert "¿Hago la reserva?" in say(" ".join(issue_card("Jon Lasa", "general")))
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda say: say("/affirm"), chats))
    assert sorted(reply.split(".")[0] for reply in replies) == ["Esa hora ya está reservada"] * 3 + ["Reserva hecha"]


def test_a_guess_keeps_the_details_of_the_unclear_message(server):
    say = server.chat()
    say(f'/inform{{"facility": "frontón", "day": "{open_day(3)}"}}')
    assert [button["payload"] for button in say.buttons] == ["/facility_book", "/opening_hours"]
    assert "¿A qué hora?" in say("/facility_book")


def test_a_share_of_the_residents_conversations_end_as_meant(server, project, served_card):
    with clock_at(project.folder, MONDAY_NOON):
        outcomes = [play(script, server.chat()) for script in conversations("tuned on")[::5]]
    assert [outcome.transcript for outcome in outcomes if outcome.wrong_writes] == []
    assert len(missed := [outcome.transcript for outcome in outcomes if not outcome.is_as_meant]) <= 1, missed


def test_a_yes_after_midnight_books_the_day_that_was_shown(server, project, served_card):
    say, before = server.chat(), datetime(2027, 4, 12, 23, 58)
    with clock_at(project.folder, before):
        say("quiero reservar el frontón mañana a las 10:00")
        assert "martes 13 de abril" in say(" ".join(served_card))
    with clock_at(project.folder, before + timedelta(minutes=4)):
        assert "Reserva hecha" in say("sí")
        assert "miércoles 14 de abril" in say("quiero reservar el frontón mañana a las 10:00")
    assert [each.starts for each in upcoming_bookings(served_card[0], before)] == [datetime(2027, 4, 13, 10)]


@pytest.mark.parametrize(("minutes", "reply"), [(31, "Escribe el PIN"), (61, "no he hecho nada")])
def test_a_yes_after_the_session_or_the_conversation_has_expired_books_nothing(
    server, project, served_card, minutes, reply
):
    say = server.chat()
    with clock_at(project.folder, MONDAY_NOON):
        say("quiero reservar el pabellón el viernes a las 10:00")
        assert "¿Hago la reserva?" in say(" ".join(served_card))
    with clock_at(project.folder, MONDAY_NOON + timedelta(minutes=minutes)):
        assert reply in say("sí")
    assert not upcoming_bookings(served_card[0], MONDAY_NOON)


def test_a_message_is_done_once_and_never_answers_a_reply_that_was_lost(server):
    say = server.chat()
    say("/card_apply", id="a", after=None)
    say("Maite Olano Paz", id="b", after="a")
    summary = say('/inform{"choice": "general"}', id="c", after="b")
    assert (say("sí", id="d", after="b"), say.answer["id"]) == (summary, "c")
    with ThreadPoolExecutor(2) as pool:
        first, retry = pool.map(lambda _: say("sí", id="e", after="c"), range(2))
    assert first == retry and say.answer["card"]["pin"] in first


@pytest.mark.parametrize(
    "text", ["", "   ", "🏊", "zzkq wwpx", "/unknown", '/inform{"day": ', "\ud800", "a las " * 160]
)
def test_odd_messages_get_a_reply(server, text):
    assert server.chat()(text)
