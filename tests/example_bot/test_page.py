"""The chat page in Chromium. Set SCREENSHOT to a path to save the picture that the README shows."""

import os
import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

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
    page.route("**/messages", lambda route: route.fulfill(json=answer))
    expect(type_in(page, "hola").locator("p, button")).to_have_text([markup, markup])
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
