import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

PASSWORD = "s3cr@t/word"


@pytest.fixture(scope="session")
def postgres():
    """The `tracker_store` settings of a server of our own, which asks for a password."""
    initdb = shutil.which("initdb") or next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), None)
    if not initdb:
        pytest.skip("PostgreSQL is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        run("initdb", "-U", "rasa", "--pwfile", "password", "--auth", "scram-sha-256", "-E", "UTF8", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F")
        login = {"username": "rasa", "password": PASSWORD}
        yield {"dialect": "postgresql", "url": "127.0.0.1", "port": port, "db": "postgres", **login}
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def converse():
    """Has Rasa's own store save a conversation."""
    from rasa.core.tracker_store import SQLTrackerStore
    from rasa.shared.core.events import BotUttered, UserUttered
    from rasa.shared.core.trackers import DialogueStateTracker

    def save(texts, url=None, **settings):
        store = SQLTrackerStore(host=url, **settings)
        store.engine.execute("DELETE FROM events")
        said = (UserUttered(text, parse_data={"text": text, "language": "eu"}) for text in texts)
        events = [event for message in said for event in (message, BotUttered("a reply"))]
        asyncio.run(store.save(DialogueStateTracker.from_events("someone", events)))
        return store.engine

    return save
