"""The augmenter's options, shared by the component, the command and the library."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from rasa_nluxfer.core.options import Name
from rasa_nluxfer.translation.options import Code, TranslatorOptions

PARAPHRASERS = "chat, or the name or folder of a Hugging Face model"


@dataclass(frozen=True)
class AugmentationOptions(TranslatorOptions):
    COMPONENT = "BackTranslationAugmenter"

    pivots: Annotated[
        list[Code] | dict[Code, list[Code]] | None, "language codes, like [en, ca], or a list for each, like {es: [en]}"
    ] = None
    translate_to: Annotated[list[Code] | None, "a list of language codes, like [eu]"] = None
    paraphraser: Annotated[Name | None, PARAPHRASERS] = None
    n: Annotated[int, Meta(ge=1, le=10), "a whole number from 1 to 10"] = 3
    min_lead: Annotated[float, Meta(ge=0, le=1), "a number from 0 to 1"] = 0.6
    swaps: Annotated[int, Meta(ge=0, le=10), "a whole number from 0 to 10"] = 2
    glossary: Annotated[Name | None, "a file's path, or null"] = "glossary.yml"
    model: Annotated[Name | None, "an encoder's name or folder"] = None  # None means the bot's encoder
    seed: Annotated[int, "a whole number"] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.paraphraser in ("auto", "apertium"):
            raise self.bad_option("paraphraser", PARAPHRASERS)
        if self.paraphraser == "chat":
            self.require_chat_server("paraphraser")

    @property
    def translates(self) -> bool:
        """Only when asked: the default translator is a large download."""
        return bool(self.pivots or self.translate_to or self.paraphraser or self._only_names_a_translator)

    def glossary_path(self) -> Path | None:
        """Only the default file may be absent."""
        if self.glossary not in (None, AugmentationOptions.glossary) and not Path(str(self.glossary)).is_file():
            raise self.bad_option("glossary", "a file that exists, or null")
        return Path(self.glossary) if self.glossary else None

    def pivots_for(self, language: str, languages: Collection[str]) -> list[str]:
        pivots = self.pivots.get(language) if isinstance(self.pivots, dict) else self.pivots
        if self._only_names_a_translator:
            pivots = sorted(languages) if len(languages) > 1 else ["es" if language == "en" else "en"]
        return [pivot for pivot in dict.fromkeys(pivots or []) if pivot != language]

    def targets_for(self, language: str, languages: Collection[str]) -> list[str]:
        targets = sorted(languages) if self._only_names_a_translator else self.translate_to or []
        return [target for target in dict.fromkeys(targets) if target != language]

    @property
    def _only_names_a_translator(self) -> bool:
        return self.translator is not None and self.pivots is None and self.translate_to is None
