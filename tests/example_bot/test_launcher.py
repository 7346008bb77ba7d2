import signal
import socket
import uuid
from importlib import import_module
from pathlib import Path

import pytest
import requests

from benchmarks.workers import free_ports
from example_bot.actions.town import BOT_FOLDER

pytestmark = pytest.mark.slow


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_a_busy_port_is_named_before_training(untrained_project):
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.create_server(("127.0.0.1", 0)) as other:
        port = busy.getsockname()[1]
        with untrained_project.launch(port, other.getsockname()[1]) as launcher:
            assert (launcher.stdout.read(), launcher.wait()) == ("", 1)
    assert f"Port {port} is busy" in untrained_project.errors and "--port" in untrained_project.errors


def test_workers_are_refused_without_a_shared_store(untrained_project):
    with untrained_project.launch(*free_ports(2), "--workers=2") as launcher:
        assert (launcher.stdout.read(), launcher.wait()) == ("", 1)
    assert "`tracker_store` and `lock_store`" in untrained_project.errors


def test_the_model_is_stale_after_an_edit_to_its_data_but_not_to_the_town(untrained_project, monkeypatch):
    monkeypatch.syspath_prepend(BOT_FOLDER)
    serve = import_module("serve")
    monkeypatch.setattr(serve, "BOT_FOLDER", untrained_project.folder)
    digests = [serve.training_digest()]
    for name in ("town.yml", "data/nlu/eu.yml", "domain.yml", "config.yml"):
        with (untrained_project.folder / name).open("a") as file:
            file.write("# edited\n")
        digests.append(serve.training_digest())
    assert digests[0] == digests[1] and len(set(digests)) == 4


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_both_servers_listen_on_loopback_only(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [row[1].split(":") for row in rows if row[3] == "0A"]
    assert [address for address, port in listening if int(port, 16) in server.ports] == ["0100007F"] * 2


def test_other_sites_and_rasas_api_are_shut_out(server):
    asking = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    for url in (f"{server.url}/chat/messages", f"http://127.0.0.1:{server.ports[1]}/webhook"):
        assert "Access-Control-Allow-Origin" not in requests.options(url, headers=asking).headers
    for path in ("/status", "/domain", "/conversations/default/tracker", "/webhooks/rest/"):
        assert requests.get(server.url + path).status_code == 404


@pytest.mark.parametrize(
    ("request_parts", "cause"),
    [
        ({"json": {"conversation": "default", "text": "hola"}}, "UUID"),
        ({"json": {"conversation": str(uuid.UUID(int=1)), "text": "a" * 10**6}}, "1000 characters"),
        ({"json": ["hola"]}, "application/json"),
        ({"data": "text=hola"}, "application/json"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, request_parts, cause):
    answer = requests.post(f"{server.url}/chat/messages", **request_parts)
    assert answer.status_code == 400 and cause in answer.json()["error"]


def test_a_second_start_keeps_the_model_and_the_data_and_ctrl_c_stops_everything(project, server, served_card):
    say = server.chat()
    say('/course_enrol{"choice": "zumba"}')
    say(" ".join(served_card))
    assert "Inscripción hecha" in say("/affirm")
    with project.running() as second:
        assert "Training" in server.printed and "Training" not in second.printed
        say = second.chat()
        say("/my_bookings")
        assert "Curso de Zumba" in say(" ".join(served_card))
        second.launcher.send_signal(signal.SIGINT)
        assert second.launcher.wait() == 0
    assert all(map(is_free, second.ports))
