"""The augmenter's options, shared by the component and the command line."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_nluxfer.core.languages import CODE
from rasa_nluxfer.core.options import is_name
from rasa_nluxfer.translation.options import TranslatorOptions, bad_option

MOST_VERSIONS = 10


@dataclass(frozen=True)
class AugmentationOptions(TranslatorOptions):
    pivots: list[str] | dict[str, list[str]] | None = None  # a mapping gives each language its own
    translate_to: list[str] | None = None
    paraphraser: str | None = None
    n: int = 3
    min_lead: float = 0.6
    swaps: int = 2
    glossary: str | None = "glossary.yml"
    source_language: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        for option, least in (("n", 1), ("swaps", 0)):
            value = getattr(self, option)
            if type(value) is not int or not least <= value <= MOST_VERSIONS:
                raise bad_option(option, value, f"a whole number from {least} to {MOST_VERSIONS}")
        if type(self.min_lead) not in (int, float) or not 0 <= self.min_lead <= 1:
            raise bad_option("min_lead", self.min_lead, "a number from 0 to 1")
        if type(self.seed) is not int:
            raise bad_option("seed", self.seed, "a whole number")
        pivots = self.pivots
        lists = [list(pivots), *pivots.values()] if isinstance(pivots, dict) else [] if pivots is None else [pivots]
        if not all(map(_are_codes, lists)):
            raise bad_option("pivots", pivots, "language codes, like [en, ca], or a list for each, like {es: [en]}")
        if self.translate_to is not None and not _are_codes(self.translate_to):
            raise bad_option("translate_to", self.translate_to, "a list of language codes, like [eu]")
        if self.source_language is not None and not _are_codes([self.source_language]):
            raise bad_option("source_language", self.source_language, "a language code, like es")
        if self.glossary is not None and not is_name(self.glossary):
            raise bad_option("glossary", self.glossary, "a file's path, or null")
        if self.paraphraser is not None:
            self.check_name("paraphraser", self.paraphraser)
        if self.paraphraser in ("auto", "apertium"):
            raise bad_option("paraphraser", self.paraphraser, "chat, or the name or folder of a Hugging Face model")

    @property
    def translates(self) -> bool:
        """Only when asked: the default translator is a large download."""
        return bool(self.pivots or self.translate_to or self.paraphraser or self._only_names_a_translator)

    def glossary_path(self) -> Path | None:
        """Only the default file may be absent."""
        if self.glossary not in (None, AugmentationOptions.glossary) and not Path(str(self.glossary)).is_file():
            raise bad_option("glossary", self.glossary, "a file that exists, or null")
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


def _are_codes(codes: Any) -> bool:
    return isinstance(codes, list) and all(isinstance(code, str) and CODE.fullmatch(code) for code in codes)
