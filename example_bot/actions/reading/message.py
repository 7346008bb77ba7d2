"""A message as its clauses, which are the `parts` of the parse, each with the details that it mentions."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ..town import Town
from .mentions import read_mentions
from .scanner import Mention, plain

Details = dict[str, Any]

UNDERSTOOD, SURE = 0.5, 0.75  # confidences
COURTESIES = ("greet", "thanks", "goodbye")
REFUSALS = ("deny", "stop", "hesitate")
# The intents that do not say what the user wants done or answered.
NO_TASK = (*COURTESIES, *REFUSALS, "affirm", "inform", "nlu_fallback")
NEGATION = re.compile(r"\b(?:no|ni|ez|ezin\w*)\b")
AND = r"(?:y|e|eta|ademas|gainera)(?: (?:tambien|luego|despues|gero))?"


@dataclass
class Clause:
    intent: str
    confidence: float
    text: str  # plain, and empty for a button
    mentions: list[Mention] = field(default_factory=list)
    is_added: bool = False  # joined by `and` to what came before
    start: int = 0  # in the message's plain text

    @property
    def is_bare(self) -> bool:
        """It holds details and no other word that matters."""
        kinds = {mention.kind for mention in self.mentions if mention.role != "aside"}
        return bool(self.text and kinds) and not re.search(r"[^\W\d]{4,}", self.without(*kinds))

    @property
    def subject(self) -> str:
        return self.intent.partition("_")[0]

    @property
    def is_task(self) -> bool:
        least = UNDERSTOOD if self.mentions else SURE
        return self.intent not in NO_TASK and self.confidence >= least and not self.is_bare

    def values(self, kind: str, role: str | None = None) -> list[Any]:
        found = [mention.value for mention in self.mentions if (mention.kind, mention.role) == (kind, role)]
        return [value for place, value in enumerate(found) if value not in found[:place]]

    def without(self, *kinds: str) -> str:
        """Its words, but for those that mention details of these kinds, or asides."""
        spans = [
            (m.start - self.start, m.end - self.start) for m in self.mentions if m.kind in kinds or m.role == "aside"
        ]
        words = re.finditer(r"\w+", self.text)
        return " ".join(w[0] for w in words if not any(start < w.end() and w.start() < end for start, end in spans))

    def each(self, kinds: tuple[str, ...]) -> list[Details]:
        """One set of details for each thing asked for. In `pádel y tenis el lunes`, both get the day."""
        lists = {kind: values for kind in kinds if (values := self.values(kind))}
        count = max(map(len, lists.values()), default=1)
        return [{kind: values[min(n, len(values) - 1)] for kind, values in lists.items()} for n in range(count)]


@dataclass
class Message:
    whole: Clause
    clauses: list[Clause]

    def says(self, *intents: str, least: float = UNDERSTOOD) -> bool:
        return any(c.intent in intents and c.confidence >= least and not c.is_bare for c in self.clauses)

    def wishes(self) -> list[Clause]:
        """One for each request or question, with the details of the clauses that lean on it."""
        wishes: list[Clause] = []
        for clause in self.clauses:
            if (
                clause.is_task
                and clause.subject not in ("out", "other")
                and (not wishes or _is_apart(wishes[-1], clause))
            ):
                before = [] if wishes else [m for c in self.clauses[: self.clauses.index(clause)] for m in c.mentions]
                wishes.append(replace(clause, mentions=before + clause.mentions))
            elif wishes:
                wishes[-1].mentions += clause.mentions
                if clause.is_task and clause.intent in ("facility_cancel", "facility_change"):
                    wishes[-1].intent = clause.intent
        if len(wishes) > 1:
            return wishes
        if wishes and (self.whole.intent in NO_TASK or self.whole.subject == wishes[0].subject):
            return [replace(wishes[0], text=self.whole.text, start=0)]
        return [self.whole]


def _is_apart(first: Clause, second: Clause) -> bool:
    """`Tengo pista el lunes, anúlala` is one request."""
    if first.intent == second.intent:
        return second.is_added and second.intent == "facility_change"
    if "facility_change" in (first.intent, second.intent) and first.subject == second.subject:
        return second.is_added and second.intent != "facility_change"
    has_own_details = bool(first.mentions and second.mentions)
    return second.is_added or has_own_details or first.text.endswith((".", "?")) or second.text.endswith("?")


def read_message(parse: dict[str, Any], text: str, town: Town, today: date, asked: str | None) -> Message:
    """`text` is what was typed. Rasa was shown it with long numbers hidden."""
    intent = parse.get("intent") or {}
    whole = Clause(intent.get("name") or "nlu_fallback", intent.get("confidence") or 0.0, "")
    entities = parse.get("entities") or []
    if text.startswith("/"):
        whole.mentions = _read_button(entities, town, today)
        return Message(whole, [whole])
    mentions, whole.text = read_mentions(text, entities, town, today, asked), plain(text)
    parts = parse.get("parts") or [{"start": 0, "intent": whole.intent, "confidence": whole.confidence}]
    starts = [0, *(len(plain(text[: part["start"]])) for part in parts[1:]), len(whole.text)]
    clauses: list[Clause] = []
    for part, start, end in zip(parts, starts, starts[1:]):
        words, own = plain(text[part["start"] : part.get("end")]), [m for m in mentions if start <= m.start < end]
        is_added = bool(re.search(rf"\b{AND}\W*$", whole.text[:start]) or re.match(rf"{AND}\b", words))
        clause = Clause(part["intent"], part["confidence"], words, own, is_added, len(plain(text[: part["start"]])))
        if clause.intent in COURTESIES and clause.confidence >= SURE:  # `hasta mañana` books no day
            clause.mentions = [replace(m, role="aside") if m.kind in ("day", "period", "times") else m for m in own]
        if clause.intent == "deny" and clause.confidence >= 0.9 and not clause.is_bare:  # `no quiero pádel`
            clause.mentions = [m if m.kind in ("card_number", "pin") else replace(m, role="old") for m in own]
        elif not NEGATION.search(words) and any(NEGATION.search(c.text) and c.mentions for c in clauses):
            clause.mentions = [replace(m, role=None) if m.role == "old" else m for m in clause.mentions]  # `no X, Y`
        clauses.append(clause)
    whole.mentions = [mention for clause in clauses for mention in clause.mentions]
    whole.is_added = clauses[0].is_added
    return Message(whole, clauses)


def _read_button(entities: list[dict[str, Any]], town: Town, today: date) -> list[Mention]:
    """Its values come from the client, so they are checked like any text."""
    found = []
    for entity in entities:
        value = str(entity.get("value"))[:100]
        if entity["entity"] == "choice" and re.fullmatch("[0-9]{1,9}", value):
            found.append(Mention("booking", int(value)))
        elif keys := [Mention(kind, value) for kind, items in town.lists.items() if value in items]:
            found += keys
        elif entity["entity"] in ("sport", "facility", "day", "time", "card_number"):
            found += read_mentions(value, [], town, today)
    return found
