"""The chat page in Chromium. Set SCREENSHOT to a path to save the picture that the README shows."""

import os
import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from example_bot.actions.store.cards import sign_in
from example_bot.actions.store.database import transaction
from example_bot.actions.town import load_town

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    """Fails the test if the page asks another address for anything, or logs an error."""
    page, faults = browser.new_page(viewport={"width": 1100, "height": 870}, locale="es-ES"), []
    page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(server.url)
    expect(page.locator(".bot")).to_have_count(1)
    yield page
    page.close()
    assert not faults


def reply_to(page, act):
    before = page.locator(".bot").count()
    act()
    expect(page.locator(".bot")).to_have_count(before + 1)
    return page.locator(".bot").last


def type_in(page, text):
    """By keyboard alone, so the focus must already be in the box."""
    page.keyboard.insert_text(text)
    return reply_to(page, lambda: page.keyboard.press("Enter"))


def test_book_in_basque_then_cancel_in_spanish(page, served_card):
    town = load_town()
    tomorrow = town.now().date() + timedelta(1)
    day = "etzi" if town.is_holiday(tomorrow) else "bihar"
    number, pin = served_card

    expect(type_in(page, f"Padel pista bat hartu nahi nuke {day} goizeko 11etan")).to_contain_text("zure txartelaren")
    expect(page.locator("html")).to_have_attribute("lang", "eu")
    analysis = page.locator("#parses > li").first
    expect(analysis.locator(".language")).to_have_text("eu")
    expect(analysis.locator("code").first).to_have_text("facility_book")
    expect(analysis.locator("mark").first).to_contain_text("Padel")

    type_in(page, number)
    expect(page.locator("#message")).to_have_attribute("type", "password")
    expect(type_in(page, pin)).to_contain_text("11:00–12:00")
    assert pin not in page.content()
    expect(reply_to(page, page.get_by_role("button", name="Bai").click)).to_contain_text("Erreserba eginda")

    expect(type_in(page, "Al final no podemos ir, anula la reserva")).to_contain_text("¿Anulo esta reserva?")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.get_by_role("button", name="Sí")).to_be_enabled()
    if path := os.environ.get("SCREENSHOT"):
        page.screenshot(path=path)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    expect(reply_to(page, lambda: page.keyboard.press("Enter"))).to_contain_text("Reserva anulada")
    expect(type_in(page, "¿Qué reservas tengo?")).to_contain_text("No tienes reservas")


def test_markup_is_shown_as_text(page):
    markup = '🏊 <img src="x"><b>pádel</b> &amp;'
    type_in(page, markup)
    expect(page.locator(".you p")).to_have_text(markup)
    page.locator("mark small").evaluate_all("labels => labels.forEach(label => label.remove())")
    expect(page.locator("#parses p")).to_have_text(markup)

    answer = {"replies": [{"text": markup, "buttons": [{"title": markup, "payload": "/greet"}]}], "language": "es"}
    entity = {"start": 18, "end": 23, "entity": "<b>sport</b>", "value": markup}
    answer["parse"] = {"text": markup, "language": markup, "intents": [], "entities": [entity]}
    page.route("**/messages", lambda route: route.fulfill(json=answer | {"id": route.request.post_data_json["id"]}))
    expect(type_in(page, markup).locator("p, button")).to_have_text([markup, markup])
    assert page.locator("mark").first.evaluate("mark => mark.firstChild.data") == "pádel"
    expect(page.locator("img, b")).to_have_count(0)


def test_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    type_in(page, "¿Qué cursos hay?")
    expect(page.locator("#panel")).to_be_hidden()
    page.get_by_role("button", name="Análisis").click()
    for part in ("#panel", "#message", "#composer button"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_long_reply_opens_at_its_start_and_buttons_follow_the_language(page):
    page.set_viewport_size({"width": 360, "height": 480})
    expect(reply_to(page, page.get_by_role("button", name="Euskara").click)).to_contain_text("Txartela eskatu")
    lines = type_in(page, "Zer ikastaro daude?").locator("p")
    expect(lines.first).to_be_in_viewport(ratio=0.99)
    expect(lines.last).not_to_be_in_viewport()


def test_a_new_card_outlives_a_double_tap_a_dropped_reply_and_a_reload(page, served_card):
    page.set_viewport_size({"width": 360, "height": 640})
    type_in(page, "Quiero hacerme la tarjeta")
    type_in(page, "Edurne Paz Oca")
    page.evaluate("""() => new MutationObserver(() => document.querySelector(".choices button")?.click())
        .observe(document.querySelector("#log"), {childList: true})""")  # a finger that taps whatever appears
    expect(reply_to(page, page.get_by_role("button", name="General").click)).to_contain_text("¿Hago la tarjeta?")
    expect(page.get_by_role("button", name="Sí")).to_be_enabled()

    page.route("**/messages", lambda route: (route.fetch(), route.fulfill(body="cut off")), times=1)
    page.get_by_role("button", name="Sí").click()
    page.get_by_role("button", name="Reintentar").click()
    expect(page.locator("#card")).to_be_in_viewport(ratio=0.99)
    number, pin = (page.locator(part).inner_text() for part in ("#card-number", "#card-pin"))
    assert sign_in(number, pin) and pin not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    with transaction() as database:
        assert database.execute("SELECT number FROM cards WHERE holder = 'Edurne Paz Oca'").fetchall() == [(number,)]

    page.reload()
    expect(page.locator("#card-pin")).to_have_text(pin)
    expect(page.locator(".you").first).to_contain_text("Quiero hacerme la tarjeta")
    if path := os.environ.get("PHONE_SCREENSHOT"):
        page.screenshot(path=path)
    page.get_by_role("button", name="Ya los he apuntado").click()
    assert pin not in page.content()


def test_a_mistyped_pin_stays_masked_and_a_long_message_is_not_cut(page, served_card):
    type_in(page, "¿Qué reservas tengo?")
    type_in(page, served_card[0])
    type_in(page, "4829o7")
    assert "4829o7" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
    page.keyboard.insert_text("a" * 1001)
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("1001 / 1000")
    expect(page.locator("#message")).to_have_value("a" * 1001)
