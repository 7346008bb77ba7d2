"""`--fail-under`: floors for scores."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.evaluation.names import GATED, OVERALL

if TYPE_CHECKING:
    from rasa_nluxfer.evaluation.bootstrap import Score

_FLOOR = re.compile(r"(?:(?P<language>[^:=]+):)?(?:(?P<name>[^:=]+)=)?(?P<least>\d*\.?\d+)")


@dataclass(frozen=True)
class Floor:
    least: float
    name: str
    language: str | None  # None for every language

    @classmethod
    def parse(cls, text: str) -> "Floor":
        match = _FLOOR.fullmatch(text.lower().replace(" ", ""))
        if not match or float(match["least"]) > 1:
            raise UserError(f"{text!r} is not a floor from 0 to 1. Write 0.9, slot_f1=0.8 or eu:slot_f1=0.7.")
        name = match["name"] or "intent_accuracy"
        if name not in GATED:
            raise UserError(f"{name} is not a score that can have a floor. Use one of: {', '.join(GATED)}.")
        return cls(float(match["least"]), name, match["language"])

    def check_language(self, languages: Collection[str | None]) -> None:
        """Before the slow work. An unlabelled example may yet turn out to be in any language."""
        if None not in languages and self.language not in (None, OVERALL, *languages):
            known = ", ".join([*sorted(map(str, languages)), OVERALL])
            raise UserError(f"--fail-under names {self.language}, but no example to score has it. Use one of: {known}.")

    def failures(self, scores: dict[str, dict[str, "Score"]]) -> Iterator[str]:
        """A floor that nothing could be measured against fails too."""
        codes = [self.language] if self.language else [code for code in scores if code != OVERALL]
        measured = {code: scores[code][self.name] for code in codes if self.name in scores.get(code, {})}
        if not measured:
            yield f"{self.name} has nothing to count in {', '.join(codes)}."
        for code, score in measured.items():
            if round(score.value, 9) < self.least:
                yield f"{code}: {self.name} is {score.value:.4f}, under {self.least:g}."
