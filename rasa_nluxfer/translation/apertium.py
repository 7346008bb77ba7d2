"""Apertium's rules, through its command. It gives one translation a sentence."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from rasa_nluxfer.core.examples import overlap
from rasa_nluxfer.translation.markers import Marker, mark, unmark
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed, iso_codes

BATCH = 500
TIMEOUT_S = 120

_RESERVED = re.compile(r"[\\\[\]^$/@<>{}]")
# In Apertium's stream, a blank in double brackets is bound to its word and follows it through reordering.
_STREAM = re.compile(r"\[\[(?P<bound>.*?)\]\]|\.?\[\]|\\?(?P<character>.)", re.DOTALL)


class Apertium:
    name = "apertium"
    may_refuse = False

    def is_installed(self, source: str, target: str) -> bool:
        return _mode(source, target) is not None

    def translate(self, texts: Sequence[str], source: str, target: str, n: int) -> Iterator[tuple[str, list[str]]]:
        mode = _mode(source, target)
        if mode is None:
            raise NotInstalled(
                f"Apertium has no {source}>{target} here. On Debian or Ubuntu, find the pair with "
                "`apt search apertium` and add it with `apt install`. Some pairs go one way only, such as "
                "apertium-eu-es: for the other way, name another `translator`."
            )
        for first in range(0, len(texts), BATCH):
            batch = texts[first : first + BATCH]
            yield from ((text, [_from_stream(stream)]) for text, stream in zip(batch, self._run(mode, batch)))

    def _run(self, mode: str, texts: Sequence[str]) -> list[str]:
        # A null character ends each sentence, so that no rule reaches into the next.
        stream = "".join(f"{_to_stream(text)}.[]\0" for text in texts)
        command = ["apertium", "-z", "-f", "none", mode]
        try:
            run = subprocess.run(command, input=stream, capture_output=True, encoding="utf-8", timeout=TIMEOUT_S)
        except (OSError, UnicodeError, subprocess.TimeoutExpired) as error:
            raise TranslatorFailed(self.name, texts[0], error) from error
        streams = run.stdout.rstrip("\0\n").split("\0")
        if run.returncode or len(streams) != len(texts) or not run.stdout:
            cause = run.stderr[-500:] or f"exit status {run.returncode}, and not one answer for each sentence"
            raise TranslatorFailed(self.name, texts[0], cause)
        return streams


def _mode(source: str, target: str) -> str | None:
    if not shutil.which("apertium"):
        return None
    modes = subprocess.run(["apertium", "-l"], capture_output=True, encoding="utf-8").stdout.split()
    return next((mode for mode in map("-".join, product(iso_codes(source), iso_codes(target))) if mode in modes), None)


def _to_stream(marked: str) -> str:
    """Markers widen to whole words: `Getxo` and `ko` apart would not be analysed."""
    text, markers = unmark(marked.replace("\0", " "))

    def bind(word: re.Match[str]) -> str:
        escaped = _RESERVED.sub(r"\\\g<0>", word[0])
        tags = [f"t:{m.number or 0}" for m in markers if overlap((m.start, m.end), word.span())]
        return f"[[{'; '.join(tags)}]]{escaped}[[/]]" if tags else escaped

    return re.sub(r"\w+(?:[-:.'’]\w+)*|\S", bind, text)


def _from_stream(stream: str) -> str:
    text, owners, bound = "", [], None
    for match in _STREAM.finditer(stream):
        if match["bound"] is not None:
            number = re.search(r"\d+", match["bound"])
            bound = int(number[0]) if number else None
        elif match["character"]:
            if bound is not None and not match["character"].isspace():
                owners.append((bound, len(text)))
            text += match["character"]
    runs = [(number, [place for _, place in run]) for number, run in groupby(owners, lambda owner: owner[0])]
    # Where reordering has interleaved two entities, each keeps its longest part.
    longest = dict(sorted(runs, key=lambda run: len(run[1])))
    return mark(text, sorted(Marker(places[0], places[-1] + 1, number or None) for number, places in longest.items()))
