"""Train the bot if it has changed, then run it on this machine only: `python serve.py`."""

import hashlib
import http.client
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click
from actions.sealing import SECRET_VARIABLE, secret
from actions.store.database import database_path, transaction
from actions.town import BOT_FOLDER, load_town
from ruamel.yaml import YAML, YAMLError

import rasa_nluxfer
from rasa_nluxfer.core.errors import UserError

HOST = "127.0.0.1"
ENVIRONMENT = {
    "SANIC_HOST": HOST,  # The action server has no option for this, and listens on every interface without it.
    "SANIC_BACKLOG": "2048",  # With Rasa's 100, a busy bot drops the connections that wait beyond that.
    # Sanic would hang up on a busy Rasa that has connected 5 seconds ago, and stop a turn halfway after 60.
    **{f"SANIC_{stage}_TIMEOUT": "300" for stage in ("KEEP_ALIVE", "REQUEST", "RESPONSE")},
    "RASA_TELEMETRY_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
}
TRAINING_INPUTS = ["config.yml", "domain.yml", "data/**/*", "glossary.yml", "translations*"]
STOP_SECONDS = 5


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option("--port", default=5005, type=click.IntRange(1, 65535), help="Port of the chat page.")
@click.option("--actions-port", default=5055, type=click.IntRange(1, 65535), help="Port of the action server.")
@click.option("--workers", default=1, type=click.IntRange(1), help="Rasa processes. Several need Redis.")
@click.option("--browser/--no-browser", default=True, help="Open the chat when it is ready.")
def main(port: int, actions_port: int, workers: int, browser: bool) -> None:
    """Run the example bot until Ctrl-C."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores it
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    os.environ["SANIC_WORKERS"] = str(workers)
    os.environ.setdefault(SECRET_VARIABLE, secrets.token_urlsafe())
    try:
        check_before_training(port, actions_port, workers)
        serve(current_model(), port, actions_port, browser)
    except KeyboardInterrupt:
        click.echo("Stopped.")
    except (UserError, OSError, YAMLError) as error:
        raise click.ClickException(str(error)) from error


def check_before_training(port: int, actions_port: int, workers: int) -> None:
    if port == actions_port:
        raise UserError(f"--port and --actions-port are both {port}. Give each its own.")
    for option, number in (("--port", port), ("--actions-port", actions_port)):
        try:
            socket.create_server((HOST, number)).close()
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            raise UserError(f"Port {number} is busy ({cause}). Free it, or choose another with {option}.") from error
    endpoints = YAML().load(BOT_FOLDER / "endpoints.yml")
    if workers > 1 and not (endpoints.get("tracker_store") and endpoints.get("lock_store")):
        raise UserError("Workers must share conversations. Set `tracker_store` and `lock_store` in endpoints.yml.")
    secret()
    load_town()
    try:
        with transaction():
            pass
    except sqlite3.Error as error:
        raise UserError(f"Cannot use {database_path()}: {error}. Restore it, or move it away.") from error


def current_model() -> Path:
    """The archive is named after all that went into it, so a stale one is never found."""
    model = BOT_FOLDER / "models" / f"demo-{training_digest()}.tar.gz"
    if model.exists():
        return model
    click.echo("Training the bot. The first training downloads the encoder.")
    model.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=model.parent) as draft:
        with running("rasa", "train", "--out", draft, "--fixed-model-name", "model") as training:
            if training.wait():
                raise UserError("Training failed. The cause is above.")
        for stale in model.parent.glob("demo-*.tar.gz"):
            stale.unlink()
        Path(draft, "model.tar.gz").replace(model)
    return model


def training_digest() -> str:
    files = [path for pattern in TRAINING_INPUTS for path in sorted(BOT_FOLDER.glob(pattern)) if path.is_file()]
    files += sorted(Path(rasa_nluxfer.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:12]


def serve(model: Path, port: int, actions_port: int, browser: bool) -> None:
    click.echo("Starting the action server and Rasa.")
    with ExitStack() as stack:
        endpoints = Path(stack.enter_context(tempfile.TemporaryDirectory()), "endpoints.yml")
        yaml = YAML()
        settings = yaml.load(BOT_FOLDER / "endpoints.yml")
        settings["action_endpoint"]["url"] = f"http://{HOST}:{actions_port}/webhook"
        yaml.dump(settings, endpoints)
        actions = ["rasa_sdk", "--quiet", "--actions", "actions", "--port", str(actions_port)]
        rasa = ["rasa", "run", "--quiet", "--interface", HOST, "--port", str(port), "--model", str(model)]
        servers = {
            "The action server": stack.enter_context(running(*actions)),
            "Rasa": stack.enter_context(running(*rasa, "--endpoints", str(endpoints))),
        }
        while not (answers(actions_port, "/health") and answers(port, "/chat/")):
            watch(servers)
        address = f"http://{HOST}:{port}/chat/"
        click.echo(f"Ready: {address} (Ctrl-C stops it)")
        # With no screen, Python would start a text browser in this terminal.
        if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)):
            webbrowser.open(address)
        while True:
            watch(servers)


def watch(servers: dict[str, subprocess.Popen[bytes]]) -> None:
    time.sleep(0.25)
    for name, server in servers.items():
        if server.poll() is not None:
            raise UserError(f"{name} stopped with exit code {server.returncode}. The cause is above.")


def answers(port: int, path: str) -> bool:
    with (
        suppress(OSError, http.client.HTTPException),
        closing(http.client.HTTPConnection(HOST, port, timeout=2)) as server,
    ):
        server.request("GET", path)
        return server.getresponse().status == 200
    return False


@contextmanager
def running(*module_and_arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """A child in its own session: Ctrl-C reaches only the launcher, which stops it without a traceback."""
    command = [sys.executable, "run_quietly.py", *module_and_arguments]
    child = subprocess.Popen(
        command, cwd=BOT_FOLDER, env=os.environ | ENVIRONMENT, stdin=subprocess.DEVNULL, start_new_session=True
    )
    try:
        yield child
    finally:
        try:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(STOP_SECONDS)
        finally:
            if hasattr(os, "killpg"):  # A worker that is still loading would outlive its parent.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()


if __name__ == "__main__":
    main()
