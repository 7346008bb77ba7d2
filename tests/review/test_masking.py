import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.review.masking import masked
from rasa_nluxfer.workbook.marks import ADDRESS, filled

ADDRESSES = [
    "ane.agirre+club@correo.example.org",
    "ANE_AGIRRE@EXAMPLE.ORG",
    "iñaki.o'neill@euskaltel.eus",
    "ane @ example . org",
    "ane@ example.org",
    "ane@example",
    "ane@example,com",
    "ane@example com",
    "ane@@example.org",
    "ane(at)example(dot)org",
    "ane [at] example [dot] org",
    "ane_at_example.org",
    "ane at example dot org",
    "ane dot agirre at gmail",
    "ane punto agirre 85 arroba example punto es",
    "ane guion bajo agirre ARROBA example.es",
    "ane abildua example puntu eus",
    "ane a bildua example puntu eus",
    "aneagirre gmail.com",
    "aneagirrehotmail.es",
    "ane%40example.org",
    "ａｎｅ＠ｅｘａｍｐｌｅ．ｏｒｇ",
    "ane\u200d@example.org",
    "@ane_agirre",
]
NUMBERS = {
    "600123456": "•••••••••",
    "+34 600 12 34 56": "+•• ••• •• •• ••",
    "(943) - 12.34.56": "(•••) - ••.••.••",
    "06.12.10.20.30": "••.••.••.••.••",
    "01/02/03/04/05": "••/••/••/••/••",
    "600 12/03 45": "••• 12/03 ••",
    "6 0 0 1 2 3": "• • • • • •",
    "600, 123 y 456": "•••, ••• y •••",
    "600\u00a0123\u2011456": "•••\u00a0•••\u2011•••",
    "6OO 123 456": "•¤¤ ••• •••",
    "٠٥٠١٢٣٤٥٦٧": "••••••••••",
    "６００１２３４５６": "•••••••••",
    "电话一三八零零一三八": "电话••••••••",
    "seis cero cero, Dieciséis treinta y dos": "• • •, • • y •",
    "sei zero zero 12 hogeita bat": "• • • •• • •",
    "six double oh one two": "• • • • •",
    "12345678Z": "••••••••¤",
    "12.345.678-Z": "••.•••.•••-¤",
    "12345678 Z": "•••••••• ¤",
    "x1234567l": "¤•••••••¤",
    "X-1234567-L": "¤-•••••••-¤",
    "RSSMRA85T10A562S": "¤¤¤¤¤¤••¤••¤•••¤",
    "078-05-1120": "•••-••-••••",
    "1985-03-12-1234": "••••-••-••-••••",
    "12/03/1985": "••/••/••••",
    "ES91 2100 0418 4502 0005 1332": "¤¤•• •••• •••• •••• •••• ••••",
    "nl91abna0417164300": "¤¤••¤¤¤¤••••••••••",
    "4111-1111-1111-1111": "••••-••••-••••-••••",
    "**** 4321": "**** ••••",
    "12345678ko txartela": "••••••••ko txartela",
    "PINa 482 913 da": "PINa ••• ••• da",
    "pin482913": "¤¤¤••••••",
    "PIN 2027": "PIN ••••",
    "pin: 20 27": "pin: •• ••",
    "CVV 123": "CVV •••",
    "12345678 z": "•••••••• ¤",
    "12.345.678 - y": "••.•••.••• - ¤",
    "x 1234567 l": "¤ ••••••• ¤",
    "QQ 12 34 56 C": "¤¤ •• •• •• ¤",
    "600123456 y gracias": "••••••••• y gracias",
    "GB29 NWBK 6016 1331 9268 19": "¤¤•• ¤¤¤¤ •••• •••• •••• ••",
    "nl91 abna 0417 1643 00": "¤¤•• ¤¤¤¤ •••• •••• ••",
    "es 91 2100 0418 4502 0005 1332": "¤¤ •• •••• •••• •••• •••• ••••",
    "ES 9121000418450200051332": "¤¤ ••••••••••••••••••••••",
    "MT84 MALT 0110 0001 2345 MTLC AST0 01S": "¤¤•• ¤¤¤¤ •••• •••• •••• ¤¤¤¤ ¤¤¤• ••¤",
    "Prüfziffer 737": "Prüfziffer •••",
    "cvc uno dos tres": "cvc • • •",
    "4 5 6": "• • •",
    "12345678 letra Z": "•••••••• letra ¤",
    "IT 60 X 05428 11101 000000123456": "¤¤ •• ¤ ••••• ••••• ••••••••••••",
    "09/28": "••/••",
    "9/28": "•/••",
    "11 - 29": "•• - ••",
    "09.28": "••.••",
    "09/2028": "••/••••",
    "2028-09": "••••-••",
    "March 2028": "March ••••",
    "caduca 08.30": "caduca ••.••",
    "2031": "••••",
    "doğrulama 2024": "doğrulama ••••",
    "code de 2024": "code de ••••",
    "A7K9QZ": "¤•¤•¤¤",
    "12345678 14/03/2027 18:00": "•••••••• 14/03/2027 18:00",
}
HARMLESS = [
    "el 14/03/2027 a las 18:30",
    "2027-03-15, 18:00-19:00",
    "de 18.30 - 19.30",
    "martxoaren 15ean, 18:00etan",
    "2027ko ikastaroak",
    "el curso de 2027",
    "a las siete y cuarenta y cinco",
    "somos 2 adultos y 3 niños",
    "¿cuesta 1.200 € o 35,50?",
    "see you at 18h30 at the pool",
    "I am at home. Can you help?",
    "no me llega a mi gmail",
    "he olvidado el PIN",
    "el 14/03 o el 5/12 a las 10.30",
    "el 14 de marzo de 2027",
    "March 14, 2027 at 9:30",
    "on 3rd March 2027",
    "is it valid on 14/03/2027?",
    "de 10-12 personas",
    "son 150 euros, $249.99 o 300€",
    "el código no llega desde las 18:30",
]


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_is_hidden_however_it_is_spelt(address):
    assert masked(f"mi correo: {address}, gracias") == f"mi correo: {ADDRESS}, gracias"


@pytest.mark.parametrize(("number", "hidden"), NUMBERS.items())
def test_a_number_keeps_only_its_shape(number, hidden):
    assert masked(f"es el {number}, gracias") == f"es el {hidden}, gracias"


@pytest.mark.parametrize("text", HARMLESS)
def test_dates_times_and_small_numbers_stay(text):
    assert masked(text, ["es", "en"]) == text


@given(
    st.lists(st.text("0123456789", min_size=1, max_size=4), min_size=5, max_size=8),
    st.sampled_from(["", " ", "-", ".", " - ", "/", "_", ", "]),
    st.sampled_from(["", "tel", "+", "nº ", "电话"]),
)
def test_no_digit_of_a_grouped_number_is_left(groups, separator, before):
    assert not re.search(r"\d", masked(f"{before}{separator.join(groups)} da"))


@pytest.mark.parametrize("text", [*ADDRESSES, *NUMBERS])
def test_made_up_values_fit_the_mask_exactly(text):
    hidden = masked(text)
    made_up = filled(hidden, text)
    assert len(made_up) == len(hidden) and not set(made_up) & set("•¤")


def test_an_address_ends_where_a_script_without_spaces_begins():
    assert masked("我的邮箱是ane@example.org请回复") == f"我的邮箱是{ADDRESS}请回复"


def test_a_month_and_year_are_hidden_in_the_bots_languages():
    assert masked("hasta marzo de 2028", ["es"]) == "hasta marzo de ••••"


def test_a_users_own_bullet_is_not_taken_for_a_mask():
    assert filled(masked("• hola"), "seed") == "· hola"
