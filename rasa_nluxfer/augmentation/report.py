"""What was proposed, what was kept, and why the rest was dropped."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.translation.markers import Marker

ROUND_TRIP = "back-translation"
ONE_WAY = "translation"
PARAPHRASE = "paraphrase"
MIXED = "mixed-language"
SWAP = "value-swap"


@dataclass
class Candidate:
    source: Example
    example: Example
    markers: Sequence[Marker] | None = None  # None when its spans are right by construction
    route: str = ""  # for people, such as `es>en>es, apertium`
    pivot: str | None = None
    is_edited: bool = False  # in the translation file, so that our estimates of its meaning give way
    cause: str | None = None  # why it was dropped
    detail: str = ""

    def drop(self, cause: str, detail: str = "") -> None:
        self.cause, self.detail = cause, detail


def derive(source: Example, text: str, language: str | None, method: str, spans: Sequence[Span] = ()) -> Example:
    return Example(text, source.intent, tuple(spans), language, source.family, method, source.spans_known)


@dataclass
class AugmentationReport:
    candidates: list[Candidate] = field(default_factory=list)
    asked: int = 0
    untranslated: int = 0  # sentences, once for each route
    flags_removed: int = 0

    @property
    def kept(self) -> list[Example]:
        return [candidate.example for candidate in self.candidates if not candidate.cause]

    @property
    def dropped(self) -> Counter[str]:
        return Counter(candidate.cause for candidate in self.candidates if candidate.cause)

    def summary(self) -> str:
        methods = Counter(str(example.made_by) for example in self.kept)
        parts = [f"{self.asked} asked, {methods.total()} kept" + (f" ({_counts(methods)})" if methods else "")]
        parts += [f"dropped: {_counts(self.dropped)}"] * bool(self.dropped)
        parts += [f"{self.untranslated} without a translation"] * bool(self.untranslated)
        parts += [f"{self.flags_removed} marks of unknown words removed"] * bool(self.flags_removed)
        return "; ".join(parts)


def _counts(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())
