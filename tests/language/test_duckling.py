"""Against a stand-in that reads requests as Duckling's exe/ExampleMain.hs does. It knows one word a language."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from rasa_nluxfer.core.duckling import locale_for

TWENTY = {"EN": "twenty", "ES": "veinte", "DE": "zwanzig", "NB": "tjue", "PT": "vinte"}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.locales.append(form.get("locale"))
        parts = form.get("locale", "").upper().split("_")
        word = TWENTY[parts[0] if len(parts) == 2 and parts[0] in TWENTY else "EN"]
        start = form.get("text", "").find(word)
        found = {"body": word, "start": start, "end": start + len(word), "dim": "number", "latent": False}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps([found | {"value": {"type": "value", "value": 20}}] * (start >= 0)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def duckling():
    with HTTPServer(("127.0.0.1", 0), StandIn) as server, pytest.MonkeyPatch.context() as patch:
        patch.delenv("RASA_DUCKLING_HTTP_URL", raising=False)
        server.url, server.locales = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("language", "configured", "locale"),
    [
        ("en", "en_GB", "en_GB"),
        ("de", "en_GB", "de_XX"),
        ("es-mx", "es_ES", "es_MX"),
        ("eu", "es_ES", "es_ES"),
        ("eu", None, None),
        (None, "en_GB", "en_GB"),
    ],
)
def test_locales(language, configured, locale):
    assert locale_for(language, configured) == locale


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text"),
    [("es", "son veinte"), ("de", "zwanzig"), ("no", "tjue"), ("pt-br", "vinte"), ("eu", "twenty")],
)
def test_numbers_are_read_in_the_conversations_language(duckling, language, text):
    from rasa.shared.nlu.training_data.message import Message

    from rasa_nluxfer import MultilingualDuckling
    from rasa_nluxfer.components.language_detector import REPLY_LANGUAGE

    component = MultilingualDuckling(MultilingualDuckling.get_default_config() | {"url": duckling.url})
    [message] = component.process([Message({"text": text, REPLY_LANGUAGE: language})])
    assert [(e["value"], e["extractor"]) for e in message.get("entities")] == [(20, "DucklingEntityExtractor")]
