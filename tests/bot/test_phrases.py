import json

import pytest

from rasa_nluxfer.bot.phrases import address_warning, link_fault, phrases_of, placeholder_fault, texts_without_rows
from rasa_nluxfer.bot.yaml_editing import copy_of


def translated(content, start=None):
    result = copy_of(content) if start is None else start
    for phrase in phrases_of(content, result, complete=True):
        phrase.holder[phrase.key] = phrase.source.upper()
    return result


def test_only_visible_text_gets_rows():
    custom = {
        "type": "Quick Menu",
        "altText": "Our menu",
        "parse_mode": "Markdown",
        "content": "https://example.org/a menu",
        "message": "show_menu",
        "body": "menu.png",
        "text": ["Hungry?", "Pick a dish"],
        "options": [{"label": "soup", "value": "hot_soup", "id": "Soup"}, {"label": "{dish}", "payload": "I want it"}],
        "keyboard": [["Back", "/restart"]],
        "choices": ["small"],
        "facts": [{"name": "Opening hours", "value": "9 to 5"}],
    }
    sources = [phrase.source for phrase in phrases_of({"custom": custom}, None)]
    assert sources == ["Hungry?", "Pick a dish", "Our menu", "Back", "soup"]
    assert texts_without_rows({"custom": custom}) == ["small", "Opening hours", "9 to 5"]


@pytest.mark.parametrize("start", [None, {}, {"custom": {"text": ["old"]}}])
def test_lists_and_json_strings_are_written_in_place(start):
    def content(first, second, label):
        markup = json.dumps({"inline_keyboard": [[{"text": label, "callback_data": "/menu"}]]}, ensure_ascii=False)
        return {"custom": {"text": [first, second], "reply_markup": markup}}

    result = translated(content("one", "two", 'the "menú"'), start)
    assert result == content("ONE", "TWO", 'THE "MENÚ"')
    assert [phrase.translation for phrase in phrases_of(content("a", "b", "c"), result)] == ["ONE", "TWO", 'THE "MENÚ"']


def test_json_with_doubled_braces_keeps_them():
    source = '{{"rows": [{{"id": "{id}", "menu": {{"title": "go"}}}}]}}'
    assert translated({"custom": {"markup": source}}) == {"custom": {"markup": source.replace("go", "GO")}}


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ('Type {{"size": "big"}}', 'Tapez {{"size": "grand"}}', None),
        ("Hi {{{name}}}", "Salut {name}", None),
        ('Type {{"to": "{name}"}}', 'Tapez {{"to": "{nom}"}}', "{name} missing, {nom} unknown"),
        ("Hi {name}", "Salut {{name}}", "{name} missing"),
        ("Type {{a}}", "Tapez {{a}", "no partner"),
    ],
)
def test_doubled_braces_are_text(source, translation, fault):
    found = placeholder_fault(source, translation)
    assert fault in found if fault else found is None


@pytest.mark.parametrize(
    ("translation", "is_broken", "is_moved"),
    [
        ("Voir [l'aide](https://a.org/b_(c)), ou https://a.org/d", False, False),
        ("见[帮助](https://a.org/b_(c))或https://a.org/d。", False, False),
        ("Voir [l'aide] (https://a.org/b_(c)) ou https://a.org/d", True, False),
        ("见【帮助】（https://a.org/b_(c)）或 https://a.org/d", True, False),
        ("Voir [l'aide](https://a.org/fr) ou https://a.org/d", False, True),
        ("Voir [l'aide](https://a.org/b_(c))", False, True),
    ],
)
def test_links(translation, is_broken, is_moved):
    source = "See [the help](https://a.org/b_(c)) or https://a.org/d."
    assert (bool(link_fault(source, translation)), bool(address_warning(source, translation))) == (is_broken, is_moved)
