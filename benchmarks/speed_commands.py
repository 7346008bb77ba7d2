"""Times of the commands and the library's calls: on the example bot, and with many more examples added to it."""

import csv
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpora import Corpora, arguments
from benchmarks.growth import cost, large_bot

EXAMPLE_BOT = Path(__file__).parents[1] / "example_bot"
PROGRAM = Path(sys.executable).with_name("rasa-nluxfer")
ADDED = (0, 20_000)
COMMANDS = (
    "--help",
    "init --languages es eu --yes",
    "check",
    "export --to eu --budget 200 --method class --words 0 --out eu.csv",
    "import eu.csv",
    "init --languages es eu ca --yes",
    "export --to ca --budget 200 --out ca.xlsx",
    "export --to ca --budget 200 --draft apertium --out ca.xlf",
    "import ca.xlf --accept-drafts",
    '-c \'NLU.train("data").save("saved")\'',
    "explain --model saved 'quiero reservar el frontón'",
    "-c 'select(read_examples(), 200)'",
    "-c 'augment(read_examples())'",
)
LIBRARY = "from rasa_nluxfer import *; "


def fill_in(workbook: Path) -> None:
    """Gives each example a made-up translation."""
    rows = list(csv.reader(workbook.read_text("utf-8-sig").splitlines(keepends=True)))
    filled = [[*row[:4], f"bai {row[3]}"] if row[0].startswith("ex-") else row for row in rows]
    with workbook.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(filled)


def measure(corpora: Corpora, added: int) -> Iterator[tuple[str, dict[str, float]]]:
    with tempfile.TemporaryDirectory() as folder:
        bot = shutil.copytree(EXAMPLE_BOT, Path(folder, "bot"), ignore=shutil.ignore_patterns(".rasa", "models"))
        if added:
            (bot / "data" / "added.yml").write_text(large_bot(corpora, added), "utf-8")
        for command in COMMANDS:
            if command == "import eu.csv":
                fill_in(bot / "eu.csv")
            # The added intents have no Basque examples, which `check` reports as a fault.
            status, (first, *others) = int(command == "check" and added > 0), shlex.split(command)
            line = [sys.executable, first, LIBRARY + others[0]] if first == "-c" else [PROGRAM, first, *others]
            yield command, cost(line, bot, status, NLUXFER_VECTOR_CACHE=folder)


def main() -> None:
    corpora = Corpora(arguments(__doc__, "speed_commands").parse_args().shared)
    for added in ADDED:
        for command, found in measure(corpora, added):
            print(f"{added} added, {command}: {found['s']} s, {found['cpu_s']} s of CPU, {found['mb']} MB", flush=True)


if __name__ == "__main__":
    main()
