import pytest

from rasa_nluxfer.translation.apertium import Apertium
from rasa_nluxfer.translation.markers import unmark
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed


def translate(texts, source, target):
    if not Apertium().is_installed(source, target):
        pytest.skip(f"Apertium has no {source}>{target} here")
    return [versions[0] for _, versions in Apertium().translate(texts, source, target, 3)]


def test_markers_follow_their_words_through_reordering():
    [english] = translate(["quiero una [casa](1) [roja](2)"], "es", "en")
    assert english.endswith("a [red](2) [house](1)")


def test_a_word_with_its_ending_is_analysed_whole():
    assert translate(["[Getxo](1)ko igerilekua"], "eu", "es")[0].lower() == "la piscina [de getxo](1)"


@pytest.mark.parametrize("pair", ["eu-es", "eu-en", "en-es", "es-en", "es-ca", "ca-es", "es-gl", "gl-es"])
def test_reserved_characters_stay_text_and_sentences_stay_apart(pair):
    outputs = translate(["1 ^ $ / \\ < > { } @ 2", "[33](1)", "🏊"], *pair.split("-"))
    assert set("^$/\\<>{}@") <= set(outputs[0])
    assert [unmark(output)[0].strip("*") for output in outputs[1:]] == ["33", "🏊"]


def test_no_command_names_the_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NotInstalled, match="apt install"):
        list(Apertium().translate(["kaixo"], "eu", "es", 1))


def test_a_broken_installation_gives_its_cause(monkeypatch, tmp_path):
    command = tmp_path / "apertium"
    command.write_text('#!/bin/sh\n[ "$1" = -l ] && echo eu-es && exit\necho "cannot open eu-es.bin" >&2; exit 1\n')
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(TranslatorFailed, match="cannot open eu-es"):
        list(Apertium().translate(["kaixo"], "eu", "es", 1))
