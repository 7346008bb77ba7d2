import json
import re
import shutil
from pathlib import Path

import pytest

import rasa_nluxfer

RUNS_CODE = re.compile(
    r"\b(import|from) (pickle|joblib(?! import cpu_count\b(?!,))|dill|cloudpickle)\b"
    r"|torch\.load|(allow_pickle|trust_remote_code)\W+True"
)


def test_the_source_neither_unpickles_nor_trusts_remote_code():
    sources = Path(rasa_nluxfer.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if RUNS_CODE.search(path.read_text("utf-8"))] == []


def with_custom_model(folder):
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Thing", "AutoModel": "custom.Thing"}}
    (folder / "config.json").write_text(json.dumps(config))


def with_custom_module(folder):
    (folder / "modules.json").write_text(json.dumps([{"idx": 0, "name": "0", "path": "", "type": "custom.Thing"}]))


def with_pickled_weights(folder):
    (folder / "model.safetensors").unlink()
    (folder / "pytorch_model.bin").write_bytes(f"cos\nmkdir\n(V{folder / 'ran'}\ntR.".encode())


@pytest.mark.slow
@pytest.mark.parametrize("spoil", [with_custom_model, with_custom_module, with_pickled_weights])
def test_code_that_comes_with_an_encoder_does_not_run(tiny_encoder, tmp_path, monkeypatch, spoil):
    from rasa_nluxfer.encoder.conversion.pretrained import Pretrained
    from rasa_nluxfer.encoder.loading import model_version

    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    folder = Path(shutil.copytree(tiny_encoder, tmp_path / "encoder"))
    (folder / "custom.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()\nclass Thing: pass\n")
    spoil(folder)
    with pytest.raises(Exception):  # noqa: B017 (each library has its own)
        model_version(str(folder))
        Pretrained(str(folder))
    assert not (folder / "ran").exists()
