import logging
import traceback
from types import SimpleNamespace

import pytest

from rasa_nluxfer.translation import chat
from rasa_nluxfer.translation.chat import Chat
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed
from tests.translation.stubs import chat_server, completion


def ask(url, text="uno", n=3):
    return dict(Chat(url, "m").translate([text], "es", "eu", n))[text]


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(chat, "time", SimpleNamespace(sleep=(slept := []).append))
    return slept


@pytest.mark.parametrize(
    ("answer", "versions"),
    [
        ('<think>hm\nwell</think>Here they are:\n\n1. "bat"\n2) bi\n3. 3. pista\n4. lau', ["bat", "bi", "3. pista"]),
        ("The user wants Basque.\nSo: bat.\n</think>\n\nbat", ["bat"]),
        ("```\n- bat\n- 2. pista\n```", ["bat", "2. pista"]),
        ("2. pista nahi dut", ["2. pista nahi dut"]),
        ("1. pista nahi dut\n1. pista behar dut", ["1. pista nahi dut", "1. pista behar dut"]),
        ([{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "bat"}], ["bat"]),
        (completion("bat", None), ["bat"]),
        ("<think>and so on", []),
        (" \n", []),
        (None, []),
        (completion("bat\nb", "length"), []),
        (completion("bat", "content_filter"), []),
        (completion("No.", refusal="I cannot."), []),
        ((400, {"error": {"code": "content_filter"}}), []),
    ],
)
def test_an_answer_becomes_versions(answer, versions):
    with chat_server(lambda _: answer) as (url, _):
        assert ask(url) == versions


def test_the_prompt_gives_the_variety_the_number_and_the_markers():
    with chat_server(str) as (url, requests):
        list(Chat(url, "m").translate(["[uno](1)"], "es", "zh-tw", 3))
    instructions = requests[0]["messages"][0]["content"]
    assert "from Spanish into Chinese (Traditional, Taiwan)" in instructions
    assert "3 different" in instructions and "marker" in instructions
    assert requests[0]["path"] == "/v1/chat/completions"


@pytest.mark.parametrize("names_it", [True, False])
@pytest.mark.parametrize(
    "rejected", ["temperature", "seed", "max_tokens", "max_completion_tokens", "seed max_tokens max_completion_tokens"]
)
def test_a_rejected_parameter_is_left_out_from_then_on(rejected, names_it):
    def answer(_):
        sent = [name for name in rejected.split() if name in requests[-1]]
        return (400, {"error": f"Unsupported parameter {sent[0] * names_it}"}) if sent else "bat"

    with chat_server(answer) as (url, requests):
        translator = Chat(url, "m")
        assert list(translator.translate(["uno"], "es", "eu", 1)) == [("uno", ["bat"])]
        before = len(requests)
        list(translator.translate(["dos"], "es", "eu", 1))
    assert len(requests) == before + 1
    if names_it and " " not in rejected:
        assert len(requests[-1].keys() & {"temperature", "seed", "max_tokens", "max_completion_tokens"}) >= 2


def test_a_rate_limit_is_waited_out(pauses):
    answers = iter([*[(429, {})] * 4, (429, {}, ("Retry-After", "90")), "bat"])
    with chat_server(lambda _: next(answers)) as (url, _):
        assert ask(url) == ["bat"]
    assert pauses == [1, 2, 4, 8, 90]


@pytest.mark.parametrize(("body", "waits"), [({}, True), ({"error": {"code": "insufficient_quota"}}, False)])
def test_a_limit_that_does_not_lift_stops_the_work(pauses, body, waits):
    with chat_server(lambda _: (429, body)) as (url, _), pytest.raises(TranslatorFailed, match="status 429"):
        ask(url)
    assert (sum(pauses) > 600) == waits


def test_the_key_goes_to_the_server_and_nowhere_else(monkeypatch, caplog):
    monkeypatch.setenv("NLUXFER_CHAT_KEY", "sk-secret")
    caplog.set_level(logging.DEBUG)
    answers = {"uno": "bat sk-secret", "dos": (401, {"error": {"message": "bad key sk-secret"}}), "tres": "hiru"}
    finished = {}
    with (
        chat_server(answers.get) as (url, requests),
        pytest.raises(TranslatorFailed, match=r"'dos'.*bad key") as raised,
    ):
        finished.update(Chat(url, "m").translate(list(answers), "es", "eu", 1))
    assert requests[0]["headers"]["Authorization"] == "Bearer sk-secret"
    assert "hiru" in str(finished)
    assert "sk-secret" not in str(finished) + caplog.text + "".join(traceback.format_exception(raised.value))


def test_no_setting_for_another_service_is_sent(monkeypatch):
    monkeypatch.delenv("NLUXFER_CHAT_KEY", raising=False)
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "for-another")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: for-another")
    with chat_server(str) as (url, requests):
        ask(url)
    assert "for-another" not in str(requests) and "Authorization" not in requests[0]["headers"]


def test_a_server_of_another_kind():
    with chat_server(lambda _: (200, {"hello": 1})) as (url, _), pytest.raises(TranslatorFailed, match="no chat compl"):
        list(Chat(url, "m").translate(["uno"], "es", "eu", 1))


def test_a_missing_client_names_the_extra(monkeypatch):
    monkeypatch.setattr(chat, "find_spec", lambda _: None)
    with chat_server(str) as (url, _), pytest.raises(NotInstalled, match=r"\.\[chat\]"):
        list(Chat(url, "m").translate(["uno"], "es", "eu", 1))
