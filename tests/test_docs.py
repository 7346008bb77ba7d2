import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import rasa_nluxfer
from rasa_nluxfer.core.config import PRESETS

ROOT = Path(__file__).parents[1]
PRESET = YAML(typ="safe").load(PRESETS["default"])


@pytest.mark.parametrize("name", ["MultilingualEncoder", "IntentClassifier", "SlotExtractor", "LanguageDetector"])
def test_option_tables_match_the_code(name):
    page = "reply-language.md" if name == "LanguageDetector" else "components.md"
    section = (ROOT / "docs" / page).read_text("utf-8").split(f"## {name}\n")[1]
    documented = dict(re.findall(r"^\| `(\w+)` \| (?:`(.*?)` )?\|", section.strip().split("\n\n")[0], re.MULTILINE))
    defaults = getattr(rasa_nluxfer, name).get_default_config()
    assert documented == {key: "" if value is None else str(value) for key, value in defaults.items()}


def test_every_preset_is_listed():
    page = (ROOT / "docs" / "components.md").read_text("utf-8")
    assert set(re.findall(r"^\| \[`(\w+)`\]", page, re.MULTILINE)) == set(PRESETS)


@pytest.mark.parametrize("page", ["README.md", "docs/components.md"])
def test_the_documented_pipeline_is_the_preset(page):
    block = re.search(r"```yaml\n(pipeline:.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]
    assert YAML(typ="safe").load(block)["pipeline"] == PRESET["pipeline"]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], path


@pytest.mark.slow
def test_the_preset_trains_and_answers_unedited(train_nlu):
    data = """\
nlu:
- intent: book_court
  examples: |
    - quiero reservar una pista de [tenis](sport)
    - resérvame una pista de [pádel](sport)
- intent: ask_price
  examples: |
    - ¿cuánto cuesta el abono?
    - precio de la tarjeta
"""
    bot = train_nlu(PRESET["pipeline"], data, language=PRESET["language"])
    texts = [
        "tenis pista bat erreserbatu nahi dut",
        "zenbat balio du txartelak?",
        "zzkq wwpx",
        "¿quién pintó el Guernica?",
    ]
    parses = [bot.parse(text) for text in [*texts, "", "a " * 500_000]]
    assert [parse["intent"]["name"] for parse in parses] == ["book_court", "ask_price", *["nlu_fallback"] * 4]
    assert [entity["value"] for entity in parses[0]["entities"]] == ["tenis"]
