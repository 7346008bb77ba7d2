"""Against a small stand-in for Hugging Face, on this machine."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

REVISION = "a" * 40
MODULES = [{"type": "sentence_transformers.models.Pooling", "path": "1_Pooling"}]
DOWNLOAD = "from rasa_nluxfer.encoder.loading import *; model_folder('town/model')"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name, files = self.path.partition("?")[0].split("/", 5)[-1], self.server.files
        listing = json.dumps([{"type": "file", "path": file, "size": 1, "oid": "0"} for file in files]).encode()
        body = listing if "/tree/" in self.path else files.get(name)
        self.send_response(403 if name in self.server.refused else 404 if body is None else 200)
        if name not in self.server.refused and body is None:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(body := body or b"").hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET


@pytest.fixture
def hub(tiny_encoder, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {path.name: path.read_bytes() for path in Path(tiny_encoder).iterdir()}
        server.files |= {"pytorch_model.bin": b"the same weights", "onnx/model.onnx": b"and again"}
        server.asked, server.refused = [], []
        server.snapshot = tmp_path / "hub" / "models--town--model" / "snapshots" / REVISION
        places = {"HF_HUB_CACHE": str(tmp_path / "hub"), "NLUXFER_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
        env = {**os.environ, **places, "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        server.run = lambda code: subprocess.run([sys.executable, "-c", code], env=env).returncode
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_downloaded_model_is_converted_with_no_request(hub):
    assert hub.run(DOWNLOAD) == 0
    assert {path.name for path in hub.snapshot.iterdir()} == set(hub.files) - {"pytorch_model.bin", "onnx/model.onnx"}
    hub.asked.clear()
    assert hub.run(f"{DOWNLOAD}; assert load_encoder(EncoderOptions('town/model')).name == 'town/model'") == 0
    assert hub.asked == []


def test_an_interrupted_download_is_taken_up_again(hub):
    hub.files |= {"modules.json": json.dumps(MODULES).encode(), "1_Pooling/config.json": b"{}"}
    hub.refused.append("1_Pooling/config.json")
    assert hub.run(DOWNLOAD) == 1
    hub.refused.clear()
    assert hub.run(DOWNLOAD) == 0
    assert (hub.snapshot / "1_Pooling" / "config.json").exists()


def test_a_model_that_transformers_fetched_gets_its_pooling(hub):
    hub.files |= {"modules.json": json.dumps(MODULES).encode(), "1_Pooling/config.json": b"{}"}
    for file in ("config.json", "model.safetensors", "added_tokens.json"):
        hub.run(f"from huggingface_hub import hf_hub_download; hf_hub_download('town/model', {file!r})")
    assert hub.run(DOWNLOAD) == 0
    assert (hub.snapshot / "1_Pooling" / "config.json").exists()
