"""The terms worth a translator's time: no typos, brand names or function words."""

from collections import Counter, defaultdict
from collections.abc import Collection

from rapidfuzz import fuzz, process
from stopwordsiso import stopwords

from rasa_nluxfer.augmentation.glossary import rank_words
from rasa_nluxfer.augmentation.grammar import WORD
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.text import name_as_words
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.translation.meaning import sentence_vectors
from rasa_nluxfer.workbook.contents import value_row, word_row
from rasa_nluxfer.workbook.rows import Row
from rasa_nluxfer.workbook.vocabulary import Term, Vocabulary

CAPITALISED_NOUNS = ("de", "lb")
# Model-written. An entity with its values is taken for whichever of these it is most similar to.
_BRANDS = ["brand: Google, Toyota, Adidas, Samsung", "company: Ikea, Pepsi, Airbnb, Sony"]
_OTHERS = ["place: Paris, Brazil, Kyoto, Texas", "date: January, Sunday, Easter"]
_OTHERS += ["type: monthly, wooden, large, green", "thing: chair, bread, loan, football"]


class GlossaryRows:
    def __init__(self, vocabulary: Vocabulary, options: EncoderOptions) -> None:
        self.vocabulary, self.options, self.encoder = vocabulary, options, load_encoder(options)
        self.language = base_code(vocabulary.bot.languages[0])
        sentences = [WORD.findall(example.text) for example in vocabulary.originals]
        self.uses = Counter(word.lower() for words in sentences for word in words)
        inner = [word for words in sentences for word in words[1:]]  # where case means something
        self.capitals = Counter(word.lower() for word in inner if word != word.lower())
        self.spellings = Counter(inner)

    def values(self, terms: list[Term]) -> list[Row]:
        by_entity = defaultdict(list)
        for term in self.vocabulary.terms.values():
            by_entity[term.entity].append(term.texts[0])
        brands = {entity for entity, texts in by_entity.items() if self._are_brands(entity, texts[:8])}
        rows = []
        for term in (term for term in terms if term.entity not in brands):
            texts = [text for text in term.texts if not any(map(self._is_typo, WORD.findall(text.lower())))]
            if texts:
                rows.append(value_row(Term(term.value, term.entity, Counter(texts)), texts[0]))
        return rows

    def words(self, count: int, translated: Collection[str]) -> list[Row]:
        """Those outside entities that the model relies on most."""
        values = (text.lower() for term in self.vocabulary.terms.values() for text in term.texts)
        skipped = {*translated, *values, *stopwords(self.language)}

        def is_wanted(word: str) -> bool:
            is_name = self.language not in CAPITALISED_NOUNS and self._is_name(word)
            return not (word in skipped or is_name or self._is_typo(word))

        return list(map(word_row, rank_words(self.vocabulary.originals, count, self.options, is_wanted)))

    def _are_brands(self, entity: str, texts: list[str]) -> bool:
        listing = f"{name_as_words(entity)}: {', '.join(texts)}"
        vectors = sentence_vectors(self.encoder, [listing, *_BRANDS, *_OTHERS])
        names = sum(self._is_name(text.split()[0].lower()) for text in texts)
        return 2 * names >= len(texts) and (vectors[1:] @ vectors[0]).argmax() < len(_BRANDS)

    def _is_name(self, word: str) -> bool:
        """Written with a capital in the bot, or mostly so in the text that the encoder learnt from."""
        return self.capitals[word] > self.spellings[word] or self._rarity(word.title()) < self._rarity(word)

    def _rarity(self, word: str) -> tuple[int, list[int]]:
        """A common word takes fewer sub-words, or comes earlier in the encoder's vocabulary."""
        count = self.encoder.piece_count(word)
        return count, self.encoder.split(word).ids[0] if count == 1 else []

    def _is_typo(self, word: str) -> bool:
        """Unknown to the encoder, and nearly a word that the bot uses much more."""
        if not word.isalpha() or 1 in map(self.encoder.piece_count, (word, word.title())):
            return False
        close = process.extract(word, self.uses.keys(), scorer=fuzz.ratio, score_cutoff=80)
        return any(self.uses[other] > 2 * self.uses[word] for other, _, _ in close)
