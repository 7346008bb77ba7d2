from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from example_bot.actions.reading.mentions import read_mentions
from example_bot.actions.reading.message import Clause
from example_bot.actions.town import load_town
from example_bot.actions.wording import LANGUAGES, Wording
from rasa_nluxfer.core.examples import to_entity
from rasa_nluxfer.core.markup import parse_annotated

MONDAY = date(2027, 3, 8)


def read(markup, asked=None):
    text, spans = parse_annotated(markup)
    mentions = read_mentions(text, [to_entity(span, text) for span in spans], load_town(), MONDAY, asked)
    return Clause("inform", 1, "", mentions).values


@pytest.mark.parametrize(
    ("text", "day", "times"),
    [
        ("bihar arratsaldeko 6etan", "03-09", "18:00"),
        ("ostiralean", "03-12", ""),
        ("el martes a las siete y media", "03-09", "07:30 19:30"),
        ("mañana a las 9 de la mañana", "03-09", "09:00"),
        ("pasado mañana a las ocho menos cuarto de la tarde", "03-10", "19:45"),
        ("esta tarde a las 5", "03-08", "17:00"),
        ("el lunes", "03-15", ""),
        ("este lunes", "03-08", ""),
        ("hoy lunes", "03-08", ""),
        ("el miércoles de la semana que viene", "03-17", ""),
        ("el próximo viernes, 18.30", "03-12", "18:30"),
        ("el viernes pasado", "03-05", ""),
        ("el martes 16 a las 18h", "03-16", "18:00"),
        ("martes 16", "03-16", ""),
        ("el 3", "04-03", ""),
        ("el día quince a la una", "03-15", "01:00 13:00"),
        ("el 14 de marzo de 6 a 7", "03-14", "06:00 18:00"),
        ("el 1 de marzo", "03-01", ""),
        ("12/03 18:00-19:00", "03-12", "18:00"),
        ("12.03.2027", "03-12", ""),
        ("2027-03-12", "03-12", ""),
        ("dentro de tres días a las 7pm", "03-11", "19:00"),
        ("SÁBADO A LAS DOCE DEL MEDIODÍA", "03-13", "12:00"),
        ("sa\u0301bado\u200b 10:00", "03-13", "10:00"),
        ('el jueves, no el [martes]{"entity": "day", "role": "old"}', "03-11", ""),
        ('sa\u0301bado  a las 20:00 y no a las [7]{"entity": "time", "role": "old"}', "03-13", "20:00"),
        ("gaur gaueko bederatzietan", "03-08", "21:00"),
        ("etzi zazpi eta erdietan", "03-10", "07:30 19:30"),
        ("igandean goizeko hamaiketan", "03-14", "11:00"),
        ("larunbaterako, hamar t'erdietan", "03-13", "10:30 22:30"),
        ("seiterdietan", "", "06:30 18:30"),
        ("zortziak laurden gutxitan", "", "07:45 19:45"),
        ("seiak eta laurdenetan", "", "06:15 18:15"),
        ("asteazkenean hiruretan", "03-10", "03:00 15:00"),
        ("ordu batean", "", "01:00 13:00"),
        ("ordu bietan", "", "02:00 14:00"),
        ("ordu bat eta erdietan", "", "01:30 13:30"),
        ("seiak aldera", "", "06:00 18:00"),
        ("martxoaren 15ean 19:30ean", "03-15", "19:30"),
        ("martxoak 20, 6etatik 7etara", "03-20", "06:00 18:00"),
        ("11n, 17:00etan", "03-11", "17:00"),
        ("biharko 18:00etako erreserba", "03-09", "18:00"),
        ("datorren asteko ostegunean", "03-18", ""),
        ("joan den ostiralean", "03-05", ""),
        ("bi egun barru", "03-10", ""),
        ("atzo", "03-07", ""),
        ("el domingo de mañana, a las 9,30", "03-14", "09:30"),
        ("la reserva de mañana", "03-09", ""),
        ("buenas tardes, quiero una pista para dos", "", ""),
        ("arratsalde on, pista bat nahi dut ordu bat jokatzeko", "", ""),
        ("pista bat ordubetez, biak batera", "", ""),
        ("somos 4, tarjeta 12345678", "", ""),
    ],
)
def test_days_and_times_as_people_say_them(text, day, times):
    assert read(text)("day") == [f"2027-{day}"] * bool(day)
    assert read(text)("times") == [times.split()] * bool(times)


def test_part_of_the_day_gives_all_its_times_and_is_not_tomorrow():
    [morning] = read("por la mañana")("period")
    assert "09:30" in morning and "17:00" not in morning and not read("por la mañana")("day")
    assert read("mañana por la tarde")("day") == ["2027-03-09"]
    assert "17:00" in read("arratsaldean")("period")[0]


def test_number_alone_means_what_was_asked():
    assert read("15", asked="day")("day") == ["2027-03-15"]
    assert read("15", asked="times")("times") == [["15:00"]]
    assert read("seis", asked="times")("times") == [["06:00", "18:00"]]
    assert not read("15")("day")
    assert (read("las dos", asked="booking")("position"), read("a las dos", asked="booking")("position")) == (
        [(0, None)],
        [],
    )


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("retrásala dos horas", 120), ("media hora antes", -30), ("ordubete lehenago", -60), ("30 minutu geroago", 30)],
)
def test_earlier_and_later(text, minutes):
    assert (read(text)("shift"), read(text)("times")) == ([minutes], [])


@pytest.mark.parametrize(
    ("text", "part"),
    [("31 de febrero", "day"), ("otsailaren 30ean", "day"), ("el 45", "day"), ("a las 25:00", "times")],
)
def test_impossible_values_are_told_apart_from_missing_ones(text, part):
    assert read(text)(part) == [None]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 120), st.times(), st.sampled_from(LANGUAGES))
def test_reads_back_the_dates_that_the_bot_writes(ahead, clock, language):
    day = MONDAY + timedelta(ahead)
    details = read(f"{Wording(language).day(day)}, {clock:%H:%M}")
    assert (details("day"), details("times")) == ([day.isoformat()], [[f"{clock:%H:%M}"]])


PIECES = [
    "a las",
    "el",
    "de",
    "y media",
    "menos",
    "ordu",
    "etan",
    "ean",
    "0",
    "7",
    "24",
    "99",
    "٣",
    ":",
    "/",
    " ",
    "0000",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)), st.sampled_from([None, "day", "times"]))
def test_any_text_is_read_without_an_error(pieces, asked):
    for joint in ("", " "):
        text = joint.join(pieces)
        assert all(each.start < each.end for each in read_mentions(text, [], load_town(), MONDAY, asked))


@pytest.mark.parametrize(
    ("text", "facility"),
    [
        ("frontoian", "fronton"),
        ("pilotalekurako", "fronton"),
        ("padelean", "padel"),
        ("PADEL", "padel"),
        ("igerilekuaren ordutegia", "pool"),
        ("las piscinas", "pool"),
        ("fútbol sala", "hall"),
        ("campo de [fútbol sala](sport)", "hall"),
        ("[fronotn](facility)", "fronton"),
        ("[golf](sport)", None),
        ("¿qué tenéis? una palabra", None),
    ],
)
def test_facilities_with_and_without_endings(text, facility):
    assert read(text)("facility") == ([facility] if facility else [])


def test_card_and_pin_in_one_message():
    details = read("1234 5678ko txartela, PINa 004321")
    assert (details("card_number"), details("pin")) == (["12345678"], ["004321"])
    assert read("1234567")("card_number") == read("1234567")("pin") == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ane Etxeberria", "Ane Etxeberria"),
        ("hola, me llamo [maría de la fuente](person)", "María de la Fuente"),
        ("Ni [Jon O'Shea](person)-Agirre naiz.", "Jon O'Shea-Agirre"),
        ("[Miren Lasa](person)ren izenean", "Miren Lasa"),
        ("[Soy Wei Zhang](person)", "Wei Zhang"),
        ("Ane", None),
        ("<b>Ane</b> Lasa", None),
        ("No Quiero Seguir", None),
        ("para mi cuñada", None),
    ],
)
def test_full_names(text, name):
    assert read(text, asked="holder")("holder") == [name] * bool(name)
