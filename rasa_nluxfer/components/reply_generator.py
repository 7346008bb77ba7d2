"""Chooses a response's variation as Rasa does, with the conversation's language settling the last tie."""

import logging
from typing import Any

from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.utils.endpoints import EndpointConfig

from rasa_nluxfer.core.languages import as_code

Variation = dict[str, Any]

logger = logging.getLogger(__name__)


class ReplyGenerator(TemplatedNaturalLanguageGenerator):
    """Named under `nlg: type:` in endpoints.yml. Rasa alone picks at random among matching conditions."""

    def __init__(self, endpoint_config: EndpointConfig, domain: Domain) -> None:
        super().__init__(domain.responses)
        self.slot: str = endpoint_config.kwargs.get("slot", "language")
        self._main_language: str | None = None
        self._warned: set[tuple[str, str]] = set()

    async def generate(self, utter_action: str, tracker: Any, output_channel: str, **kwargs: Any) -> Variation | None:
        if self.slot in tracker.slots:
            self._main_language = tracker.slots[self.slot].initial_value
        return await super().generate(utter_action, tracker, output_channel, **kwargs)

    def _random_response_for(
        self, utter_action: str, output_channel: str, filled_slots: dict[str, Any]
    ) -> Variation | None:
        language = as_code(self._main_language if filled_slots.get(self.slot) is None else filled_slots[self.slot])
        main = as_code(self._main_language)
        parted = [self._part(variation) for variation in self.responses.get(utter_action, [])]
        # Rasa's own choice among all languages says which channel and conditions apply.
        model = self._choose([variation for _, variation in parted], output_channel, filled_slots)
        if model is None:
            return None
        alike = [(code or main, v) for code, v in parted if _circumstances(v) == _circumstances(model)]
        wanted = [variation for code, variation in alike if code == language]
        if not wanted and (utter_action, language) not in self._warned:
            self._warned.add((utter_action, language))
            logger.warning("%s has no variation in %s. `rasa-nluxfer check` lists all such.", utter_action, language)
        wanted = wanted or [variation for code, variation in alike if code == main] or [model]
        return self._choose(wanted, output_channel, filled_slots)

    def _part(self, variation: Variation) -> tuple[str | None, Variation]:
        """A variation's language, and the variation without that condition."""
        conditions = variation.get("condition") or []
        language = next((as_code(c["value"]) for c in conditions if c["name"] == self.slot), None)
        rest = {key: value for key, value in variation.items() if key != "condition"}
        others = [condition for condition in conditions if condition["name"] != self.slot]
        return language, {**rest, "condition": others} if others else rest

    @staticmethod
    def _choose(variations: list[Variation], channel: str, slots: dict[str, Any]) -> Variation | None:
        return TemplatedNaturalLanguageGenerator({"": variations})._random_response_for("", channel, slots)


def _circumstances(variation: Variation) -> tuple[str | None, set[str]]:
    return variation.get("channel"), {f"{c['name']} {c['value']}" for c in variation.get("condition", [])}
