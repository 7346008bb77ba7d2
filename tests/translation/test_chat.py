import logging
import traceback

import pytest

from rasa_nluxfer.translation import chat
from rasa_nluxfer.translation.chat import Chat
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed
from tests.translation.stubs import chat_server


def test_a_chatty_answer_becomes_versions():
    answer = '<think>hm\nwell</think>Here they are:\n\n1. "bat"\n2) bi\n- 3. pista\n4. lau'
    with chat_server(lambda _: answer) as (url, requests):
        assert dict(Chat(url, "m").translate(["[uno](1)"], "es", "eu", 3)) == {"[uno](1)": ["bat", "bi", "3. pista"]}
    instructions = requests[0]["messages"][0]["content"]
    assert "from Spanish into Basque" in instructions and "3 different" in instructions and "marker" in instructions


def test_the_key_goes_to_the_server_and_nowhere_else(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NLUXFER_CHAT_KEY", "sk-secret")
    caplog.set_level(logging.DEBUG)
    answers = {"uno": "bat sk-secret", "dos": (401, {"error": {"message": "bad key sk-secret"}}), "tres": "hiru"}
    path = tmp_path / "translations.jsonl"
    with (
        chat_server(answers.get) as (url, requests),
        pytest.raises(TranslatorFailed, match=r"'dos'.*bad key") as raised,
    ):
        Memory(path).translate(answers, "es", "eu", Chat(url, "m"))
    assert requests[0]["authorization"] == "Bearer sk-secret"
    assert "hiru" in path.read_text()
    assert "sk-secret" not in path.read_text() + caplog.text + "".join(traceback.format_exception(raised.value))


def test_the_key_of_another_service_is_not_sent(monkeypatch):
    monkeypatch.delenv("NLUXFER_CHAT_KEY", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-other")
    with chat_server(str) as (url, requests):
        list(Chat(url, "m").translate(["uno"], "es", "es", 1))
    assert "sk-other" not in str(requests)


def test_a_server_of_another_kind():
    with chat_server(lambda _: (200, {"hello": 1})) as (url, _), pytest.raises(TranslatorFailed, match="no chat compl"):
        list(Chat(url, "m").translate(["uno"], "es", "eu", 1))


def test_a_missing_client_names_the_extra(monkeypatch):
    monkeypatch.setattr(chat, "find_spec", lambda _: None)
    with chat_server(str) as (url, _), pytest.raises(NotInstalled, match=r"\.\[chat\]"):
        list(Chat(url, "m").translate(["uno"], "es", "eu", 1))
