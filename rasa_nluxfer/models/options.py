"""The options of each head, which are also those of its component in config.yml."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import Count, Options
from rasa_nluxfer.core.parse import FALLBACK, Intent, Parse
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.intents.discriminant import SHRINKAGE
from rasa_nluxfer.models.intents.features import SPELLING_WEIGHT


@dataclass(frozen=True)
class IntentOptions(TuningOptions):
    COMPONENT = "IntentClassifier"

    ranking_length: Annotated[Count, "a count, or 0 for every intent"] = 10
    spelling_weight: Annotated[float, Meta(ge=0, le=2), "a number from 0 to 2"] = SPELLING_WEIGHT
    shrinkage: Annotated[float, Meta(ge=0.0001, le=1), "a number from 0.0001 to 1"] = SHRINKAGE
    held_out: Annotated[float, Meta(ge=0, le=0.5), "a number from 0 to 0.5"] = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_tuning("epochs", "held_out")
        for name in self.changed("spelling_weight", "shrinkage") if self.model else ():
            raise UserError(f"`{name}` has no effect on a `model` of IntentClassifier's own. Remove it.")


@dataclass(frozen=True)
class EntityOptions(TuningOptions):
    COMPONENT = "SlotExtractor"

    exemplars: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tunes and not self.exemplars:
            raise UserError("`exemplars: false` is for a SlotExtractor that tunes nothing. Remove it.")


@dataclass(frozen=True)
class LanguageOptions(Options):
    COMPONENT = "LanguageDetector"

    # YAML 1.1 reads Norwegian's `no` as false.
    languages: Annotated[list[str | bool] | None, "a list of language codes, such as [es, eu]"] = None
    entity: str = "language"
    request_slot: str = "requested_language"
    request_intent: Annotated[str | None, "the name of one intent"] = None
    metadata_key: Annotated[str | None, "a key of the message's metadata, such as locale or user.language"] = None
    metadata_is_fixed: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.metadata_is_fixed and not self.metadata_key:
            raise UserError("`metadata_is_fixed` of LanguageDetector needs a `metadata_key`. Add one, such as locale.")


@dataclass(frozen=True)
class FallbackOptions(Options):
    """Those of Rasa's FallbackClassifier, with its defaults and its rule."""

    COMPONENT = "FallbackClassifier"

    threshold: Annotated[float, Meta(ge=0, le=1), "a number from 0 to 1"] = 0.3
    ambiguity_threshold: Annotated[float, Meta(ge=0, le=1), "a number from 0 to 1"] = 0.1

    @property
    def intent(self) -> Intent:
        return Intent(FALLBACK, self.threshold)

    def reason(self, parse: Parse) -> str | None:
        """Why it falls back, if it does."""
        confidences = [intent.confidence for intent in parse.intent_ranking]
        if parse.intent.confidence < self.threshold:
            if not confidences:
                return "the message has nothing to read, or is too long"
            is_off_topic = confidences[0] >= sum(confidences) ** 2  # The doubt about the topic is the larger factor.
            cause = "it is unlike any training example" if is_off_topic else "several intents fit it"
            return f"the best confidence, {confidences[0]:.2f}, is under the threshold of {self.threshold}: {cause}"
        if len(confidences) > 1 and confidences[0] - confidences[1] < self.ambiguity_threshold:
            return f"the best two intents are closer than the ambiguity threshold of {self.ambiguity_threshold}"
        return None
