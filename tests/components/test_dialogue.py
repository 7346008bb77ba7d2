"""The detector and the reply generator in a bot with stories, one of them end to end."""

import asyncio
import uuid
from collections import Counter

import pytest
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.test import test as run_test_stories
from rasa.model_training import train
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.utils.io import write_yaml
from rasa.utils.endpoints import EndpointConfig

from rasa_nluxfer import ReplyGenerator
from tests.language.test_duckling import duckling  # noqa: F401

pytestmark = pytest.mark.slow

DOMAIN = """\
intents: [greet, book, greet+book, faq, switch]
entities:
- city
- sport
- language: {influence_conversation: false}
- requested_language: {influence_conversation: false}
slots:
  language:
    {type: text, initial_value: es, influence_conversation: false, mappings: [{type: from_entity, entity: language}]}
  requested_language:
    {type: text, influence_conversation: false, mappings: [{type: from_entity, entity: requested_language}]}
responses:
  utter_reply:
  - {text: es, buttons: [{title: sí, payload: quiero reservar}]}
  - {text: eu, buttons: [{title: bai, payload: quiero reservar}], condition: [{type: slot, name: language, value: eu}]}
"""
STORIES = """\
rules:
- {rule: greet, steps: [{intent: greet}, {action: utter_reply}]}
- {rule: book, steps: [{intent: book}, {action: utter_reply}]}
- {rule: faq, steps: [{intent: faq}, {action: utter_reply}]}
- {rule: switch, steps: [{intent: switch}, {action: utter_reply}]}
- {rule: both, steps: [{intent: greet+book}, {action: utter_reply}]}
stories:
- {story: by intent, steps: [{intent: greet}, {action: utter_reply}]}
- {story: end to end, steps: [{user: eskerrik asko}, {action: utter_reply}]}
"""
BASQUE, SPANISH = "Eibarren igeri egin nahi dut", "cuánto cuesta el abono anual"


@pytest.fixture(scope="module")
def agent(pipeline, nlu, duckling, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("dialogue")
    # TED is here to make Rasa featurize stories. Barely trained, it must not outvote the rules.
    ted = {"epochs": 1, "e2e_confidence_threshold": 2, "entity_recognition": False}
    ted["number_of_transformer_layers"] = {"text": 0, "action_text": 0, "label_action_text": 0, "dialogue": 0}
    policies = [{"name": "RulePolicy"}, {"name": "TEDPolicy", **ted}]
    steps = pipeline(language={"metadata_key": "user.locale"})
    steps += [{"name": "rasa_nluxfer.MultilingualDuckling", "url": duckling.url, "locale": "es_MX"}]
    config = {"assistant_id": "test", "language": "es", "pipeline": steps, "policies": policies}
    write_yaml(config, folder / "config.yml")
    for name, text in {"domain.yml": DOMAIN, "stories.yml": STORIES, "nlu.yml": nlu}.items():
        (folder / name).write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return Agent.load(folder / train("domain.yml", "config.yml", ["nlu.yml", "stories.yml"]).model)


def languages(agent, *texts, **user):
    """The language slot after each message of a new conversation."""

    async def converse():
        sender, found = uuid.uuid4().hex, []
        for text in texts:
            await agent.handle_message(UserMessage(text, sender_id=sender, metadata={"user": user}))
            found.append((await agent.tracker_store.retrieve(sender)).get_slot("language"))
        return " ".join(found)

    return asyncio.run(converse())


def test_the_language_sticks_until_a_real_switch(agent):
    assert languages(agent, BASQUE, "ok", "18:00", "Getxo", "👍", "/greet", SPANISH) == "eu eu eu eu eu eu es"
    assert languages(agent, "ok") == "es"


def test_a_buttons_free_text_is_understood_and_keeps_the_language(agent):
    assert languages(agent, BASQUE, "quiero reservar", "quiero reservar yoga en Getxo") == "eu eu es"


def test_the_channel_gives_the_start_even_to_a_payload(agent):
    assert languages(agent, "/greet", "ok", SPANISH, "ok", locale="eu-ES") == "eu eu es es"
    assert languages(agent, "18:00", locale="EU") == "eu"
    assert [languages(agent, "kaixo", locale=locale) for locale in ("fr", 7, {}, None)] == ["eu"] * 4


def test_duckling_gets_the_language_that_this_message_switches_to(agent, duckling, monkeypatch):  # noqa: F811
    monkeypatch.setattr("rasa_nluxfer.core.duckling.has_rules", lambda _: True)  # It has no Basque.
    duckling.locales.clear()
    languages(agent, SPANISH, BASQUE, "18:00", SPANISH)
    assert duckling.locales == ["es_MX", "eu_XX", "eu_XX", "es_MX"]


def test_fifty_turns_get_their_own_conversations_language_and_buttons(agent):
    async def converse():
        opening = [("ane", BASQUE), ("juan", SPANISH)]
        turns = opening + [("ane", "ok"), ("juan", "ok"), ("ane", BASQUE)] * 25
        return [reply for sender, text in turns for reply in await agent.handle_text(text, sender_id=sender)]

    replies = Counter((r["recipient_id"], r["text"], *r["buttons"][0].values()) for r in asyncio.run(converse()))
    assert replies == {("ane", "eu", "bai", "quiero reservar"): 51, ("juan", "es", "sí", "quiero reservar"): 26}


def test_a_request_outranks_detection(agent):
    asked = ["puedes responder en euskera", SPANISH, "háblame en castellano", BASQUE]
    assert languages(agent, *asked) == "eu eu es es"


def test_test_stories_see_no_language_entity(agent, tmp_path):
    story = "stories:\n- story: a\n  steps:\n  - {user: kaixo, intent: greet}\n  - action: utter_reply\n"
    (tmp_path / "test_stories.yml").write_text(story, "utf-8")
    stories = str(tmp_path / "test_stories.yml")
    scores = asyncio.run(run_test_stories(stories, agent, out_directory=str(tmp_path), e2e=True))
    assert scores["accuracy"] == 1 and "story: a" not in (tmp_path / "failed_test_stories.yml").read_text("utf-8")


def variation(text, channel=None, **slots):
    conditions = [{"type": "slot", "name": name, "value": value} for name, value in slots.items()]
    return {"text": text, **({"condition": conditions} if slots else {}), **({"channel": channel} if channel else {})}


@pytest.mark.parametrize(
    ("slots", "channel", "expected", "warns"),
    [
        ({"language": "es"}, "rest", "es", False),
        ({"language": "eu"}, "rest", "eu", False),
        ({"language": "es", "member": True}, "rest", "es member", False),
        ({"language": "eu", "member": True}, "rest", "eu member", False),
        ({"language": "eu"}, "slack", "es slack", True),
        ({"language": "ca"}, "rest", "es", True),
    ],
)
def test_replies(slots, channel, expected, warns, caplog):
    domain = Domain.from_yaml(DOMAIN.replace("responses:", "  member: {type: bool, mappings: []}\nresponses:"))
    domain.responses["utter_reply"] += [
        variation("es member", member=True),
        variation("eu member", member=True, language="eu"),
        variation("es slack", "slack"),
    ]
    tracker = DialogueStateTracker.from_events("a", [SlotSet(*slot) for slot in slots.items()], domain.slots)
    generator = ReplyGenerator(EndpointConfig(), domain)
    assert {asyncio.run(generator.generate("utter_reply", tracker, channel))["text"] for _ in range(20)} == {expected}
    assert caplog.text.count("utter_reply has no variation") == warns
