"""Candidates from translators: round trips, one-way translations and paraphrases."""

from collections.abc import Sequence

from rasa_nluxfer.augmentation.report import ONE_WAY, PARAPHRASE, ROUND_TRIP, Candidate, Report, derive
from rasa_nluxfer.examples import Example
from rasa_nluxfer.translation.markers import mark_spans, remove_flags, unmark
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.settings import TranslatorSettings
from rasa_nluxfer.translation.store import Entry
from rasa_nluxfer.translation.translator import Translator, TranslatorFailed

LONGEST_SOURCE = 500  # Translators are made for sentences.


class Rewriter:
    """Each method takes examples of one language, and adds to the report."""

    def __init__(self, settings: TranslatorSettings, memory: Memory, report: Report) -> None:
        self.settings = settings
        self.memory = memory
        self.report = report

    def one_way(self, examples: Sequence[Example], language: str, target: str) -> None:
        self.report.asked += len(examples)
        translator = self.settings.for_direction(language, target)
        for source, entry in self._translate(self._marked(examples), language, target, translator, 1).items():
            self._add(source, entry, 1, target, ONE_WAY, f"{language}>{target}")

    def round_trip(self, examples: Sequence[Example], language: str, pivot: str, n: int) -> None:
        """The best translation out, and its `n` best back."""
        self.report.asked += n * len(examples)
        out, back = self.settings.for_direction(language, pivot), self.settings.for_direction(pivot, language)
        route, halfway = f"{language}>{pivot}>{language}", {}
        for source, entry in self._translate(self._marked(examples), language, pivot, out, 1).items():
            text, removed = remove_flags("".join(entry.translations[:1]).strip(), source.text)
            self.report.flags_removed += removed
            if unmark(text)[0] and len(text) <= 2 * LONGEST_SOURCE:
                halfway[source] = text
            else:
                self._add(source, entry, 1, source.language, ROUND_TRIP, route)
        for source, entry in self._translate(halfway, pivot, language, back, n).items():
            self._add(source, entry, n, source.language, ROUND_TRIP, route, pivot)

    def paraphrase(self, examples: Sequence[Example], language: str, name: str, n: int) -> None:
        self.report.asked += n * len(examples)
        paraphraser = self.settings.named(name, language, language)
        for source, entry in self._translate(self._marked(examples), language, language, paraphraser, n).items():
            self._add(source, entry, n, source.language, PARAPHRASE, language)

    def _marked(self, examples: Sequence[Example]) -> dict[Example, str]:
        for source in examples:
            if len(source.text) > LONGEST_SOURCE:
                unsent = derive(source, "", source.language, ONE_WAY)
                self.report.candidates.append(Candidate(source, unsent, cause="source too long to translate"))
        return {source: mark_spans(source) for source in examples if len(source.text) <= LONGEST_SOURCE}

    def _translate(
        self, texts: dict[Example, str], language: str, target: str, translator: Translator | None, n: int
    ) -> dict[Example, Entry]:
        try:
            entries = self.memory.translate(texts.values(), language, target, translator, n)
        except TranslatorFailed as error:
            error.example = next(source for source, text in texts.items() if text == error.text)
            raise
        self.report.untranslated += sum(text not in entries for text in texts.values())
        return {source: entries[text] for source, text in texts.items() if text in entries}

    def _add(
        self,
        source: Example,
        entry: Entry,
        n: int,
        language: str | None,
        method: str,
        route: str,
        pivot: str | None = None,
    ) -> None:
        for translation in entry.translations[:n] or [""]:
            marked, removed = remove_flags(translation, source.text)
            self.report.flags_removed += removed
            text, markers = unmark(marked)
            example = derive(source, text, language, method)
            candidate = Candidate(source, example, markers, f"{route}, {entry.by}", pivot, entry.is_edited)
            self.report.candidates.append(candidate)
