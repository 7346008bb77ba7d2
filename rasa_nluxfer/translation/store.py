"""The bot's translation file: sorted JSON lines that users commit and correct."""

import json
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_nluxfer.core.errors import UserError

FORMAT = 1
_EXAMPLE_LINE = '{"from": "es", "to": "eu", "text": "hola", "translations": ["kaixo"], "by": "your name"}'


@dataclass(frozen=True)
class StoredTranslation:
    source: str
    target: str
    text: str
    translations: tuple[str, ...]
    by: str
    n: int = 1  # how many were asked for
    check: str = ""  # of the translations as the machine gave them

    @classmethod
    def made(
        cls, source: str, target: str, text: str, translations: Iterable[str], by: str, n: int
    ) -> "StoredTranslation":
        translations = tuple(translations)
        return cls(source, target, text, translations, by, n, _checksum(translations))

    @property
    def key(self) -> tuple[str, str, str]:
        return self.source, self.target, unicodedata.normalize("NFC", self.text)

    @property
    def is_edited(self) -> bool:
        """Written or corrected outside a translator, and so never replaced by one."""
        return self.check != _checksum(self.translations)

    def to_line(self) -> str:
        fields = {"from": self.source, "to": self.target, "text": self.text, "translations": self.translations}
        origin = {"by": self.by, "n": self.n, "check": self.check} if self.check else {"by": self.by}
        return json.dumps(fields | origin, ensure_ascii=False)


def _checksum(translations: tuple[str, ...]) -> str:
    return f"{zlib.crc32(chr(10).join(translations).encode(errors='replace')):08x}"


def read_entries(path: Path) -> dict[StoredTranslation, str]:
    """Each entry with its line, which is written back as it was. Empty when there is no file."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}). Set `translation_file` to a file's path.") from error
    found = ((_parse(line, f"{path}, line {number}"), line) for number, line in enumerate(lines, 1) if line.strip())
    return {entry: line.strip() for entry, line in found if entry}


def _parse(line: str, place: str) -> StoredTranslation | None:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        conflict = line.startswith(("<<<<<<<", "=======", ">>>>>>>"))
        cause = "a merge conflict. Keep both sides' lines" if conflict else f"not JSON. Write it like {_EXAMPLE_LINE}"
        raise UserError(f"{place}: this line is {cause}.") from error
    if isinstance(fields, dict) and fields.keys() == {"format"}:
        if fields["format"] != FORMAT:
            raise UserError(f"{place}: format {fields['format']!r} is not {FORMAT}. Upgrade rasa_nluxfer to read it.")
        return None
    if not _is_entry(fields):
        raise UserError(f"{place}: a field is missing or of the wrong kind. Write the line like {_EXAMPLE_LINE}.")
    source, target = fields["from"].strip().lower(), fields["to"].strip().lower()
    origin = {key: fields[key] for key in ("n", "check") if key in fields}
    return StoredTranslation(
        source, target, fields["text"].strip(), tuple(fields["translations"]), fields["by"], **origin
    )


def _is_entry(fields: Any) -> bool:
    return (
        isinstance(fields, dict)
        and isinstance(fields.get("translations"), list)
        and isinstance(fields.get("n", 1), int)
        and isinstance(fields.get("check", ""), str)
        and all(isinstance(v, str) for v in [*map(fields.get, ("from", "to", "text", "by")), *fields["translations"]])
    )


def with_additions(path: Path, additions: Iterable[StoredTranslation]) -> bytes:
    """The file as it is now, with the additions. Each replaces an unedited entry by the same translator."""
    added = {(entry.key, entry.by): entry for entry in additions}
    lines = {e: line for e, line in read_entries(path).items() if (e.key, e.by) not in added or e.is_edited}
    lines |= {entry: entry.to_line() for entry in added.values()}
    body = [lines[entry] for entry in sorted(lines, key=lambda entry: (entry.key, entry.by))]
    return "\n".join([json.dumps({"format": FORMAT}), *body, ""]).encode(errors="replace")
