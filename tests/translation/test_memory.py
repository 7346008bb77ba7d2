import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import DEFAULT_ENCODER
from rasa_nluxfer.translation.apertium import Apertium
from rasa_nluxfer.translation.memory import Memory, revision
from rasa_nluxfer.translation.store import StoredTranslation
from tests.translation.stubs import Stub

TEXTS = ["uno", "dos", "tres", "cuatro", "cinco"]
LINE = '{"from": "es", "to": "eu", "text": "uno", "translations": ["bat"], "by": "Ane", "note": "ok"}'


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(f"{Memory.__module__}.related_versions", lambda results, _: results)
    return tmp_path / "translations.jsonl"


def translate(path, translator, texts=("uno",), n=1, under_rasa=True):
    memory = Memory(path, DEFAULT_ENCODER, under_rasa)
    found = memory.translate(texts, "es", "eu", translator, n)
    memory.warn_of_gaps()
    return {text: list(entry.translations) for text, entry in found.items()}


def test_the_file_is_sorted_readable_and_versioned(path):
    translate(path, Stub(), ["¿sí?", "año", "pádel"])
    header, *lines = path.read_text("utf-8").splitlines()
    assert json.loads(header) == {"format": 1}
    assert [(json.loads(line)["text"], json.loads(line)["by"]) for line in lines] == [
        (text, "stub") for text in ("año", "pádel", "¿sí?")
    ]
    assert "año" in lines[0]


def test_a_second_run_translates_nothing(path):
    first = translate(path, Stub(), TEXTS, n=3)
    again = Stub()
    assert translate(path, again, TEXTS, n=3) == first
    assert again.calls == []


@pytest.mark.parametrize("answer", [[], [" "]])
def test_an_empty_answer_is_not_stored_and_is_asked_again(path, caplog, answer):
    assert "dos" not in translate(path, Stub({"dos": answer}), TEXTS)
    assert "no usable answer for 'dos'" in caplog.text and "dos" not in path.read_text()
    translate(path, again := Stub(), TEXTS)
    assert again.calls == ["dos"]


def test_an_empty_answer_that_an_older_release_stored_is_asked_again(path):
    path.write_text(StoredTranslation.made("es", "eu", "uno", [], "stub", 1).to_line())
    assert translate(path, Stub({"uno": ["bat"]})) == {"uno": ["bat"]}


def test_a_failure_keeps_what_was_done_and_the_next_run_resumes(path):
    with pytest.raises(UserError, match="'tres': out of memory"):
        translate(path, Stub(fails_on="tres"), TEXTS)
    again = Stub()
    assert list(translate(path, again, TEXTS)) == TEXTS
    assert again.calls == TEXTS[2:]


def test_more_versions_are_fetched_but_fewer_are_not(path):
    stub = Stub({"uno": ["a", "b", "c"]})
    assert [translate(path, stub, n=n)["uno"] for n in (1, 3, 2)] == [["a"], ["a", "b", "c"], ["a", "b", "c"]]
    assert len(stub.calls) == 2 and len(path.read_text().splitlines()) == 2


def test_a_new_translator_is_used_and_the_old_work_stays(path):
    translate(path, Stub({"uno": ["old"]}))
    assert translate(path, Stub(name="new", installed=False)) == {"uno": ["old"]}
    assert translate(path, Stub({"uno": ["new"]}, name="new")) == {"uno": ["new"]}
    assert translate(path, Stub(installed=False)) == {"uno": ["old"]}


def test_a_correction_outranks_every_translator(path):
    translate(path, Stub({"uno": ["bost"]}))
    path.write_text(path.read_text().replace("bost", "bat"))
    for stub in (Stub(), Stub(name="other")):
        assert translate(path, stub, n=5) == {"uno": ["bat"]}
        assert stub.calls == []


def test_a_missing_translator_says_how_many_lack_and_how_to_install(path, caplog):
    translate(path, Stub(), TEXTS[:2])
    assert list(translate(path, Stub(installed=False), TEXTS)) == TEXTS[:2]
    assert "3 sentences lack a translation from es to eu" in caplog.text and "install stub" in caplog.text


def test_a_file_as_an_editor_saves_it_is_read_and_its_notes_are_kept(path):
    path.write_bytes(f'\ufeff{{"format": 1}}\r\n\r\n  {LINE}\r\n'.encode())
    assert translate(path, Stub(), ["uno", "dos"]) == {"uno": ["bat"], "dos": ["dos"]}
    assert LINE in path.read_text().splitlines()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:-9].encode(), "not JSON"),
        (b"<<<<<<< HEAD", "merge conflict"),
        (LINE.replace('["bat"]', '"bat"').encode(), "wrong kind"),
        (b'{"format": 2}', "Upgrade"),
        (LINE.replace("uno", "año").encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_lost(path, line, cause):
    path.write_bytes(content := LINE.encode() + b"\n" + line)
    with pytest.raises(UserError, match=f"translations.jsonl, line 2: .*{cause}"):
        translate(path, Stub(), TEXTS)
    assert path.read_bytes() == content


def test_two_runs_at_once_keep_each_others_work(path):
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda text: translate(path, Stub(), [text]), TEXTS))
    assert list(translate(path, None, TEXTS)) == TEXTS


def test_only_changes_from_outside_training_make_a_new_revision(path):
    seen = [revision(path)]
    translate(path, Stub({"uno": ["bost"]}))
    assert revision(path) == seen[0]
    path.write_text(path.read_text().replace("bost", "bat"))
    seen.append(revision(path))
    translate(path, Stub(), ["dos"], under_rasa=False)
    seen.append(revision(path))
    path.unlink()
    seen.append(revision(path))
    assert len(set(seen)) == 4


def test_installing_a_missed_translator_makes_a_new_revision(path, monkeypatch):
    monkeypatch.setattr(Apertium, "is_installed", lambda *_: False)
    before = revision(path)
    translate(path, Stub(name="apertium", installed=False))
    assert revision(path) == before
    monkeypatch.setattr(Apertium, "is_installed", lambda *_: True)
    assert before != revision(path) == revision(path)
