"""From a message to its entities."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rasa_nluxfer.core.examples import Example, Range, overlap
from rasa_nluxfer.core.parse import Entity
from rasa_nluxfer.core.text import TOKEN
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.entities.edges import FROM_TEXT
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.finetuning.entities import TunedEntities
from rasa_nluxfer.models.finetuning.serving import Input
from rasa_nluxfer.models.head import EncoderHead
from rasa_nluxfer.models.options import EntityOptions
from rasa_nluxfer.models.spelling import encode_part

LIKELY, SURE = 0.7, 0.99  # confidences


class EntityHead(EncoderHead):
    OPTIONS = EntityOptions
    options: EntityOptions

    def predict(self, text: str, encoding: Encoding | None, on_topic: Mapping[Range, bool] = {}) -> tuple[Entity, ...]:
        """`on_topic` is the intent head's judgement of each clause. The tagger alone would guess at unrelated ones."""
        length, (text, given) = len(text), self.input_for(text, encoding)
        if not self.model or not given:
            return ()
        found, clauses = self._tag(given), list(on_topic)
        kept = [clause for clause in clauses if on_topic[clause] or _gives_a_value(text, clause, found)]
        if kept and (kept[0], kept[-1]) != (clauses[0], clauses[-1]) and isinstance(given, Encoding):
            # Small talk changes the embeddings of the words beside it.
            found = self._tag(encode_part(given, kept[0][0], kept[-1][1]), kept[0][0])
        if len(text) < length:  # One at the cut may have lost its end, as in `1.250,` or `New`.
            found = [entity for entity in found if len(TOKEN.findall(text, entity.end)) > 1]
        return tuple(e for e in found if kept == clauses or any(overlap((e.start, e.end), clause) for clause in kept))

    def _tag(self, given: Input, offset: int = 0) -> list[Entity]:
        text = given if isinstance(given, str) else given.text
        with one_numpy_thread():
            found = [(each.span, each.confidence, each.origin) for each in self.model.predict(given)]
        return [
            Entity(s.entity, offset + s.start, offset + s.end, s.value_in(text), confidence, s.role, s.group, origin)
            for s, confidence, origin in found
        ]

    def _model_type(self) -> type:
        return TunedEntities if self.options.tunes else EntityModel

    def _fit(self, examples: list[Example], inputs: list[Any], data: NluData, progress: dict[str, Any]) -> Any:
        options, lists = self.options, (data.synonyms, data.lookups, data.regexes)
        if options.tunes:
            return TunedEntities.fit(examples, inputs, options, *lists, progress)
        # A frozen head always starts anew, so this undoes Rasa's --epoch-fraction.
        epochs = round(options.epochs / (options.finetuning_epoch_fraction or 1))
        return EntityModel.fit(examples, inputs, *lists, options.seed, epochs, options.exemplars)


def _gives_a_value(text: str, clause: Range, entities: list[Entity]) -> bool:
    """Whether an off-topic clause has entities to believe. The answer to a form's question is often off topic."""
    inside = [entity for entity in entities if overlap((entity.start, entity.end), clause)]
    words = [word.span() for word in TOKEN.finditer(text, *clause) if word[0][0].isalnum()]
    others = [word for word in words if not any(overlap(word, (entity.start, entity.end)) for entity in inside)]
    return bool(inside and not others) or any(
        entity.confidence >= SURE
        or entity.origin != FROM_TEXT
        or (entity.confidence >= LIKELY and len(others) == 1 and len(words) <= 3)
        or (entity.start > words[0][0] and text[entity.start].isupper())  # a name
        for entity in inside
    )


def synonym_table(data: NluData) -> dict[str, str]:
    """What Rasa's EntitySynonymMapper learns: values by their wording in lower case."""
    annotated = [(span.text_in(e.text), span.value_in(e.text)) for e in data.examples for span in e.spans]
    table: dict[str, str] = {}
    for text, value in [*data.synonyms.items(), *annotated]:
        if text != value:
            table[text.lower()] = value
        table.setdefault(value.lower(), value)
    return table


def with_synonyms(entities: Iterable[Entity], table: Mapping[str, str]) -> tuple[Entity, ...]:
    def mapped(entity: Entity) -> Entity:
        if (value := table.get(entity.value.lower())) is None:
            return entity
        origin = entity.origin if value == entity.value else f"the bot's own spelling or synonym of “{entity.value}”"
        return replace(entity, value=value, origin=origin, is_mapped=True)

    return tuple(map(mapped, entities))
