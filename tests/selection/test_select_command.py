import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.selection.methods import select


@pytest.fixture
def run(tmp_path, monkeypatch, pool, encoded):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    Path("data/nlu.yml").write_text(dump_nlu(pool), "utf-8")
    return lambda *arguments: CliRunner().invoke(main, ["select", *arguments])


def texts(output):
    return [json.loads(line)["text"] for line in output.splitlines()]


def test_json_is_one_object_a_line_in_order(run, pool):
    result = run("--data", "data/nlu.yml", "--budget", "7", "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["text"], row["intent"]) for row in rows] == [(pick.text, pick.intent) for pick in select(pool, 7)]
    assert all(row["text"][e["start"] : e["end"]] == e["value"] for row in rows for e in row["entities"])
    assert "\\u" not in result.stdout


def test_the_table_shows_entities_and_the_next_step(run):
    result = run("--budget", "99", "--to", "EU", "--method", "class", "--seed", "3")
    assert "dónde guardo la mochila el [lunes](day)" in result.stdout
    assert "Only 34 distinct examples" in result.stderr
    assert "rasa-nluxfer export --to eu --budget 99 --method=class --seed=3\n" in result.stderr


def test_a_budget_below_the_number_of_intents_is_pointed_out(run):
    assert "Intents without a pick: 3." in run("--budget", "2").stderr


def test_a_second_round_skips_what_is_translated(run, pool, translated):
    Path("data/eu.yml").write_text(dump_nlu(translated(select(pool, 5))), "utf-8")
    assert texts(run("--to", "eu", "--budget", "4", "--json").stdout) == [pick.text for pick in select(pool, 9)[5:]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "absent.yml"], "absent.yml does not exist"),
        (["--config", "absent.yml"], "absent.yml does not exist"),
        (["--budget", "-1"], "--budget"),
        (["--to", "es"], "data has no example to translate"),
        (["--to", "eu", "--from", "eu"], "are both eu"),
        (["--classes", "slots"], "does not use `classes`"),
    ],
)
def test_faults_are_explained(run, arguments, message):
    result = run(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(("method", "module"), [("coverage", "coverage"), ("kmeans", "paper")])
def test_the_bots_encoder_is_used_with_its_options(run, monkeypatch, method, module):
    Path("config.yml").write_text("pipeline: [{name: rasa_nluxfer.MultilingualEncoder, layers: 3, small_table: true}]")
    monkeypatch.setattr(f"rasa_nluxfer.selection.{module}.load_encoder", (loaded := []).append)
    run("--method", method)
    run("--method", method, "--model", "other")
    assert loaded == [EncoderOptions(layers=3, small_table=True), EncoderOptions("other")]


EVERY_METHOD = """
import sys
from rasa_nluxfer.cli.main import main
for options in ["coverage", "random", "class --classes both", "kmeans --representation fasttext",
                "hybrid --representation tfidf --classes both"]:
    main([*sys.argv[1:], "--method", *options.split()], standalone_mode=False)
"""


@pytest.mark.slow
def test_picks_do_not_depend_on_the_hash_seed_or_the_files(tmp_path, pool, tiny_encoder):
    def picks(hash_seed, *files):
        folder = tmp_path / hash_seed
        folder.mkdir()
        for number, examples in enumerate(files):
            (folder / f"{number}.yml").write_text(dump_nlu(examples), "utf-8")
        arguments = ["select", "--data", folder, "--budget", "12", "--json", "--model", tiny_encoder]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "NLUXFER_VECTOR_CACHE": f"{folder}-vectors"}
        return texts(subprocess.check_output([sys.executable, "-c", EVERY_METHOD, *arguments], env=environment))

    first = picks("1", pool)
    assert len(first) == 5 * 12
    assert picks("2", pool[1::2][::-1], pool[::2]) == first
