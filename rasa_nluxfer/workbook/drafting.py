"""A machine's drafts of a workbook's rows, with their marks and placeholders."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from rasa_nluxfer.augmentation.augment import LONGEST_SOURCE
from rasa_nluxfer.augmentation.projection import Alignment, project
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.phrases import LINK_END, has_words, link_fault
from rasa_nluxfer.bot.provenance import digest
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.translation.markers import mark_spans, remove_flags, unmark
from rasa_nluxfer.translation.memory import Memory
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.workbook.marks import PLACEHOLDER, labels_of, marked, with_marks
from rasa_nluxfer.workbook.rows import EXAMPLE, TEST, Workbook, clean_cell

_log = logging.getLogger(__name__)

# What a translator must not see: placeholders, addresses, HTML tags, and brackets that are no link.
_KEPT = r"\$[A-Za-z_]\w*|https?://[^\s<>]*[\w/}]|[\w.+-]+@[\w.-]*\w|</?\w[^<>]*>|\[[^\]]*\](?!\()|(?:X|\bx)\d+"
_PROTECTED = re.compile(rf"{LINK_END}|(?:{PLACEHOLDER.pattern}|{_KEPT})+\d*")
_STAND_IN = re.compile(r"(?:X|\bx|(\] ?\())(\d+)(?(1)\))")
_LINE = re.compile(r"(?m)^(\s*(?:[-*•]\s+)?)(\S.*?)(?=\s*$)")  # its indentation and bullet, then its text


def with_drafts(bot: Bot, workbook: Workbook, options: TranslatorOptions, encoder: EncoderOptions) -> Workbook:
    """Tests must be people's own, and a row that had a translation shows that in its note."""
    todo = [row for row in workbook.rows if not (row.translation or row.seen or row.kind == TEST)]
    examples = {marked(e): replace(e, language=workbook.source_language) for e in bot.nlu.examples}
    sources = {row: examples[row.source] for row in todo if row.kind == EXAMPLE}
    lines = {line: _protected(line)[0] for row in todo if row not in sources for _, line in _LINE.findall(row.source)}
    texts = [*map(mark_spans, sources.values()), *lines.values()]
    translated = _translate(bot, workbook, [text for text in texts if len(text) <= LONGEST_SOURCE], options, encoder)
    values, drafts = EntityValues(bot.nlu.examples, bot.nlu.synonyms), {}
    for row in todo:
        if source := sources.get(row):
            text = _example(source, translated.get(mark_spans(source), ""), workbook.language, values, encoder)
        else:
            parts = {line: _restored(line, translated.get(lines[line], "")) for _, line in _LINE.findall(row.source)}
            text = _joined(row.source, parts) if all(parts.values()) else ""
        if clean_cell(text):
            drafts[row] = row.drafted(clean_cell(text))
    if len(drafts) < len(todo):
        _log.warning("%d rows have no draft: the translator gave none, or lost a mark.", len(todo) - len(drafts))
    return replace(workbook, rows=[drafts.get(row, row) for row in workbook.rows])


def _translate(
    bot: Bot, workbook: Workbook, texts: list[str], options: TranslatorOptions, encoder: EncoderOptions
) -> dict[str, str]:
    """New drafts go to the cache. In the bot's translation file, training would use them with nobody's consent."""
    direction = workbook.source_language, workbook.language
    entries = Memory(Path(options.translation_file), encoder).translate(texts, *direction, None)
    if translator := options.for_direction(*direction):
        memory = Memory(cache_folder() / "drafts" / f"{digest(str(bot.config.path.resolve()))}.jsonl", encoder)
        todo = [text for text in texts if text not in entries or not entries[text].is_edited]
        entries |= memory.translate(filter(has_words, todo), *direction, translator)
        memory.warn_of_gaps()
    if texts and not entries:
        raise UserError("There is no draft from {} to {}. Name another translator after --draft.".format(*direction))
    found = {text: remove_flags("".join(entry.translations[:1]), text)[0] for text, entry in entries.items()}
    return {text: text for text in texts if not has_words(text)} | found


def _example(source: Example, translation: str, language: str, values: EntityValues, options: EncoderOptions) -> str:
    text, markers = unmark(translation)

    def align() -> Alignment:
        encoder = load_encoder(options)
        original, target = encoder.encode([source.text, text])
        return Alignment(original, source.spans, target, encoder)

    found = project(source, Example(text, source.intent, (), language), markers, values, align) if text else []
    moved = {original: span for original, span in zip(source.spans, found) if span}
    labelled = [(moved[span], label) for label, (span, *_) in labels_of(source).items() if span in moved]
    return with_marks(text, labelled) if len(labelled) == len(labels_of(source)) else ""


def _protected(line: str) -> tuple[str, list[str]]:
    """With `[words](1)` for each link, and `X1` for what else must stay, which translators copy like a name."""
    hidden: list[str] = []

    def hide(match: re.Match[str]) -> str:
        hidden.append(match[0])
        return f"]({len(hidden)})" if match[0].startswith("]") else f"X{len(hidden)}"

    return _PROTECTED.sub(hide, line), hidden


def _restored(line: str, translation: str) -> str:
    """Empty unless each hidden part came back once."""
    if not has_words(line):
        return line
    if not (hidden := _protected(line)[1]):
        return translation
    if sorted(int(match[2]) for match in _STAND_IN.finditer(translation)) != list(range(1, len(hidden) + 1)):
        return ""
    text = _STAND_IN.sub(lambda match: hidden[int(match[2]) - 1], translation)
    return "" if link_fault(line, text) else text


def _joined(source: str, lines: dict[str, str]) -> str:
    return _LINE.sub(lambda match: match[1] + lines[match[2]], source)
