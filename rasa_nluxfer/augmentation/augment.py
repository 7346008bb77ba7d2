"""The two entry points: all that the options ask for, and one-way translations alone."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rasa_nluxfer.augmentation.filters import apply_filters
from rasa_nluxfer.augmentation.glossary import Glossary, add_mixed
from rasa_nluxfer.augmentation.options import Options
from rasa_nluxfer.augmentation.report import Report
from rasa_nluxfer.augmentation.rewriting import Rewriter
from rasa_nluxfer.augmentation.swaps import Swapper
from rasa_nluxfer.augmentation.values import Values
from rasa_nluxfer.encoding import DEFAULT_MODEL
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example, refuse_overlapping_spans
from rasa_nluxfer.translation import seq2seq
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.settings import TranslatorSettings

_log = logging.getLogger(__name__)

_LABEL_THEM = "Set `source_language`, or label them with `metadata: {language: es}`, as `rasa-nluxfer init` does."


def augment(
    examples: Sequence[Example],
    options: Options,
    *,
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
    glossary: Glossary | None = None,
    model: str = DEFAULT_MODEL,
    training: bool = True,
) -> Report:
    """New examples from those that people wrote. `training=False` lets new translations make Rasa train again."""
    refuse_overlapping_spans(examples)
    known = _in_fixed_order(examples)
    sources = [example for example in known if not example.made_by]
    values, report = Values(sources, synonyms, lookups), Report()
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
    settings: TranslatorSettings,
    *,
    known: Sequence[Example] = (),
    synonyms: Mapping[str, str] | None = None,
    source_language: str | None = None,
    model: str = DEFAULT_MODEL,
) -> Report:
    """Translations of `examples` into `target`, checked against `known`, which is all the bot's examples."""
    report = Report()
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
    apply_filters(report.candidates, known, Values(known, synonyms), model, source_language)
    return report


@contextmanager
def _rewriter(settings: TranslatorSettings, report: Report, training: bool) -> Iterator[Rewriter]:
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
