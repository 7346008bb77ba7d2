"""The two entry points: all that the options ask for, and one-way translations alone."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rasa_nluxfer.augmentation.filters import apply_filters
from rasa_nluxfer.augmentation.glossary import Glossary, add_mixed
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.augmentation.report import ONE_WAY, PARAPHRASE, ROUND_TRIP, AugmentationReport, Candidate, derive
from rasa_nluxfer.augmentation.swaps import Swapper
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, refuse_overlapping_spans
from rasa_nluxfer.core.options import DEFAULT_MODEL
from rasa_nluxfer.translation import seq2seq
from rasa_nluxfer.translation.markers import mark_spans, remove_flags, unmark
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.store import StoredTranslation
from rasa_nluxfer.translation.translator import Translator, TranslatorFailed

_log = logging.getLogger(__name__)

_LABEL_THEM = "Set `source_language`, or label them with `metadata: {language: es}`, as `rasa-nluxfer init` does."

LONGEST_SOURCE = 500  # Translators are made for sentences.


def augment(
    examples: Sequence[Example],
    options: AugmentationOptions,
    *,
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
    glossary: Glossary | None = None,
    model: str = DEFAULT_MODEL,
    training: bool = True,
) -> AugmentationReport:
    """New examples from those that people wrote. `training=False` lets new translations make Rasa train again."""
    refuse_overlapping_spans(examples)
    known = _in_fixed_order(examples)
    sources = [example for example in known if not example.made_by]
    values, report = EntityValues(sources, synonyms, lookups), AugmentationReport()
    if options.translates and sources:
        groups = _by_language(sources, options.source_language)
        with _rewriter(replace(options, translator=options.translator or "auto"), report, training) as rewriter:
            for language, group in groups.items():
                for target in options.targets_for(language, groups):
                    rewriter.one_way(_untranslated(group, target, known, options.source_language), language, target)
                for pivot in options.pivots_for(language, groups):
                    rewriter.round_trip(group, language, pivot, options.n)
                if options.paraphraser:
                    rewriter.paraphrase(group, language, options.paraphraser, options.n)
    add_mixed(sources, glossary or {}, values, report)
    if options.swaps:
        Swapper(values, options.source_language).add_swaps(sources, options.swaps, options.seed, report)
    apply_filters(report.candidates, known, values, model, options.source_language, options.min_lead)
    return report


def translate_examples(
    examples: Sequence[Example],
    target: str,
    settings: TranslatorOptions,
    *,
    known: Sequence[Example] = (),
    synonyms: Mapping[str, str] | None = None,
    source_language: str | None = None,
    model: str = DEFAULT_MODEL,
) -> AugmentationReport:
    """Translations of `examples` into `target`, checked against `known`, which is all the bot's examples."""
    report = AugmentationReport()
    if settings.translator is None:  # Stored ones only, and so no reason to ask for languages.
        examples = [example for example in examples if example.language or source_language]
    if not examples:
        return report
    refuse_overlapping_spans(examples)
    known = _in_fixed_order([*known, *examples])
    with _rewriter(settings, report, training=True) as rewriter:
        for language, group in _by_language(examples, source_language).items():
            if language != target:
                rewriter.one_way(_untranslated(group, target, known, source_language), language, target)
    apply_filters(report.candidates, known, EntityValues(known, synonyms), model, source_language)
    return report


class Rewriter:
    """Each method takes examples of one language, and adds to the report."""

    def __init__(self, settings: TranslatorOptions, memory: Memory, report: AugmentationReport) -> None:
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
    ) -> dict[Example, StoredTranslation]:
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
        entry: StoredTranslation,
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


@contextmanager
def _rewriter(settings: TranslatorOptions, report: AugmentationReport, training: bool) -> Iterator[Rewriter]:
    memory = Memory(Path(settings.translation_file), training)
    try:
        yield Rewriter(settings, memory, report)
    finally:
        seq2seq.unload()
    memory.warn_of_gaps()


def _in_fixed_order(examples: Sequence[Example]) -> list[Example]:
    """Rasa's cache ignores the order of examples, so the result must too."""
    return sorted(set(examples), key=lambda example: (example.intent, example.text, repr(example)))


def _by_language(examples: Sequence[Example], unlabelled: str | None) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.language or unlabelled or "", []).append(example)
    if left_out := groups.pop("", []):
        if not groups:
            raise UserError(f"Translating needs to know the examples' language, and none has one. {_LABEL_THEM}")
        _log.warning("%d examples have no language, and are not translated. %s", len(left_out), _LABEL_THEM)
    return dict(sorted(groups.items()))


def _untranslated(
    examples: list[Example], target: str, known: Sequence[Example], unlabelled: str | None
) -> list[Example]:
    """A person's translation replaces a machine's, and a translation is not sent back to its source's language."""
    done = {example.family for example in known if (example.language or unlabelled) == target}
    return [example for example in examples if example.family not in done]
