import json
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest
import sqlalchemy
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile
from rasa_nluxfer.review import sources
from rasa_nluxfer.review.messages import Said
from rasa_nluxfer.review.sources import open_source, read_lines

TEXTS = ["kaixo", "¿qué tal? 🏊", "uno", "dos", "tres"]
STORED = [Said(text, "eu", "a reply" * (text != TEXTS[0])) for text in reversed(TEXTS)]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sources, "BATCH", 2)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def store(request):
    return {"db": "a store?.db"} if request.param == "sqlite" else request.getfixturevalue("postgres")


def endpoints(store):
    return YamlFile(Path("endpoints.yml"), f"tracker_store: {json.dumps({'type': 'SQL', **store})}")


def read(source=None, endpoints=None):
    name, said = open_source(source, SimpleNamespace(endpoints=endpoints, languages=["es", "eu"]))
    return name, list(said)


def refusal(*arguments):
    with pytest.raises(UserError) as error:
        read(*arguments)
    assert error.value.__cause__ is None, "or a traceback would show the driver's message"
    return str(error.value)


def test_the_store_in_endpoints_gives_users_messages_newest_first(store, converse):
    converse([*TEXTS, None], **store)
    assert read(None, endpoints(store))[1] == STORED


def test_the_connection_cannot_write(store, converse):
    converse(TEXTS, **store)
    engine = sources.read_only_engine(sources.url_in(endpoints(store)))
    with pytest.raises(sqlalchemy.exc.DBAPIError, match=r"read-?only"):
        engine.execute("DELETE FROM events")


def test_rasa_can_write_meanwhile_and_a_broken_event_is_skipped(store, converse, caplog):
    engine = converse(TEXTS, **store)
    insert = "INSERT INTO events (sender_id, type_name, data) VALUES ('x', 'user', '{')"
    engine.execute(insert)
    _, said = open_source(None, SimpleNamespace(endpoints=endpoints(store)))
    assert next(said).text == "tres"
    engine.execute(insert)
    assert len(list(said)) == 4 and caplog.text.count("is left out") == 1


def test_an_sqlite_file_is_known_by_its_content_and_left_as_it_was(converse):
    converse(TEXTS, db="conversations")
    before = Path("conversations").read_bytes()
    assert read("conversations")[1] == read("sqlite:///conversations")[1] != []
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_missing_store_is_not_created():
    assert "rasa.db: unable to open" in refusal(None, endpoints({}))
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_url_a_variable_and_a_schema_and_never_the_password(postgres, converse, monkeypatch):
    engine = converse(TEXTS, **postgres)
    password, server = postgres["password"], f"127.0.0.1:{postgres['port']}"
    url = f"postgresql://rasa:{quote(password, safe='')}@{server}/postgres"
    assert read(url) == ("postgres on 127.0.0.1", STORED)

    text = f"tracker_store:\n  type: sql\n  dialect: postgresql\n  url: {server}\n  db: postgres\n  username: rasa\n"
    file = YamlFile(Path("endpoints.yml"), text + "  password: ${STORE_PASSWORD}\n")
    assert "line 7: set the environment variable" in refusal(None, file)
    monkeypatch.setenv("STORE_PASSWORD", password)
    engine.execute("CREATE SCHEMA bot; CREATE TABLE bot.events AS SELECT * FROM events ORDER BY id LIMIT 1")
    monkeypatch.setenv("POSTGRESQL_SCHEMA", "bot")
    assert read(None, file)[1] == [Said("kaixo", "eu")]

    for wrong, cause in [
        (url.replace("word", "wort"), "password authentication failed"),
        (url + "x", "does not exist"),
        (f"postgresql://rasa:{password}@{server}/postgres", "%40"),
        (f"postgresql://rasa:s3cr{server}/postgres", "USER:PASSWORD@HOST"),
        (f"nothing://rasa:s3cr@{server}/postgres", "nothing"),
        ("user=rasa password=s3cr", "USER:PASSWORD@HOST"),
    ]:
        assert cause in (message := refusal(wrong)) and "s3cr" not in message


def test_another_kind_of_store_is_named():
    assert "no `tracker_store` of `type: SQL`" in refusal(None, endpoints({"type": "redis"}))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_text_file_reads_the_same_however_it_was_saved(encoding, newline):
    Path("messages.txt").write_bytes(newline.join(["¿Natación?", "", "kaixo, egun on", ""]).encode(encoding))
    assert read("messages.txt")[1] == [Said("kaixo, egun on"), Said("¿Natación?")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@given(st.lists(st.sampled_from(["😀👍", "你好", "مرحبا", "ñ", "“hi”", "€5", "¿?", "→", "…", "สวัสดี"]), min_size=1))
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, encoding, parts):
    path = tmp_path_factory.mktemp("messages") / "messages.txt"
    path.write_bytes("".join(parts).encode(encoding))
    assert read_lines(path, ["es", "eu"]) == ["".join(parts)]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("chats.csv", 1, "not plain text"), ("chats", 11, "is not text"), ("chats.txt", 20_000_001, "over 20 MB")],
)
def test_other_files_are_refused(name, size, cause):
    with Path(name).open("wb") as stream:
        stream.truncate(size)
    assert cause in refusal(name)
    assert "x.txt is not a file" in refusal("x.txt")
