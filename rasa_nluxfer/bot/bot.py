"""A bot's files, read once, and what they say about its languages."""

import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from rasa_nluxfer.bot.changes import undo_unfinished_changes
from rasa_nluxfer.core.config import DEFAULT_CONFIG, options_in
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import CODE, as_code, main_language
from rasa_nluxfer.core.training_data import DEFAULT_DATA, NluData, parse_nlu
from rasa_nluxfer.core.yaml_file import YamlFile, files_under, is_too_new, read_yaml_files

_log = logging.getLogger(__name__)

DOMAIN_KEYS = {"intents", "entities", "slots", "responses", "actions", "forms", "session_config"}


class Bot:
    def __init__(
        self,
        config: Path = DEFAULT_CONFIG,
        domain: Path | None = None,
        data: Path = DEFAULT_DATA,
        tests: Path = Path("tests"),
        endpoints: Path = Path("endpoints.yml"),
    ) -> None:
        undo_unfinished_changes()
        domain = domain or _default_domain()
        for option, path in (("config", config), ("domain", domain), ("data", data)):
            if not path.exists():
                raise UserError(f"{path} does not exist. Run this in the bot's folder, or give the path as --{option}.")
        self.domain_path = domain
        self.data_path, self.tests_path, self.endpoints_path = data, tests, endpoints
        self.config = YamlFile.read(config)
        self.domain_files = [file for file in _read_domain(domain) if _is_domain(file)]
        if not self.domain_files:
            raise UserError(f"{domain} has no intents, slots or responses. Give the bot's domain as --domain.")
        self.data_files = read_yaml_files(data, "nlu", "responses")
        self.nlu = parse_nlu(self.data_files, files_under(data, ".json"))
        if not self.nlu.entries:
            raise UserError(f"{data} has no examples. Give the folder with the bot's NLU data as --data.")

    @cached_property
    def test_files(self) -> list[YamlFile]:
        return read_yaml_files(self.tests_path, "nlu")

    @cached_property
    def tests(self) -> NluData:
        return parse_nlu(self.test_files)

    @cached_property
    def endpoints(self) -> YamlFile:
        return YamlFile.read_or_start(self.endpoints_path)

    def file_at(self, path: Path) -> YamlFile:
        if path not in self._files:
            self._files[path] = YamlFile.read_or_start(path)
        return self._files[path]

    @cached_property
    def _files(self) -> dict[Path, YamlFile]:
        return {file.path: file for file in [*self.data_files, *self.test_files]}

    def domain_sections(self, key: str, kind: type) -> Iterator[tuple[YamlFile, Any]]:
        """That section of each domain file that has it. Responses may also stand among the NLU data."""
        files = self.domain_files + (self.data_files if key == "responses" else [])
        for file in {file.path.resolve(): file for file in files}.values():
            section = file.data.get(key)
            if section and not isinstance(section, kind):
                shape = "a list of `- name` lines" if kind is list else "names, each followed by a colon"
                raise UserError(f"{file.place(key)}: `{key}` must hold {shape}.")
            if section:
                yield file, section

    @cached_property
    def slots(self) -> dict[str, dict[str, Any]]:
        sections = (section for _, section in self.domain_sections("slots", dict))
        return {name: slot if isinstance(slot, dict) else {} for section in sections for name, slot in section.items()}

    @cached_property
    def entities(self) -> set[str]:
        return self.declared("entities")

    def declared(self, key: str) -> set[str]:
        """The names in a list of the domain, each of which may have settings under it."""
        items = (item for _, section in self.domain_sections(key, list) for item in section)
        return {str(name) for item in items for name in (item if isinstance(item, dict) else [item])}

    @cached_property
    def detector(self) -> dict[str, Any] | None:
        """The options of the bot's LanguageDetector."""
        return options_in(self.config, "LanguageDetector")

    @cached_property
    def language_slot(self) -> str:
        """The name of both the slot and the entity that fills it. It avoids a `language` that means something else."""
        if self.detector is not None:
            return str(self.detector.get("entity", "language"))
        annotated = {span.entity for example in self.nlu.examples for span in example.spans}
        slot = self.slots.get("language", {})
        has_code = CODE.fullmatch(as_code(slot.get("initial_value")))
        is_ours = has_code and slot.get("mappings") == [{"type": "from_entity", "entity": "language"}]
        taken = annotated if is_ours else {*annotated, *self.entities, *self.slots}
        return "conversation_language" if "language" in taken else "language"

    @cached_property
    def listed_languages(self) -> list[str]:
        codes = (self.detector or {}).get("languages") or []
        if not isinstance(codes, list):
            raise UserError(f"{self.config.path}: LanguageDetector's `languages` must be a list, such as [es, eu].")
        return [as_code(code) for code in codes]

    @cached_property
    def languages(self) -> list[str]:
        """First the main one: that of unlabelled examples and of replies with no condition on the language."""
        initial = self.slots.get(self.language_slot, {}).get("initial_value")
        main = main_language(initial, self.listed_languages, self.config.data.get("language"))
        others = self.listed_languages or [example.language for example in self.nlu.examples if example.language]
        return list(dict.fromkeys([main, *others]))

    def language_of(self, example: Example) -> str:
        return example.language or self.languages[0]

    def is_set_up_for(self, language: str) -> bool:
        has_slot = self.detector is not None and self.language_slot in self.slots
        return has_slot and (language in self.listed_languages or not self.listed_languages)

    def init_command(self, language: str) -> str:
        return f"rasa-nluxfer init --languages {' '.join(dict.fromkeys([*self.languages, language]))}"

    def training_file(self, language: str) -> YamlFile:
        """Where new examples in that language go."""
        return self.file_at(self.data_path / f"nlu_{language}.yml" if self.data_path.is_dir() else self.data_path)

    def test_file(self, language: str) -> YamlFile:
        if self.tests_path.resolve().is_relative_to(self.data_path.resolve()):
            raise UserError(
                f"Rasa would train on {self.tests_path}. Give a folder outside {self.data_path} as --tests."
            )
        return self.file_at(self.tests_path / f"nlu_{language}.yml")


def main_language_of(config: YamlFile) -> str:
    """For commands that need only a config. The language slot counts if the current folder has a domain."""
    detector, domain = options_in(config, "LanguageDetector"), _default_domain()
    files = _read_domain(domain) if detector is not None and domain.exists() else ()
    slots = {name: slot for file in files for name, slot in (file.data.get("slots") or {}).items()}
    slot = slots.get((detector or {}).get("entity", "language")) or {}
    return main_language(slot.get("initial_value"), (detector or {}).get("languages"), config.data.get("language"))


def _default_domain() -> Path:
    return next(filter(Path.exists, map(Path, ("domain.yml", "domain"))), Path("domain.yml"))


def _is_domain(file: YamlFile) -> bool:
    return bool(DOMAIN_KEYS & file.data.keys()) or file.data.keys() == {"version"}


def _read_domain(path: Path) -> Iterator[YamlFile]:
    """Rasa skips a folder's invalid files, and a single file of a newer format."""
    for file in files_under(path, ".yml", ".yaml") if path.is_dir() else [path]:
        try:
            content = YamlFile.read(file)
            if path.is_dir() or not is_too_new(content):
                yield content
        except UserError as error:
            if not path.is_dir():
                raise
            _log.warning("%s Until then Rasa skips the whole file, and so do we.", error)
