"""What a bot's examples, synonyms and lookup tables say about its entities' values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rasa_nluxfer.augmentation.grammar import word_around
from rasa_nluxfer.core.examples import Example, Span


class EntityValues:
    def __init__(
        self,
        examples: Iterable[Example],
        synonyms: Mapping[str, str] | None = None,
        lookups: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.lookups = lookups or {}
        self.written = [example for example in examples if not example.made_by]
        self.mentions = [(example, span) for example in self.written for span in example.spans]
        annotated = {span.text_in(e.text): span.value for e, span in self.mentions if span.value is not None}
        defined = {text: str(value) for text, value in sorted({**annotated, **(synonyms or {})}.items()) if text}
        self._defined = {value.casefold(): value for value in defined.values()}
        self._defined |= {text.casefold(): value for text, value in defined.items()}
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        for text, value in defined.items():
            self._synonyms[value].append(text)
        self._mentioned = {span.text_in(example.text).casefold() for example, span in self.mentions}
        self._glued = {e.language for e, span in self.mentions if affixes(e, span)[1]}

    def defined(self, example: Example, span: Span) -> str | None:
        """The value that an annotation or a synonym gives the span. None for free text, such as a date or a name."""
        return span.value if span.value is not None else self.defined_for(span.text_in(example.text))

    def defined_for(self, text: str) -> str | None:
        return self._defined.get(text.casefold())

    def synonyms_of(self, value: str | None) -> list[str]:
        return [] if value is None else self._synonyms.get(value, [])

    def is_known(self, text: str) -> bool:
        return text.casefold() in self._defined or text.casefold() in self._mentioned

    def leaves_endings_out(self, language: str | None) -> bool:
        """Whether the bot's spans in this language stop inside words, as in `[Ankara](city)'da`."""
        return language in self._glued


def affixes(example: Example, span: Span) -> tuple[str, str]:
    """The parts of the span's first and last words that it leaves out."""
    text = example.text
    if not text[span.start - 1 : span.start].strip() and not text[span.end : span.end + 1].strip():
        return "", ""
    first, last = word_around(text, span.start, span.end)
    return text[first : span.start], text[span.end : last]
