"""The names of scores and regimes, and floors for scores. The commands need these before anything heavy loads."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rasa_nluxfer.core.errors import UserError

OVERALL = "overall"  # stands beside the languages

TITLES = {
    "intent_accuracy": "Intent accuracy",
    "intent_macro_f1": "Intent macro-F1",
    "response_accuracy": "Response accuracy",
    "slot_f1": "Slot F1, exact spans",
    "slot_precision": "Slot precision",
    "slot_recall": "Slot recall",
    "seen_recall": "Recall on seen values",
    "unseen_recall": "Recall on unseen values",
    "value_f1": "Value F1",
    "message_accuracy": "Whole-message accuracy",
    "small_talk_accuracy": "Intent accuracy amid small talk",
    "small_talk_answered": "Answered amid small talk",
    "small_talk_slot_f1": "Slot F1 amid small talk",
    "typo_accuracy": "Intent accuracy with typos",
    "typo_answered": "Answered with typos",
    "typo_slot_f1": "Slot F1 with typos",
    "reply_language": "First reply in its language",
    "calibration_error": "Calibration error",
    "training_overlap": "Overlap with training",
    "fallback_threshold": "Recommended threshold",
    "fallback_answered": "Answered at the threshold",
    "fallback_right": "Right among those answered",
}
# More is not better for the others, so they have no floor.
GATED = [name for name in TITLES if name not in ("calibration_error", "training_overlap", "fallback_threshold")]
# A comparison has no one training set or threshold for the others to refer to.
COMPARED = [name for name in GATED if not name.startswith(("seen", "unseen", "fallback", "reply", "small", "typo"))]

REGIMES = ZERO_SHOT, MONOLINGUAL, BILINGUAL = "zero-shot", "monolingual", "bilingual"

if TYPE_CHECKING:
    from rasa_nluxfer.evaluation.scores import Score

_FLOOR = re.compile(r"(?:(?P<language>[^:=]+):)?(?:(?P<name>[^:=]+)=)?(?P<least>\d*\.?\d+)")
TUNING_EPOCHS = (10, 35)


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
