"""From a message to its entities."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.parse import Entity
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.finetuning.entities import TunedEntities
from rasa_nluxfer.models.head import EncoderHead
from rasa_nluxfer.models.options import EntityOptions


class EntityHead(EncoderHead):
    OPTIONS = EntityOptions
    options: EntityOptions

    def predict(self, text: str, encoding: Encoding | None) -> tuple[Entity, ...]:
        if not self.model or not (given := self.input_for(text, encoding)):
            return ()
        with one_numpy_thread():
            found = self.model.predict(given)
        return tuple(
            Entity(s.entity, s.start, s.end, s.value_in(text), each.confidence, s.role, s.group, each.origin)
            for each in found
            for s in [each.span]
        )

    def _model_type(self) -> type:
        return TunedEntities if self.options.tunes else EntityModel

    def _fit(self, examples: list[Example], inputs: list[Any], data: NluData, progress: dict[str, Any]) -> Any:
        options, lists = self.options, (data.synonyms, data.lookups, data.regexes)
        if options.tunes:
            return TunedEntities.fit(examples, inputs, options, *lists, progress)
        # A frozen head always starts anew, so this undoes Rasa's --epoch-fraction.
        epochs = round(options.epochs / (options.finetuning_epoch_fraction or 1))
        return EntityModel.fit(examples, inputs, *lists, options.seed, epochs, options.exemplars)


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
