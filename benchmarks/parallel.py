"""FMTOD's parallel rows as a translator: row n of `fmtod/eu.train` is the Basque of row n of `fmtod/es.train`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from benchmarks.corpora import Corpora
from rasa_nluxfer.augmentation.grammar import word_ranges
from rasa_nluxfer.core.examples import Example


class ParallelRows:
    def __init__(self, corpora: Corpora) -> None:
        pairs = list(zip(corpora.read("fmtod/es.train"), corpora.read("fmtod/eu.train"), strict=True))
        self.basque = {source: replace(basque, source=source.id) for source, basque in reversed(pairs)}
        self.spanish = list(self.basque)
        self._corpora = corpora

    def tests(self, dev: bool) -> list[Example]:
        """The Basque test rows, or the development rows that no translation repeats."""
        if not dev:
            return self._corpora.read("fmtod/eu.test")
        taught = {example.text for example in self.basque.values()}
        return [row for row in self._corpora.read("fmtod/eu.dev") if row.text not in taught]

    def glossary(self, words: Iterable[str]) -> dict[str, list[str]]:
        """For each Spanish word, the Basque word that shares most rows with it, by Dice's coefficient."""
        rows = [(_words(source), _words(basque)) for source, basque in self.basque.items()]
        totals = Counter(word for _, basque in rows for word in basque)
        glossary = {}
        for word in words:
            matches = [basque for spanish, basque in rows if word in spanish]
            together = Counter(other for basque in matches for other in basque)
            glossary[word] = [max((n / (len(matches) + totals[other]), other) for other, n in together.items())[1]]
        return glossary


def _words(example: Example) -> set[str]:
    return {example.text[start:end].lower() for start, end in word_ranges(example.text)}
