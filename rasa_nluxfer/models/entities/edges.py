"""Where an entity starts and ends inside its words, as in `[Getxo](city)ko`. The tagger finds whole words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.text import PICTURE, lookup_key, lower_unaccented
from rasa_nluxfer.encoder.encoder import Encoder, l2_normalize
from rasa_nluxfer.models.entities.lexicon import MIN_STEM, Lexicon, accents, is_capitalised
from rasa_nluxfer.models.entities.tokens import covered
from rasa_nluxfer.models.regression import fit_logistic, logits

# The gate's logit must be over 0 for an ending to be cut off, or over this if it is long and leaves a known name.
KNOWN_STEM_LOGIT = -2.0
MARKED_ENDING = re.compile(r"['’]([^\W\d_]+)")  # as in Ankara'da
SENTENCE_PUNCTUATION = '.,;:?!¿¡…"«»“”„。，、？！「」'
FROM_TEXT, FROM_LIST = "the text itself", "a synonym or lookup entry"


def context_of(embeddings: np.ndarray, last: int) -> np.ndarray:
    """The gate's input: the embeddings of an entity's last token and of its sentence."""
    return l2_normalize(np.stack([embeddings[last], embeddings.mean(axis=0)]).astype(np.float32)).ravel()


@dataclass(frozen=True)
class Edges:
    seen: dict[str, dict[str, list[str]]]  # entity, then key of the words: before, inside and after the annotation
    prefixes: list[str]
    endings: list[str]  # each after the last letter of a stem that took it
    marked_endings: list[str]  # those that follow an apostrophe and were left outside an annotation
    inflected: list[str]  # the entity types that are annotated without their endings
    gate: np.ndarray  # weights and bias of a logistic regression: whether an entity's last word has an ending

    @classmethod
    def fit(cls, examples: Iterable[tuple[Example, np.ndarray, np.ndarray]]) -> "Edges":
        """Each example comes with its tokens and their embeddings."""
        seen: dict[str, dict[str, list[str]]] = {}
        rows: list[tuple[str, np.ndarray, str, str, str]] = []
        marked = set()
        for example, tokens, embeddings in examples:
            text = example.text
            for span in example.spans:
                if inside := covered(tokens, span.start, span.end):
                    start, end = tokens[inside[0], 0], tokens[inside[-1], 1]
                    parts = text[start : span.start], span.text_in(text).strip(), text[span.end : end]
                    seen.setdefault(span.entity, {})[lookup_key(text[start:end])] = list(parts)
                    rows.append((span.entity, context_of(embeddings, inside[-1]), *parts))
                if ending := MARKED_ENDING.match(text, span.end):
                    marked.add(lower_unaccented(ending[1]))
        for entity, _, _, name, _ in rows:
            seen[entity].setdefault(lookup_key(name), ["", name, ""])
        inflected = sorted({entity for entity, *_, after in rows if after})
        gate = _fit_gate([(context, bool(after)) for entity, context, *_, after in rows if entity in inflected])
        prefixes = sorted({lower_unaccented(before) for *_, before, _, _ in rows if before})
        endings = sorted({lower_unaccented(name)[-1:] + lower_unaccented(after) for *_, name, after in rows if after})
        return cls(seen, prefixes, endings, sorted(marked), inflected, gate)

    @cached_property
    def has_pictures(self) -> bool:
        """Whether any annotation holds an emoji."""
        return any(PICTURE.search(name) for seen in self.seen.values() for _, name, _ in seen.values())

    @cached_property
    def has_wordless(self) -> bool:
        """Whether any annotation is only punctuation or symbols, such as `€`."""
        return not all(any(map(str.isalnum, name)) for seen in self.seen.values() for _, name, _ in seen.values())

    @cached_property
    def max_tokens(self) -> dict[str, int]:
        """For each type, a length far beyond its annotations'. The tagger may run on through unfamiliar words."""
        return {entity: 10 + 4 * max(len(key.split()) for key in seen) for entity, seen in self.seen.items()}

    @cached_property
    def _outside(self) -> str:
        """The punctuation that no annotation starts or ends with."""
        edges = {name[:1] + name[-1:] for seen in self.seen.values() for _, name, _ in seen.values()}
        return "".join(set(SENTENCE_PUNCTUATION) - set("".join(edges))) + " "

    @cached_property
    def _endings_of(self) -> dict[str, set[str]]:
        return {entity: {lower_unaccented(after) for *_, after in seen.values()} for entity, seen in self.seen.items()}

    def settle(
        self, span: Span, text: str, context: np.ndarray, lexicon: Lexicon, encoder: Encoder
    ) -> tuple[Span, str]:
        """`span`, which covers whole words, with the edges and value that the bot would give it; and the value's
        origin. `text` ends where the next entity starts."""
        entity, words = span.entity, span.text_in(text)
        name = words.strip(self._outside)
        is_quoted = not set(name).isdisjoint('"«“„「')  # The closing quote of `at "Noma"` stays.
        if name and name != words and not is_quoted and not lexicon.value(entity, words):
            start = span.start + words.index(name)
            return self.settle(replace(span, start=start, end=start + len(name)), text, context, lexicon, encoder)
        end = span.end - (text[span.end - 1] in "'’")
        if end > span.start and (marked := MARKED_ENDING.match(text, end)):
            # Like any other ending it belongs to the span, unless the bot leaves such out. It is never in the value.
            found, origin = self.settle(replace(span, end=end), text[:end], context, lexicon, encoder)
            if found.end < end or len(self.marked_endings) > 1 or lower_unaccented(marked[1]) in self.marked_endings:
                return found, origin
            return replace(found, end=marked.end(), value=found.value_in(text)), origin

        seen, is_cut = self.seen.get(entity, {}), entity in self.inflected

        def is_known(stem: str) -> bool:
            before, name, after = seen.get(lookup_key(stem), ("", "", ""))
            annotated = is_cut and name and not before + after and accents(stem) <= accents(name)
            return bool(annotated or lexicon.value(entity, stem, is_stem=True))

        def part(start: int, end: int) -> tuple[Span, str]:
            value = lexicon.value(entity, words[start:end])
            found = replace(span, start=span.start + start, end=span.start + end, value=value)
            return found, FROM_LIST if value else FROM_TEXT

        def known_name(stem: str) -> tuple[Span, str]:
            found = part(0, len(stem))[0] if is_cut else replace(span, value=lexicon.value(entity, stem, is_stem=True))
            return found, f"the known name {stem!r} plus the ending {words[len(stem) :]!r}"

        if lookup_key(words) in seen:
            before, _, after = seen[lookup_key(words)]
            return part(_length(words, before), len(words) - _length(words[::-1], after))
        if lexicon.value(entity, words):
            return part(0, len(words))
        for prefix in self.prefixes:
            start = _length(words, prefix)
            rest = words[start:]
            shorter = len(rest) >= MIN_STEM and encoder.piece_count(rest) < encoder.piece_count(words)
            if lower_unaccented(words[:start]) == prefix and (lookup_key(rest) in seen or is_known(rest) or shorter):
                return part(start, len(words))

        logit = float(logits(self.gate, context)) if is_cut else np.inf
        ending_of = {stem: lower_unaccented(words[len(stem) :]) for stem in lexicon.stems(words)}
        # A name takes only the endings that the bot shows on its own type. `payments` says nothing about `Carlos`.
        shown = self._endings_of.get(entity, set()) | lexicon.endings_of.get(entity, set())
        for stem, ending in ending_of.items():
            is_likely = logit > (KNOWN_STEM_LOGIT if len(ending) > 1 else 0)
            if is_likely and is_known(stem) and (ending in shown or _is_noun(words, stem, entity, lexicon, encoder)):
                return known_name(stem)
        annotated = {ending[1:] for ending in self.endings}
        stems = [s for s, ending in ending_of.items() if ending in annotated and (len(ending) > 1 or not is_known(s))]
        if not (is_cut and logit > 0 and stems):
            return span, FROM_TEXT

        def rank(stem: str) -> tuple[int, bool, int]:
            """A name tends to be commoner than its pieces: `Tolosa` and `n`, not `Tolos` and `an`."""
            return encoder.piece_count(stem), lower_unaccented(words[len(stem) - 1 :]) not in self.endings, len(stem)

        stem = min(stems, key=rank)
        return known_name(stem) if is_known(stem) else (replace(span, end=span.start + len(stem)), FROM_TEXT)


def _is_noun(words: str, stem: str, entity: str, lexicon: Lexicon, encoder: Encoder) -> bool:
    """Whether it is a common noun, not a name. Some bots write names in lower case, so the vocabulary must agree."""
    is_common = encoder.piece_count(words.lower()) == 1 or not is_capitalised(stem, encoder)
    spellings = lexicon.spellings(entity, stem) or [stem]
    return any(map(str.islower, spellings)) and is_common and not is_capitalised(words, encoder)


def _length(text: str, start: str) -> int:
    """How many characters of `text`, with their accents, make as many unaccented ones as `start` has."""
    sizes = range(min(len(text), 4 * len(start)) + 1)
    return max(size for size in sizes if len(lower_unaccented(text[:size])) <= len(lower_unaccented(start)))


def _fit_gate(cases: list[tuple[np.ndarray, bool]]) -> np.ndarray:
    if not cases:
        return np.zeros(1, np.float32)
    contexts, inflected = np.stack([context for context, _ in cases]), [has_ending for _, has_ending in cases]
    if all(inflected):
        return np.append(np.zeros_like(contexts[0]), np.float32(1))
    return fit_logistic(contexts, inflected, inverse_penalty=10)[1]
