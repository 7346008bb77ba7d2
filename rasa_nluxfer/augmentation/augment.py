"""`augment`, and what the augmenter and the selector ask of translators."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from rasa_nluxfer.augmentation.filters import apply_filters
from rasa_nluxfer.augmentation.glossary import add_mixed
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.augmentation.report import ONE_WAY, PARAPHRASE, ROUND_TRIP, AugmentationReport, Candidate, derive
from rasa_nluxfer.augmentation.swaps import Swapper
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, refuse_overlapping_spans
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.translation import seq2seq
from rasa_nluxfer.translation.markers import mark_spans, remove_flags, unmark
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.options import TranslatorOptions, chosen_encoder
from rasa_nluxfer.translation.store import StoredTranslation
from rasa_nluxfer.translation.translator import Translator, TranslatorFailed

_log = logging.getLogger(__name__)

_LABEL_THEM = "Set `source_language`, or label them with `metadata: {language: es}`, as `rasa-nluxfer init` does."

LONGEST_SOURCE = 500  # Translators are made for sentences.


def augment(
    examples: Iterable[Example],
    *,
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
    encoder: EncoderOptions = DEFAULT_ENCODER,
    **options: Any,
) -> list[Example]:
    """New examples made from these, with their intents and entities. Each has its `source` and `made_by` set.

    With no options it swaps entity values, and uses `glossary.yml` if there is one. It translates only when asked,
    as in `augment(examples, translator="apertium", translate_to=["es"])`, and keeps the translations in a file.

    Args:
        examples: What people wrote. To be translated they need a `language`, or the option `source_language`.
        synonyms: The entity value that each text stands for.
        lookups: More values for each entity, to swap in.
        encoder: The bot's encoder, which finds entities in translations and checks their meaning.
        options: Those of `BackTranslationAugmenter`: `translator`, `translate_to`, `pivots`, `paraphraser`, `n`,
            `min_lead`, `swaps`, `glossary`, `source_language`, `translation_file`, `chat_url`, `chat_model`,
            `model` and `seed`.
    """
    parsed = AugmentationOptions.parse({k: str(v) if isinstance(v, Path) else v for k, v in options.items()})
    return augmentation_report(list(examples), parsed, encoder, synonyms, lookups).kept


def apply_augmenter(
    data: NluData, options: AugmentationOptions, encoder: EncoderOptions, under_rasa: bool = False
) -> tuple[list[Example], list[Example]]:
    """The examples to add to the training data, and those to drop, which are none. `encoder` is the pipeline's."""
    report = augmentation_report(data.examples, options, encoder, data.synonyms, data.lookups, under_rasa)
    _log.info("%s: %s.", options.COMPONENT, report.summary())
    return report.kept, []


def augmentation_report(
    examples: Sequence[Example],
    options: AugmentationOptions,
    encoder: EncoderOptions = DEFAULT_ENCODER,
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
    under_rasa: bool = False,
) -> AugmentationReport:
    """Every candidate, kept or dropped. For `under_rasa`, see `Memory`."""
    refuse_overlapping_spans(examples)
    encoder = chosen_encoder(options.model, encoder)
    glossary = read_glossary(path) if (path := options.glossary_path()) else {}
    known = _in_fixed_order(examples)
    sources = [example for example in known if not example.made_by]
    values, report = EntityValues(sources, synonyms, lookups), AugmentationReport()
    if options.translates and sources:
        groups = _by_language(sources, options.source_language)
        with _rewriter(
            replace(options, translator=options.translator or "auto"), encoder, report, under_rasa
        ) as rewriter:
            for language, group in groups.items():
                for target in options.targets_for(language, groups):
                    rewriter.one_way(_untranslated(group, target, known, options.source_language), language, target)
                for pivot in options.pivots_for(language, groups):
                    rewriter.round_trip(group, language, pivot, options.n)
                if options.paraphraser:
                    rewriter.paraphrase(group, language, options.paraphraser, options.n)
    add_mixed(sources, glossary, values, report, options.source_language)
    if options.swaps:
        Swapper(values, options.source_language).add_swaps(sources, options.swaps, options.seed, report)
    apply_filters(report.candidates, known, values, encoder, options.source_language, options.min_lead)
    return report


def translate_examples(
    examples: Sequence[Example],
    target: str,
    data: NluData,
    options: TranslatorOptions,
    encoder: EncoderOptions,
    under_rasa: bool = False,
) -> AugmentationReport:
    """Translations of `examples` into `target`, checked against all the bot's `data`."""
    report, unlabelled = AugmentationReport(), options.source_language
    if options.translator is None:  # Only stored translations are used, so a missing language is no fault.
        examples = [example for example in examples if example.language or unlabelled]
    if not examples:
        return report
    refuse_overlapping_spans(examples)
    known = _in_fixed_order([*data.examples, *examples])
    with _rewriter(options, encoder, report, under_rasa) as rewriter:
        for language, group in _by_language(examples, unlabelled).items():
            if language != target:
                rewriter.one_way(_untranslated(group, target, known, unlabelled), language, target)
    apply_filters(report.candidates, known, EntityValues(known, data.synonyms), encoder, unlabelled)
    return report


class Rewriter:
    """Each method takes examples of one language, and adds to the report."""

    def __init__(self, options: TranslatorOptions, memory: Memory, report: AugmentationReport) -> None:
        self.options = options
        self.memory = memory
        self.report = report

    def one_way(self, examples: Sequence[Example], language: str, target: str) -> None:
        self.report.asked += len(examples)
        translator = self.options.for_direction(language, target)
        for source, entry in self._translate(self._marked(examples), language, target, translator, 1).items():
            self._add(source, entry, 1, target, ONE_WAY, f"{language}>{target}")

    def round_trip(self, examples: Sequence[Example], language: str, pivot: str, n: int) -> None:
        """The best translation out, and its `n` best back."""
        self.report.asked += n * len(examples)
        out, back = self.options.for_direction(language, pivot), self.options.for_direction(pivot, language)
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
        paraphraser = self.options.named(name, language, language)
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
            error.example = next((source for source, text in texts.items() if text == error.text), None)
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
def _rewriter(
    options: TranslatorOptions, encoder: EncoderOptions, report: AugmentationReport, under_rasa: bool
) -> Iterator[Rewriter]:
    memory = Memory(Path(options.translation_file), encoder, under_rasa)
    try:
        yield Rewriter(options, memory, report)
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
