from datetime import datetime

import pytest

from example_bot.actions.store.bookings import book, cancel, upcoming_bookings
from example_bot.actions.store.cards import sign_in, signed_in_card
from example_bot.actions.store.enrolments import courses_of, enrol

TUESDAY_SIX = datetime(2027, 3, 9, 18)


@pytest.fixture
def signed_in(card):
    return {"card_number": card[0], "session": sign_in(*card)}


@pytest.fixture
def about_to_book(call, signed_in):
    say = call(**signed_in)
    assert say("el frontón mañana a las seis", "facility_book") == "confirm_booking"
    return say


def test_booking_one_detail_at_a_time_whatever_the_intent(call, card, town):
    say = call(language="eu")
    assert say("erreserba egin", "facility_book") == "which_facility"
    assert say("frontoian", "opening_hours") == "which_day"
    assert say("ostiralean", "nlu_fallback") == "which_time"
    assert say("18:00", "course_schedule") == "which_card"
    assert say(card[0], "card_lost") == "which_pin"
    assert say(card[1], "card_forgot_pin") == "confirm_booking"
    assert "Frontoia: martxoak 12, ostirala, 18:00–19:00" in say.texts[0]
    assert not upcoming_bookings(card[0], town.now())
    assert say("bai", "affirm") == "booked"
    assert [each.starts for each in upcoming_bookings(card[0], town.now())] == [datetime(2027, 3, 12, 18)]


@pytest.mark.parametrize(
    ("text", "replies"),
    [
        ("pádel ayer a las seis", "day_past which_day"),
        ("pádel hoy a las 11:00", "time_past which_time"),
        ("pádel mañana a las 23:00", "time_closed which_time"),
        ("pádel mañana a las 21:30", "time_closed which_time"),
        ("pádel mañana a las seis y cuarto", "time_off_grid which_time"),
        ("fútbol el domingo", "day_closed which_day"),
        ("pádel el 20 de abril", "day_too_far which_day"),
        ("pádel el 31 de febrero", "no_such_day which_day"),
        ("la piscina mañana", "no_booking_needed which_facility"),
    ],
)
def test_what_cannot_be_booked_is_refused_with_the_reason(call, text, replies):
    assert call()(text, "facility_book") == replies


def test_an_hour_that_is_open_twice_is_asked_about(call):
    say = call()
    assert say("tenis mañana a las nueve", "facility_book") == "which_time"
    assert say.buttons == ["09:00", "21:00"]
    assert say("de la noche") == "which_card"
    assert say.slots["requests"][0]["times"] == ["21:00"]


@pytest.mark.parametrize(
    ("text", "intent", "shown"),
    [
        ("sí, pero a las siete", "affirm", "Frontón: martes 9 de marzo, 19:00"),
        ("de las 6 a las 8", "inform", "Frontón: martes 9 de marzo, 20:00"),
        ("zazpietan, seietan beharrean", "inform", "Frontón: martes 9 de marzo, 19:00"),
        ("media hora antes", "facility_change", "Frontón: martes 9 de marzo, 17:30"),
        ("no, el jueves", "inform", "Frontón: jueves 11 de marzo, 18:00"),
        ("mejor pádel", "inform", "Pista de pádel: martes 9 de marzo, 18:00"),
    ],
)
def test_a_correction_is_shown_before_it_is_booked(about_to_book, text, intent, shown):
    assert about_to_book(text, intent) == "changed confirm_booking"
    assert shown in about_to_book.texts[1]


def test_no_asks_what_to_change_and_a_second_no_gives_up(about_to_book):
    assert about_to_book("no", "deny") == "what_to_change"
    assert about_to_book("la hora", "opening_hours") == "which_time"
    assert about_to_book("8 de la tarde") == "confirm_booking"
    assert about_to_book("no", "deny") == "what_to_change"
    assert about_to_book("no", "deny") == "given_up"
    assert about_to_book.slots["requested_slot"] is None


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("vale, déjalo", {"vale": "affirm", "déjalo": "stop"}),
        ("vale, ya veré", {"vale": "affirm", "ya veré": "hesitate"}),
        ("vale, me rajo", {"vale": "affirm", "me rajo": "affirm"}),  # as the classifier may well say
        ("sí, pero resérvala", {"sí": "affirm", "resérvala": "facility_book"}),
        ("sí, anúlala", {"sí": "affirm", "anúlala": "facility_cancel"}),
        ("vale, cámbiala", {"vale": "affirm", "cámbiala": "facility_change"}),
        ("quiero reservar", {"quiero reservar": "facility_book"}),
        ("venga, adiós", {"venga": "affirm", "adiós": "goodbye"}),
        *((text, None) for text in ("mmm", "¿sí?", "claro que no", "sí 👎")),
    ],
)
def test_only_a_whole_yes_books(about_to_book, card, town, text, parts):
    assert "booked" not in about_to_book(text, "affirm", parts=parts)
    assert not upcoming_bookings(card[0], town.now())


@pytest.mark.parametrize(
    ("text", "parts", "replies"),
    [
        ("vale, resérvala", {"vale": "affirm", "resérvala": "facility_book"}, "booked"),
        ("sí, hasta el jueves", {"sí": "affirm", "hasta el jueves": "goodbye"}, "booked goodbye"),
        ("sí, mañana a las seis", {"sí": "affirm", "mañana a las seis": "inform"}, "booked"),
        ("sí y apúntame a yoga", {"sí": "affirm", "apúntame a yoga": "course_enrol"}, "booked confirm_enrolment"),
        ("bai eskerrik asko", {"bai eskerrik asko": "thanks"}, "booked"),
        ("👍", {"👍": "thanks"}, "booked"),
    ],
)
def test_a_yes_may_come_with_more(about_to_book, text, parts, replies):
    assert about_to_book(text, [*parts.values()][-1], parts=parts) == replies


def test_a_day_that_is_ruled_out_is_asked_again(about_to_book):
    assert about_to_book('el [martes]{"entity": "day", "role": "old"} no puedo') == "which_day"


def test_a_question_is_no_correction_and_the_summary_comes_back(about_to_book):
    reply = about_to_book("¿a qué hora cierra la piscina el sábado?", "opening_hours")
    assert reply == "hours_on_day hours_line confirm_booking" and "Frontón: martes 9" in about_to_book.texts[-1]
    assert about_to_book("mis reservas", "my_bookings") == "nothing_booked_yet confirm_booking"
    assert about_to_book("sí", "affirm") == "booked"
    assert about_to_book("sí", "affirm") == "nothing_to_confirm booking_line"


def test_a_request_that_is_dropped_is_named(about_to_book):
    assert about_to_book("mejor apúntame a yoga", "course_enrol") == "left_undone confirm_enrolment"
    assert "Frontón" in about_to_book.texts[0] and "Ane Agirre" in about_to_book.texts[1]


def test_two_hours_that_are_not_joined_are_asked_about(call):
    reply = call()("pádel mañana, acabo a las 18:00, a las 19:00", "facility_book")
    assert reply == "which_of_times which_time"


def test_a_move_that_loses_its_new_time_keeps_the_old_one(call, signed_in, card, town):
    held, say = book(town, card[0], "fronton", TUESDAY_SIX, town.now()), call(**signed_in)
    assert say("pasa el frontón a las 20:00", "facility_change") == "confirm_move"
    book(town, "someone else", "fronton", TUESDAY_SIX.replace(hour=20), town.now())
    assert say("sí", "affirm") == "time_taken which_time"
    assert upcoming_bookings(card[0], town.now()) == [held]
    assert say("18:30") == "confirm_move"  # It overlaps only itself.
    assert say("sí", "affirm") == "moved"
    assert [(each.id, each.starts.minute) for each in upcoming_bookings(card[0], town.now())] == [(held.id, 30)]


def test_a_doubtful_booking_of_a_court_held_that_day_is_offered_as_a_move(call, signed_in, card, town):
    book(town, card[0], "fronton", TUESDAY_SIX, town.now())
    replies = [
        call(**signed_in)("frontón mañana a las 20:00", "facility_book", ranking=r) for r in (["facility_change"], [])
    ]
    assert replies == ["confirm_move", "has_one_that_day confirm_booking"]


def test_a_court_taken_before_the_yes_is_not_booked(about_to_book, town):
    book(town, "someone else", "fronton", TUESDAY_SIX, town.now())
    assert about_to_book("sí", "affirm") == "time_taken which_time"
    assert "18:00" not in about_to_book.buttons and "19:00" in about_to_book.buttons


@pytest.mark.parametrize(
    "value", [None, 7, ["a"], {"b": 1}, "{phone}", "'; --", "9" * 5000, "9999-12-31", "0001-01-01"]
)
def test_odd_entity_values_get_a_question(call, value):
    say = call(language=value)
    assert say("/facility_book", "facility_book", choice="padel") == "which_day"
    assert say("/inform", day=value, time=value, choice=value, card_number=value).endswith("which_day")


@pytest.mark.parametrize("form", ["my_bookings", "facility_cancel", "facility_change", "course_leave"])
def test_slots_are_no_proof_of_identity(call, card, form):
    say = call(card_number=card[0], session="made up")
    assert say("/start", form) == "which_pin"
    assert say("/affirm", "affirm") == "which_pin"


def test_another_card_number_ends_the_session(call, signed_in):
    assert call(**signed_in)("las de la 11112222", "my_bookings") == "which_pin"
    assert signed_in_card(signed_in["session"]) is None


def test_wrong_pins_lock_the_card(call):
    say = call()
    say("11112222", "my_bookings")
    assert [say("123456") for _ in range(6)] == ["wrong_pin which_pin"] * 5 + ["card_locked which_card"]


def test_cancelling_the_one_described_and_never_another_cards(call, signed_in, card, town):
    mine = [book(town, card[0], facility, TUESDAY_SIX, town.now()) for facility in ("padel", "tennis")]
    theirs = book(town, "someone else", "fronton", TUESDAY_SIX, town.now())
    say = call(**signed_in)
    assert say("anula la de mañana", "facility_cancel") == "which_booking"
    assert say("/inform", choice=theirs.id) == "no_such_booking which_booking"
    assert say("la de tenis", "facility_book") == "confirm_cancellation"
    assert (
        say(
            "sí, cancela la reserva", "facility_cancel", parts={"sí": "affirm", "cancela la reserva": "facility_cancel"}
        )
        == "cancelled"
    )
    assert upcoming_bookings(card[0], town.now()) == mine[:1]


def test_a_yes_does_not_fall_on_another_booking(call, signed_in, card, town):
    shown = book(town, card[0], "padel", TUESDAY_SIX, town.now())
    say = call(**signed_in)
    assert say("anular", "facility_cancel") == "confirm_cancellation"
    cancel(card[0], shown.id)
    book(town, card[0], "tennis", TUESDAY_SIX, town.now())
    assert say("sí", "affirm") == "no_such_booking which_booking"


def test_enrolling_seeing_and_leaving(call, signed_in, card, town):
    say = call(**signed_in)
    assert say("apúntame a spinning", "course_enrol") == "course_full which_course"
    assert "Spinning" not in say.buttons
    assert say("[esgrima](sport)") == "not_offered which_course"
    assert say("yogan", "course_places") == "confirm_enrolment"
    assert say("/affirm", "affirm") == "enrolled"
    assert say("apúntame a yoga", "course_enrol") == "already_enrolled"
    book(town, card[0], "padel", TUESDAY_SIX, town.now())
    assert call(**signed_in)("/my_bookings", "my_bookings") == "booking_line enrolment_line my_bookings"
    say = call(**signed_in)
    assert say("dejar pilates", "course_leave") == "not_enrolled which_enrolment"
    assert say("/inform", choice="yoga") == "confirm_leaving"
    assert say("vale", "affirm") == "left"
    assert courses_of(town, card[0]) == []


def test_a_course_that_fills_before_the_yes_says_so(call, signed_in, town):
    say = call(**signed_in)
    assert say("clases de tenis", "course_enrol") == "confirm_enrolment"
    for member in range(6):
        enrol(town, str(member), "tennis")
    assert say("sí", "affirm") == "course_full which_course"


@pytest.mark.parametrize(
    ("text", "intent", "confidence"),
    [("Ana Mayor", "thanks", 0.9), ("ana mayor", "nlu_fallback", 0.4), ("ANA MAYOR", "greet", 0.5)],
)
def test_a_card_is_issued_to_a_bare_name(call, text, intent, confidence):
    say = call()
    assert say("Quiero Una Tarjeta", "card_apply") == "which_name"
    assert say("precio del abono", "card_price").endswith("fare_line which_name")
    assert say(text, intent, confidence) == "which_fare"
    assert say("soy estudiante", "card_student_proof") == "confirm_card"
    assert say.texts == ["Titular: Ana Mayor. Tarifa: Estudiantes, 110,00\xa0€ al año. ¿Hago la tarjeta?"]
    assert say("Sí Gracias", "affirm", parts={"Sí": "affirm", "Gracias": "thanks"}) == "card_issued"
    issued = say.replies[0]
    assert signed_in_card(sign_in(issued["card"], issued["pin"])) == signed_in_card(say.slots["session"])
