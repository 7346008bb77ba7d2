"""The action driven without Rasa, for the fast tests; the real bot behind its launcher, for the slow ones."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher
from ruamel.yaml import YAML

from benchmarks.residents import MONDAY_NOON, Chat, copy_bot
from benchmarks.workers import free_ports
from example_bot.actions.conversation import Respond
from example_bot.actions.store.cards import issue_card
from example_bot.actions.town import BOT_FOLDER, Town, load_town
from rasa_nluxfer.core.examples import to_entity
from rasa_nluxfer.core.markup import parse_annotated

DOMAIN = YAML(typ="safe").load(BOT_FOLDER / "domain.yml")


@pytest.fixture
def town(monkeypatch, tmp_path):
    """The shipped town at a fixed time, with an empty database."""
    monkeypatch.setenv("SPORTS_DATABASE", str(tmp_path / "sports.db"))
    monkeypatch.setattr(Town, "now", lambda _: MONDAY_NOON)
    return load_town()


@pytest.fixture
def card(town):
    return issue_card("Ane Agirre", "general")


@pytest.fixture
def domain():
    return DOMAIN


class Call:
    """Calls the action as Rasa would, turn after turn, with the parse that the test dictates.

    The text may have Rasa's markup. `parts` gives each clause's words and intent.
    """

    def __init__(self, **slots):
        self.slots = {**dict.fromkeys(DOMAIN["slots"]), "language": "es", **slots}

    def __call__(self, text, intent="inform", confidence=0.95, ranking=(), parts=None, **entities):
        text, spans = parse_annotated(text)
        message = {
            "text": text,
            "intent": {"name": intent, "confidence": confidence},
            "intent_ranking": [{"name": name, "confidence": 0.1} for name in ranking],
            "entities": [{"entity": name, "value": value} for name, value in entities.items()],
            "parts": [
                {"start": text.index(words), "end": text.index(words) + len(words), "intent": name, "confidence": 0.95}
                for words, name in (parts or {}).items()
            ],
        }
        message["entities"] += [to_entity(span, text) for span in spans]
        tracker = Tracker("user", self.slots, message, [{"event": "user"}], False, None, {}, None)
        dispatcher = CollectingDispatcher()
        events = asyncio.run(Respond().run(dispatcher, tracker, {}))
        self.slots |= json.loads(json.dumps({event["name"]: event["value"] for event in events}))
        self.replies = dispatcher.messages
        self.texts = [self._render(reply) for reply in self.replies]
        self.buttons = [button["title"] for reply in self.replies for button in reply["buttons"]]
        return " ".join(reply["response"].removeprefix("utter_") for reply in self.replies)

    def _render(self, reply):
        """Fails on a response that the domain lacks, or a placeholder that the action left unfilled."""
        spanish, basque = (variation["text"].format(**reply) for variation in DOMAIN["responses"][reply["response"]])
        return basque if self.slots["language"] == "eu" else spanish


@pytest.fixture
def call(town):
    return Call


class Project:
    """A copy of the example bot, so that tests leave no model or database in the checkout."""

    def __init__(self, parent):
        self.folder = copy_bot(BOT_FOLDER, parent / "example_bot", "models")
        self.environment = {**os.environ, "RASA_TELEMETRY_ENABLED": "false"}
        self.environment["SPORTS_DATABASE"] = str(self.folder / "sports.db")

    def launch(self, port, actions_port, *more):
        options = ["--no-browser", "--port", str(port), "--actions-port", str(actions_port), *more]
        command = [sys.executable, "serve.py", *options]
        with (self.folder / "errors.log").open("w") as errors:
            return subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=errors, text=True
            )

    @property
    def errors(self):
        return (self.folder / "errors.log").read_text()

    @contextmanager
    def running(self):
        ports = free_ports(2)
        with self.launch(*ports) as launcher:
            try:
                printed = ""
                while "Ready" not in printed and (line := launcher.stdout.readline()):
                    printed += line
                assert "Ready" in printed, printed + self.errors
                yield Server(launcher, ports, printed)
            finally:
                launcher.terminate()

    def rasa(self, *arguments):
        command = [sys.executable, "-m", "rasa", *arguments]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)


class Server:
    def __init__(self, launcher, ports, printed):
        self.launcher, self.ports, self.printed = launcher, ports, printed
        self.url = f"http://127.0.0.1:{ports[0]}"

    def chat(self):
        return Chat(self.url)


@pytest.fixture
def untrained_project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("bot"))


@pytest.fixture(scope="session")
def server(project):
    """Trains the copy, once a session, and serves it."""
    with project.running() as server:
        yield server


@pytest.fixture
def served_card(project, server, monkeypatch):
    monkeypatch.setenv("SPORTS_DATABASE", project.environment["SPORTS_DATABASE"])
    return issue_card("Ane Agirre", "general")
