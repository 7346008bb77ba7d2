import shutil

import pytest
from playwright.sync_api import sync_playwright

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.evaluation.page import render_page
from rasa_nluxfer.evaluation.results import Prediction

MARKUP = '"></title><img src=x><script>document.title=1</script> &amp; {{ 7 * 7 }}'


def test_the_page_stands_alone_and_users_text_stays_text(report, tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    span = Span(0, len(MARKUP), f"<i>{MARKUP}", f"<u>{MARKUP}", MARKUP)
    odd = Example(MARKUP, "<em>intent", (span,), MARKUP)
    pairs = [(odd, Prediction("<s>other", 0.99)), (Example("hola " + "a" * 300, "greet"), Prediction(None, 0))]
    path = tmp_path / "report.html"
    path.write_bytes(render_page(report(pairs, [odd])))

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 400, "height": 800})
        requests, logged = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: logged.append(message.text))
        page.goto(path.as_uri())
        assert (requests, logged) == ([path.as_uri()], [])
        assert page.locator("img, script, i, u, s, em").count() == 0
        for part in ("#overlap", "#scores", ".confusions", ".doubts", ".entities"):
            assert MARKUP in page.locator(part).last.text_content()
        assert "<em>intent taken for <s>other" in page.locator(".confusions").last.inner_text()
        assert "test.yml, line 1" in page.locator(".confusions").last.inner_text()
        assert "<em>intent" in page.locator(".needs").last.inner_text()
        assert page.locator("svg circle").count() == 2
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
