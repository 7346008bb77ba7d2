"""The whole job, on the example bot without its Basque. What was taken out stands in for the translator."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.replies import pair_up, responses_of
from rasa_nluxfer.core.yaml_file import dump_yaml
from rasa_nluxfer.workbook.marks import labels_of, marked
from rasa_nluxfer.workbook.vocabulary import Vocabulary

EXAMPLE_BOT = Path(__file__).parents[2] / "example_bot"
STOCK_PIPELINE = ["WhitespaceTokenizer", "CountVectorsFeaturizer", "DIETClassifier", "EntitySynonymMapper"]


def remove_basque(project):
    for path in [*Path().glob("*/nlu/eu.yml"), *Path().glob("translations.*"), Path("tests/test_stories.yml")]:
        path.unlink()
    nlu, domain, config = map(project.yaml, ("data/nlu/es.yml", "domain.yml", "config.yml"))
    for block in nlu["nlu"]:
        if "intent" in block:
            block["examples"] = "".join(f"- {item['text']}\n" for item in block["examples"])
        elif block.get("synonym") == "eu":  # A Spanish example uses this word, which only the Basque file listed.
            block["examples"] += "- euskara\n"
    del domain["slots"]["language"]
    domain["entities"] = [entity for entity in domain["entities"] if "language" not in entity]
    for variations in domain["responses"].values():
        variations[:] = [v for v in variations if all(c["name"] != "language" for c in v.get("condition", []))]
    config["pipeline"] = [{"name": name} for name in STOCK_PIPELINE]
    # No action server runs here, so rules send these replies.
    rules = [{"rule": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]} for name in ("help", "thanks")]
    Path("data/rules.yml").write_text(dump_yaml({"version": "3.1", "rules": rules}), encoding="utf-8")
    for path, data in (("data/nlu/es.yml", nlu), ("domain.yml", domain), ("config.yml", config)):
        Path(path).write_text(dump_yaml(data), encoding="utf-8")


class Translator:
    def __init__(self, bot):
        self.vocabulary = Vocabulary(bot)
        self.spanish = {marked(example): example for example in self.vocabulary.originals}
        self.basque = [example for example in bot.nlu.examples if example.language == "eu"]
        pairs = [pair for variations in responses_of(bot) for pair in pair_up(variations, "es", "eu")[0]]
        self.replies = {phrase.source.strip(): phrase.translation for pair in pairs for phrase in pair.phrases}

    def meaning(self, example):
        return example.intent, {
            label: self.vocabulary.value_of(example, s[0]) for label, s in labels_of(example).items()
        }

    def cell(self, source, note):
        lines = [self.example(source) for _ in range(2 if "one on each line" in (note or "") else 1)]
        return "\n".join(filter(None, lines))

    def example(self, source):
        """An unused Basque example with the same intent and values. With none, the row stays empty."""
        for example in self.basque:
            if self.meaning(example) == self.meaning(self.spanish[source]):
                self.basque.remove(example)
                return marked(example)
        return None


@pytest.mark.slow
def test_a_spanish_bot_learns_basque(in_folder):
    from rasa.core.agent import Agent

    project = in_folder(EXAMPLE_BOT)
    translator = Translator(Bot())
    remove_basque(project)
    spanish = {name: variations[0]["text"] for name, variations in project.yaml("domain.yml")["responses"].items()}

    project.run("init --languages es eu --yes")
    project.run("export --to eu --budget 96 --out eu.xlsx")
    project.translate({row[3]: translator.cell(row[3], row[2]) for row in project.rows("Examples")})
    project.translate({row[3]: translator.replies[row[3]] for row in project.rows("Replies")})
    project.translate({"natación": "igeriketa"})
    project.run("import eu.xlsx")
    trained = subprocess.run([sys.executable, "-m", "rasa", "train"], capture_output=True, text=True)
    assert trained.returncode == 0, trained.stderr

    agent = Agent.load("models")

    def reply_to(text):
        return asyncio.run(agent.handle_text(text, sender_id="ane"))[0]["text"]

    assert reply_to("Zertan lagun diezadakezu zuk?") == translator.replies[spanish["utter_help"]]
    assert reply_to("Mila esker laguntzagatik") == translator.replies[spanish["utter_thanks"]]
    assert reply_to("Muchas gracias por toda la ayuda") == spanish["utter_thanks"]
    parsed = asyncio.run(agent.parse_message("igeriketa ikastaroan izena eman nahi nuke"))
    assert parsed["intent"]["name"] == "course_enrol"
    assert [(entity["entity"], entity["value"]) for entity in parsed["entities"]] == [("sport", "swimming")]
