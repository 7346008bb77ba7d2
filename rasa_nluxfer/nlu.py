"""The whole model as one object, with no Rasa. It calls the same heads as the components do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, overload

from rasa_nluxfer import model_files
from rasa_nluxfer.core.config import (
    ENCODER,
    ENTITIES,
    FALLBACK,
    INTENTS,
    LANGUAGE,
    SYNONYMS,
    Steps,
    encoder_in,
    library_steps,
)
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.limits import within_limit
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.parse import Parse, by_part
from rasa_nluxfer.core.scratch import scratch_folder
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import LocatedExample, NluData, check_data, read_nlu
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import load_encoder, open_encoder_in, store_encoder
from rasa_nluxfer.explanation import Explanation, explain_intents
from rasa_nluxfer.models.entity_head import EntityHead, synonym_table, with_synonyms
from rasa_nluxfer.models.intent_head import IntentHead
from rasa_nluxfer.models.language_head import LanguageHead
from rasa_nluxfer.models.options import EntityOptions, FallbackOptions, IntentOptions, LanguageOptions
from rasa_nluxfer.models.spelling import Speller

Data = str | PathLike[str] | Iterable[Example]


@dataclass(eq=False, repr=False)
class NLU:
    """Make one with `train` or `load`. Any number of threads may call `parse` and `explain`."""

    _intents: IntentHead
    _entities: EntityHead
    _language: LanguageHead
    _fallback: FallbackOptions | None
    _encoder: Encoder | None = None  # None when each head has its own
    _speller: Speller = field(default_factory=Speller)
    _synonyms: dict[str, str] = field(default_factory=dict)
    _examples: Callable[[], list[LocatedExample]] = list  # for `explain`
    _write: Callable[[Path], None] = field(init=False)  # the files of `save`

    @classmethod
    def train(
        cls,
        data: Data,
        preset: str | PathLike[str] = "default",
        *,
        languages: Sequence[str] | None = None,
        encoder: str | Mapping[str, Any] | None = None,
        intents: Mapping[str, Any] | None = None,
        entities: Mapping[str, Any] | None = None,
        fallback: Mapping[str, Any] | None = None,
    ) -> "NLU":
        """Train on a file or folder of Rasa's YAML, or on examples.

        `preset` is `default`, `fast`, `best`, `paper`, or the path of a bot's config.yml. The first of `languages` is
        that of unlabelled examples. The rest change the preset's options of MultilingualEncoder (or just its model),
        IntentClassifier, SlotExtractor and FallbackClassifier.
        """
        changes = {
            ENCODER: {"model": str(encoder)} if isinstance(encoder, str | PathLike) else encoder,
            LANGUAGE: languages and {"languages": languages},
        }
        steps, main_language = library_steps(
            preset, changes | {INTENTS: intents, ENTITIES: entities, FALLBACK: fallback}
        )
        nlu = cls._untrained(steps)
        shared = encoder_in([{**options, "name": f"rasa_nluxfer.{name}"} for name, options in steps.items()])
        check_data(written := _read(data))
        prepared = _with_added_examples(written, steps, shared)
        encodings = {}
        if ENCODER in steps:
            nlu._encoder, nlu._speller = load_encoder(shared), Speller.fit(prepared.examples)
            encodings = {e.text: e for e in encode_cached(nlu._encoder, [e.text for e in prepared.examples])}
        if LANGUAGE in steps:
            nlu._language.fit(prepared.examples, main_language, encodings)
        for name, head in ((INTENTS, nlu._intents), (ENTITIES, nlu._entities)):
            if name in steps:
                head.fit(prepared, encodings)
        nlu._synonyms = synonym_table(prepared) if SYNONYMS in steps else {}
        nlu._examples = lambda: written.entries
        nlu._write = lambda folder: nlu._write_trained(steps, folder)
        return nlu

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "NLU":
        """From a folder that `save` wrote, an archive of `rasa train`, or the newest archive in a folder."""
        source = model_files.Source.find(Path(path))
        with scratch_folder() as scratch:
            steps, folders = source.open(scratch)
            nlu = cls._untrained(steps)
            if ENCODER in steps:
                nlu._encoder, nlu._speller = open_encoder_in(folders[ENCODER]), Speller.load(folders[ENCODER])
            for name, head in nlu._heads(steps).items():
                head.load(folders[name])
            nlu._synonyms = model_files.read_synonyms(folders.get(SYNONYMS))
        nlu._examples, nlu._write = source.examples, source.copy_to
        return nlu

    def save(self, folder: str | PathLike[str]) -> None:
        """Write all that `load` needs. An earlier model there is replaced only once the new one is whole."""
        model_files.replace_folder(Path(folder), self._write)

    @overload
    def parse(self, text: str) -> Parse: ...  # type: ignore[overload-overlap]

    @overload
    def parse(self, text: Iterable[str]) -> list[Parse]: ...

    def parse(self, text: str | Iterable[str]) -> Parse | list[Parse]:
        """The intent, entities and language of a message, or of each of several."""
        if isinstance(text, str):
            return self._parse_one(text)
        with one_numpy_thread():
            return list((self._encoder.map if self._encoder else map)(self._parse_one, list(text)))

    def explain(self, text: str, data: Data | None = None) -> Explanation:
        """The parse with its reasons. Print it.

        The nearest examples come from `data`. By default they are those trained on, and for an archive of Rasa's,
        those under `data` beside its `models` folder.
        """
        encoding = self._encode(text)
        found = self._parse(text, encoding)
        examples = self._examples() if data is None else _read(data).entries
        return replace(found, nearest=explain_intents(found.parse, self._intents, encoding, examples))

    def _parse_one(self, text: str) -> Parse:
        return self._parse(text, self._encode(text)).parse

    def _encode(self, text: str) -> Encoding | None:
        if not isinstance(text, str):
            raise TypeError(f"A message is a str, not {type(text).__name__}.")
        return self._speller.encode(within_limit(text), self._encoder) if self._encoder else None

    def _parse(self, text: str, encoding: Encoding | None) -> Explanation:
        """With every reason but the nearest examples."""
        intents = self._intents.predict(text, encoding)
        entities = with_synonyms(self._entities.predict(text, encoding, intents.on_topic), self._synonyms)
        groups = by_part([part.start for part in intents.parts], entities, lambda entity: entity.start)
        parts = tuple(replace(part, entities=tuple(own)) for part, own in zip(intents.parts, groups))
        parse = Parse(text, intents.ranking, entities, parts=parts)
        language = self._language.predict(text, parse.intent.name, [e.to_dict() for e in entities], encoding=encoding)
        parse = replace(parse, language=language.language)
        fallback = self._fallback.reason(parse) if self._fallback else None
        if self._fallback and fallback:
            parse = replace(parse, intent_ranking=(self._fallback.intent, *parse.intent_ranking))
        corrected = encoding.as_read() if encoding and encoding.corrections else None
        return Explanation(parse, {}, corrected, intents.reason, fallback, language.reason)

    @classmethod
    def _untrained(cls, steps: Steps) -> "NLU":
        nlu = cls(
            IntentHead(IntentOptions.parse(steps.get(INTENTS, {}))),
            EntityHead(EntityOptions.parse(steps.get(ENTITIES, {}))),
            LanguageHead(LanguageOptions.parse(steps.get(LANGUAGE, {}))),
            FallbackOptions.parse(steps[FALLBACK]) if FALLBACK in steps else None,
        )
        EncoderOptions.parse(steps.get(ENCODER, {}))
        for name in steps.keys() & {INTENTS, ENTITIES} if ENCODER not in steps else ():
            if not steps[name].get("model"):
                raise UserError(f"{name} needs a {ENCODER}. Add `- name: rasa_nluxfer.{ENCODER}` above it.")
        return nlu

    def _heads(self, steps: Steps) -> dict[str, Any]:
        heads = {INTENTS: self._intents, ENTITIES: self._entities, LANGUAGE: self._language}
        return {name: head for name, head in heads.items() if name in steps}

    def _write_trained(self, steps: Steps, folder: Path) -> None:
        folders = model_files.start_folder(folder, steps, self._examples())
        if self._encoder:
            store_encoder(self._encoder, folders[ENCODER])
            self._speller.save(folders[ENCODER])
        for name, head in self._heads(steps).items():
            head.save(folders[name])
        model_files.write_synonyms(folders.get(SYNONYMS), self._synonyms)


def _read(data: Data) -> NluData:
    return read_nlu(Path(data)) if isinstance(data, str | PathLike) else NluData.of(data)


def _with_added_examples(data: NluData, steps: Steps, encoder: EncoderOptions) -> NluData:
    for name, options in steps.items():
        if name == "ExampleSelector":
            from rasa_nluxfer.selection.options import SelectorOptions
            from rasa_nluxfer.selection.plan import apply_selector

            data = data.changed(*apply_selector(data, SelectorOptions.parse(options), encoder))
        elif name == "BackTranslationAugmenter":
            from rasa_nluxfer.augmentation.augment import apply_augmenter
            from rasa_nluxfer.augmentation.options import AugmentationOptions

            data = data.changed(*apply_augmenter(data, AugmentationOptions.parse(options), encoder))
    return data
