"""The words and entity values that people have translated. `import` writes the file, and users may correct it."""

from pathlib import Path
from typing import Any

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile

DEFAULT_GLOSSARY = Path("glossary.yml")
FORMAT = 1


def read_glossary(path: Path = DEFAULT_GLOSSARY) -> dict[str, dict[str, list[str]]]:
    """For each language, the translations of each term, the usual one first. Empty without the file."""
    glossary: dict[str, dict[str, list[str]]] = {}
    for term in terms_of(YamlFile.read(path)) if path.is_file() else []:
        glossary.setdefault(term["language"], {})[term["source"]] = term["translations"]
    return glossary


def terms_of(file: YamlFile) -> list[dict[str, Any]]:
    if file.data.get("format", FORMAT) != FORMAT:
        raise UserError(
            f"{file.path} has format {file.data['format']}, and this rasa_nluxfer reads {FORMAT}. Upgrade rasa_nluxfer."
        )
    terms = file.data.get("terms") or []
    shape = "- {language: eu, source: piscina, translations: [igerileku]}"
    if not isinstance(terms, list) or file.data.keys() - {"format", "terms"}:
        raise UserError(f"{file.path}: a glossary has `format: {FORMAT}` and a list `terms:`, each like `{shape}`.")
    for index, term in enumerate(terms):
        if not _is_term(term):
            raise UserError(f"{file.place('terms', index)}: write each term like `{shape}`, with numbers in quotes.")
    return terms


def _is_term(term: Any) -> bool:
    if not isinstance(term, dict) or not isinstance(term.get("translations"), list) or not term["translations"]:
        return False
    return all(isinstance(text, str) for text in (term.get("language"), term.get("source"), *term["translations"]))
