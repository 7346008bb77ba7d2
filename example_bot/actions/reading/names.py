"""Names of things in town.yml, of languages and of people."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from .scanner import Mention, Scanner, plain

# A Spanish plural or a Basque ending, with the letters that join it to the stem.
ENDING = r"-?(?:r?(?:ea|a|e))?(?:s|k|n|z|ko|koa|koan|ra|rako|tik|ren|ri|rik|ik|rekin|kin|tan|tako|tara|ntzako|na)?"

LANGUAGE_WORDS = {
    "es": ["castellano", "español", "gaztelania", "gaztelera", "erdara", "erdera", "espainol"],
    "eu": ["euskara", "euskera", "vasco", "vascuence"],
}
CANNOT = re.compile(r"\bno (?:lo )?(?:se|entiendo|hablo|quiero|me \w+)\b|\bez (?:dakit|dut)\b")

INTRODUCTIONS = [
    re.compile(r"\b(?:me llamo|mi nombre es|el nombre es|a nombre de|soy) (?P<name>[^,.;!]+)", re.IGNORECASE),
    re.compile(r"\b(?:nire izena|izena) (?P<name>[^,.;!]+) da\b", re.IGNORECASE),
    re.compile(r"(?P<name>[^,.;!]+) (?:naiz|dut izena|deitzen naiz)\b", re.IGNORECASE),
]
NAME_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*[.ª]?"
FULL_NAME = re.compile(rf"{NAME_WORD}(?: {NAME_WORD}){{1,6}}")
PARTICLES = {"de", "del", "la", "las", "los", "y", "i", "da", "van", "von", "el", "al"}
NEVER_IN_NAMES = {"si", "no", "que", "quiero", "en", "por", "gracias", "bai", "ez", "dut", "nahi", "eta", "asko"}
LONGEST_NAME = 80


def read_keys(scanner: Scanner, words_by_key: Mapping[str, list[str]]) -> list[str]:
    """The keys of what the message names. Several may share a word, as two groups of one course do."""
    keys_by_word: dict[str, list[str]] = {}
    for key, words in words_by_key.items():
        for word in {plain(word) for word in words}:
            keys_by_word.setdefault(word, []).append(key)
    mentions: list[Mention[list[str]]] = [
        (match, keys_by_word[word])
        for word in sorted(keys_by_word, key=len, reverse=True)  # `fútbol sala` before `fútbol`
        for match in scanner.take(re.escape(word) + ENDING)
    ]
    meant = scanner.meant(mentions)
    return meant[1] if meant else []


def read_language(text: str) -> str | None:
    """The language asked for. `No entiendo el euskera` asks for the other one."""
    clauses = [(read_keys(Scanner(clause), LANGUAGE_WORDS), clause) for clause in re.split("[,.;]", plain(text))]
    wishes = [(not CANNOT.search(clause), place, named[0]) for place, (named, clause) in enumerate(clauses) if named]
    if not wishes:
        return None
    wanted, _, language = max(wishes)
    return language if wanted else next(other for other in LANGUAGE_WORDS if other != language)


@dataclass(frozen=True)
class FullName:
    text: str
    introduced: bool  # as in `me llamo ...`
    capitalised: bool


def read_full_name(text: str) -> FullName | None:
    """Words that could be a name and surnames."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    introduced = next((match["name"] for pattern in INTRODUCTIONS if (match := pattern.search(text))), None)
    name = re.sub(r"^ni ", "", (introduced or text).strip(" .!"), flags=re.IGNORECASE)
    if len(name) > LONGEST_NAME or not FULL_NAME.fullmatch(name) or NEVER_IN_NAMES & set(plain(name).split()):
        return None
    capitalised = not name.isupper() and all(word[0].isupper() or word in PARTICLES for word in name.split())
    if not capitalised:
        name = " ".join(word if word in PARTICLES else word.title() for word in name.lower().split())
    return FullName(name, bool(introduced), capitalised)
