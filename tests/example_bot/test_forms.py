from datetime import datetime

import pytest

from example_bot.actions.forms.booking import BookingForm
from example_bot.actions.forms.cancellation import CancellationForm
from example_bot.actions.forms.card import CardForm
from example_bot.actions.forms.courses import EnrolmentForm, LeavingForm
from example_bot.actions.forms.overview import OverviewForm
from example_bot.actions.store.bookings import book, cancel, upcoming_bookings
from example_bot.actions.store.cards import sign_in, signed_in_card
from example_bot.actions.store.enrolments import courses_of, enrol

TUESDAY_SIX = datetime(2027, 3, 9, 18)


@pytest.fixture
def signed_in(card):
    return {"card_number": card[0], "session": sign_in(*card)}


@pytest.fixture
def about_to_book(call, signed_in):
    say = call(BookingForm, **signed_in)
    assert say("el frontón mañana a las seis", "facility_book") == "confirm_booking"
    return say


def test_booking_one_detail_at_a_time_whatever_the_intent(call, card, town):
    say = call(BookingForm, language="eu")
    assert say("erreserba egin", "facility_book") == "which_facility"
    assert say("frontoian", "opening_hours") == "which_day"
    assert say("ostiralean", "nlu_fallback") == "which_time"
    assert say("18:00", "course_schedule") == "which_card"
    assert say(card[0], "card_lost") == "which_pin"
    assert say(card[1], "card_forgot_pin") == "confirm_booking"
    assert "Frontoia: martxoak 12, ostirala, 18:00–19:00" in say.texts[0]
    assert not upcoming_bookings(card[0], town.now())
    assert say("bai", "greet") == "booked"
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
    assert call(BookingForm)(text, "facility_book") == replies


def test_an_hour_that_is_open_twice_is_asked_about(call):
    say = call(BookingForm)
    assert say("tenis mañana a las nueve", "facility_book") == "which_time"
    assert say.buttons == ["09:00", "21:00"]
    assert say("de la noche") == "which_card"
    assert say.slots["times"] == ["21:00"]


@pytest.mark.parametrize(
    ("text", "intent", "shown"),
    [
        ("sí, pero a las siete", "affirm", "Frontón: martes 9 de marzo, 19:00"),
        ("no, el jueves", "deny", "Frontón: jueves 11 de marzo, 18:00"),
        ("mejor pádel", "course_change", "Pista de pádel: martes 9 de marzo, 18:00"),
    ],
)
def test_a_correction_is_shown_before_it_is_booked(about_to_book, text, intent, shown):
    assert about_to_book(text, intent) == "confirm_booking"
    assert shown in about_to_book.texts[0]


def test_no_asks_what_to_change_and_a_second_no_gives_up(about_to_book):
    assert about_to_book("no", "deny") == "what_to_change"
    assert about_to_book("la hora", "opening_hours") == "which_time"
    assert about_to_book("8 de la tarde") == "confirm_booking"
    assert about_to_book("no", "deny") == "what_to_change"
    assert about_to_book("no", "deny") == "given_up"
    assert about_to_book.slots["requested_slot"] is None


@pytest.mark.parametrize(
    ("text", "intent", "confidence"),
    [("vale, déjalo", "stop", 0.9), ("sí, pero espera", "affirm", 0.9), ("mmm", "affirm", 0.45), ("¿sí?", "affirm", 1)],
)
def test_only_a_clear_yes_books(about_to_book, card, town, text, intent, confidence):
    about_to_book(text, intent, confidence)
    assert not upcoming_bookings(card[0], town.now())


@pytest.mark.parametrize(("text", "reply"), [("vale, resérvala", "booked"), ("ez ez, utzi", "given_up")])
def test_plain_words_count_when_the_classifier_is_unsure(about_to_book, text, reply):
    assert about_to_book(text, "nlu_fallback", 0.4) == reply


def test_a_day_that_is_ruled_out_is_asked_again(about_to_book):
    assert about_to_book("el martes no puedo") == "which_day"
    assert about_to_book("asteartean ezin dut, ostegunean") == "confirm_booking"


def test_a_doubtful_stop_loses_nothing(about_to_book):
    assert about_to_book("aupa ba", "stop", 0.5) == "not_understood confirm_booking"


def test_a_question_with_details_is_not_a_correction(about_to_book):
    assert about_to_book("¿a qué hora cierra la piscina el sábado?", "opening_hours") == "stepped aside"
    assert (about_to_book.slots["facility"], about_to_book.slots["day"]) == ("fronton", "2027-03-09")


def test_a_court_taken_before_the_yes_is_not_booked(about_to_book, town):
    book(town, "someone else", "fronton", TUESDAY_SIX, town.now())
    assert about_to_book("sí", "affirm") == "time_taken which_time"
    assert "18:00" not in about_to_book.buttons and "19:00" in about_to_book.buttons


@pytest.mark.parametrize(
    "value", [None, 7, ["a"], {"b": 1}, "{phone}", "'; --", "9" * 5000, "9999-12-31", "0001-01-01"]
)
def test_odd_entity_values_get_a_question(call, value):
    say = call(BookingForm, language=value)
    assert say("/facility_book", "facility_book", choice="padel") == "which_day"
    assert say("/inform", day=value, time=value, choice=value, card_number=value).endswith("which_day")


@pytest.mark.parametrize("form", [OverviewForm, CancellationForm, LeavingForm])
def test_slots_are_no_proof_of_identity(call, card, form):
    say = call(form, card_number=card[0], session="made up", confirmed=True)
    assert say("/start", form.intent) == "which_pin"
    assert say("/affirm", "affirm") == "not_understood which_pin"


def test_another_card_number_ends_the_session(call, signed_in):
    assert call(OverviewForm, **signed_in)("las de la 11112222", "my_bookings") == "which_pin"
    assert signed_in_card(signed_in["session"]) is None


def test_wrong_pins_lock_the_card(call):
    say = call(OverviewForm)
    say("11112222", "my_bookings")
    assert [say("123456") for _ in range(6)] == ["wrong_pin which_pin"] * 5 + ["card_locked which_card"]


def test_cancelling_the_one_described_and_never_another_cards(call, signed_in, card, town):
    mine = [book(town, card[0], facility, TUESDAY_SIX, town.now()) for facility in ("padel", "tennis")]
    theirs = book(town, "someone else", "fronton", TUESDAY_SIX, town.now())
    say = call(CancellationForm, **signed_in)
    assert say("anula la de mañana", "facility_cancel") == "which_booking"
    assert say("/inform", choice=theirs.id) == "no_such_booking which_booking"
    assert say("la de tenis", "facility_book") == "confirm_cancellation"
    assert say("sí, cancela la reserva", "facility_cancel") == "cancelled"
    assert upcoming_bookings(card[0], town.now()) == mine[:1]


def test_a_yes_does_not_fall_on_another_booking(call, signed_in, card, town):
    shown = book(town, card[0], "padel", TUESDAY_SIX, town.now())
    say = call(CancellationForm, **signed_in)
    assert say("anular", "facility_cancel") == "confirm_cancellation"
    cancel(card[0], shown.id)
    book(town, card[0], "tennis", TUESDAY_SIX, town.now())
    assert say("sí", "affirm") == "no_such_booking which_booking"


def test_a_yes_that_repeats_the_details_is_a_yes(about_to_book):
    assert about_to_book("sí, mañana a las seis", "affirm") == "booked"


def test_enrolling_seeing_and_leaving(call, signed_in, card, town):
    say = call(EnrolmentForm, **signed_in)
    assert say("apúntame a spinning", "course_enrol") == "course_full which_course"
    assert "Spinning" not in say.buttons
    assert say("esgrima", sport="esgrima") == "not_offered which_course"
    assert say("yogan", "course_places") == "confirm_enrolment"
    assert say("/affirm", "affirm") == "enrolled"
    assert say("apúntame a yoga", "course_enrol") == "already_enrolled"
    book(town, card[0], "padel", TUESDAY_SIX, town.now())
    assert call(OverviewForm, **signed_in)("/my_bookings", "my_bookings") == "booking_line enrolment_line my_bookings"
    say = call(LeavingForm, **signed_in)
    assert say("dejar pilates", "course_leave") == "not_enrolled which_enrolment"
    assert say("/inform", choice="yoga") == "confirm_leaving"
    assert say("vale", "affirm") == "left"
    assert courses_of(town, card[0]) == []


def test_a_course_that_fills_before_the_yes_says_so(call, signed_in, town):
    say = call(EnrolmentForm, **signed_in)
    assert say("clases de tenis", "course_enrol") == "confirm_enrolment"
    for member in range(6):
        enrol(town, str(member), "tennis")
    assert say("sí", "affirm") == "course_full which_course"


@pytest.mark.parametrize(
    ("text", "intent", "confidence"),
    [("Ana Mayor", "thanks", 0.9), ("ana mayor", "nlu_fallback", 0.4), ("ANA MAYOR", "greet", 0.5)],
)
def test_a_card_is_issued_to_a_bare_name(call, text, intent, confidence):
    say = call(CardForm)
    assert say("Quiero Una Tarjeta", "card_apply") == "which_name"
    assert say("precio del abono", "card_price") == "stepped aside"
    assert say(text, intent, confidence) == "which_fare"
    assert say("soy estudiante", "card_student_proof") == "confirm_card"
    assert say.texts == ["Titular: Ana Mayor. Tarifa: Estudiantes, 110,00\xa0€ al año. ¿Hago la tarjeta?"]
    assert say("Sí Gracias", "affirm") == "card_issued"
    issued = say.replies[0]
    assert signed_in_card(sign_in(issued["card"], issued["pin"])) == signed_in_card(say.slots["session"])
