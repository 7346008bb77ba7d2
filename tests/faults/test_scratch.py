import subprocess
import sys

from rasa_nluxfer.core.scratch import scratch_folder

HOLD = "from rasa_nluxfer.core.scratch import *\nwith scratch_folder() as f: print(f, flush=True); input()"


def test_only_a_dead_processs_folder_is_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "someone's").mkdir()
    with subprocess.Popen([sys.executable, "-c", HOLD], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        theirs = tmp_path / other.stdout.readline().decode().strip()
        with scratch_folder() as first, scratch_folder():
            assert first.exists() and theirs.exists()
        other.kill()
    with scratch_folder():
        assert not theirs.exists()
    assert [path.name for path in tmp_path.iterdir()] == ["someone's"]
