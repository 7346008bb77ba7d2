import os
import socket
from importlib import import_module
from pathlib import Path

import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.encoder.loading import model_version
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.experiments import cluster
from rasa_nluxfer.experiments.cluster import Shipment


@pytest.mark.slow
def test_a_local_ray_stays_on_loopback_with_no_dashboard_and_ends():
    import ray

    psutil = import_module("psutil")  # Ray brings it.
    before = set(psutil.Process().children(recursive=True))
    with cluster.connected(None, 1):
        assert ray.get(ray.remote(lambda: os.environ["RAY_USAGE_STATS_ENABLED"]).remote()) == "0"
        started = set(psutil.Process().children(recursive=True)) - before
        sockets = [found for process in started for found in process.net_connections()]
        addresses = {address.ip for found in sockets for address in (found.laddr, found.raddr) if address}
        assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
        assert not any(part.endswith("dashboard.py") for process in started for part in process.cmdline())
    assert not ray.is_initialized()


def test_a_dead_address_is_refused():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match="Nothing answers"), cluster.connected(f"127.0.0.1:{ours.getsockname()[1]}"):
            pass


def test_missing_ray_names_the_extra(monkeypatch):
    monkeypatch.setattr(cluster, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"pip install .\.\[ray\]"), cluster.connected(None):
        pass


def test_a_shipment_needs_nothing_of_the_senders_disk(bot, tmp_path, monkeypatch):
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "cache"))
    files = {"encoder/model.safetensors": "1", "glossary.yml": "2", "own/parts/a.py": "3", "helper.py": "4"}
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    augmenter = {"name": "rasa_nluxfer.BackTranslationAugmenter", "model": "encoder"}
    bot.configure([augmenter, {"name": "own.parts.a.Tokenizer", "intent_split_symbol": "/", "alias": "data"}])
    config = Config.read(Path("config.yml"))
    shipment = Shipment.of([config])
    monkeypatch.chdir(tmp_path)
    bot.path.rename(tmp_path / "gone")
    versions = set()
    for _ in range(2):
        with shipment.opened(config) as there:
            augmenter, own = there.pipeline
            paths = f"{augmenter['model']}/model.safetensors", augmenter["glossary"], "own/parts/a.py", "helper.py"
            assert [Path(path).read_text() for path in paths] == list(files.values())
            assert own == config.pipeline[1]
            versions.add(model_version(augmenter["model"]))
    assert len(versions) == 1 and Path.cwd() == tmp_path
