"""Runs a command in a process of its own, and kills it or denies it disk space on the way."""

import itertools
import multiprocessing
import os
import resource
import shlex
import signal
import sys
import tempfile

# Each command is forked from one process that has imported these, which saves seconds every time.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["rasa.__main__", "rasa.engine.recipes.default_components", "rasa_nluxfer.components.pipeline_check", "torch"]
)
KILLED = -signal.SIGKILL
DISK_EVENTS = ("os.rename", "os.remove", "os.chmod", "sqlite3.connect")


class Command:
    """`kill_at` counts the changes to the disk, or is a file's name. A write past `largest_file` bytes fails."""

    def __init__(self, line, kill_at=None, largest_file=None, folder="."):
        self._reader, writer = PROCESSES.Pipe(duplex=False)
        arguments = line, kill_at, largest_file, os.path.abspath(folder), dict(os.environ), writer  # noqa: PTH100
        self._process = PROCESSES.Process(target=_run, args=arguments)
        self._process.start()
        writer.close()

    def wait(self):
        with open(self._reader.fileno(), errors="replace", closefd=False) as stream:
            self.output = stream.read()
        self._process.join()
        self.status = self._process.exitcode
        return self


def _run(line, kill_at, largest_file, folder, environment, output):
    import rasa.__main__

    from rasa_nluxfer.cli.main import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.dont_write_bytecode = True
    if largest_file is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    changes = itertools.count()

    def watch(event, arguments):
        is_change = event in DISK_EVENTS or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_change and kill_at in (next(changes), os.path.basename(str(arguments[0]))):  # noqa: PTH119
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    sys.argv = shlex.split(line)
    (rasa.__main__.main if sys.argv[0] == "rasa" else main)()
