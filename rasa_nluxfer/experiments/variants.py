"""What a comparison sets side by side: configs, each trained in some regimes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations, pairwise, product
from typing import Any

from rasa_nluxfer.core.config import find, is_step
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.names import BILINGUAL, MONOLINGUAL, ZERO_SHOT
from rasa_nluxfer.selection.options import SelectionOptions

DEFAULT_AUGMENTER = "rasa_nluxfer.BackTranslationAugmenter"


@dataclass(frozen=True)
class Variant:
    config: str
    regime: str = BILINGUAL
    augmented: bool | None = None  # None leaves the config as it is
    method: str | None = None  # None selects as the config would
    budget: int | None = None  # None trains on all the examples of the language

    def trains_on(self, scored: str, languages: Collection[str]) -> frozenset[str]:
        own = frozenset([scored])
        return {ZERO_SHOT: frozenset(languages) - own, MONOLINGUAL: own}.get(self.regime, frozenset(languages))

    def adapt(self, config: Config) -> Config:
        # The detector changes no score, and refuses to train where a regime leaves a language without examples.
        steps = [step for step in config.pipeline if not is_step(step, "LanguageDetector")]
        augmenters = [step for step in steps if is_step(step, "BackTranslationAugmenter")]
        if self.augmented is False:
            steps = [step for step in steps if step not in augmenters]
        elif self.augmented and not augmenters:
            steps.insert(sum(is_step(step, "ExampleSelector") for step in steps), {"name": DEFAULT_AUGMENTER})
        if self.budget is not None:
            steps = [step | {"budget": 0} if is_step(step, "ExampleSelector") else step for step in steps]
        return config.with_pipeline(steps)

    def selection(self, config: Config) -> SelectionOptions:
        """That of the config's selector, unless this variant names a method."""
        own = SelectionOptions.pick(find(config.pipeline, "ExampleSelector") or {})
        return SelectionOptions.pick({"model": own.model, "method": self.method}) if self.method else own


def combine(
    configs: Sequence[str], regimes: Sequence[str], augment: bool, methods: Sequence[str], budgets: Sequence[int]
) -> list[Variant]:
    choices: list[Sequence[Any]] = [configs, regimes, [False, True] * augment, methods, budgets]
    variants = (Variant(*choice) for choice in product(*(options or [None] for options in choices)))
    return list(dict.fromkeys(replace(v, method=None, budget=None) if v.regime == ZERO_SHOT else v for v in variants))


def name_variants(variants: Sequence[Variant]) -> dict[Variant, str]:
    """Each name holds only what sets the variants apart."""

    def parts(v: Variant) -> list[str | None]:
        augmented = {None: None, False: "not augmented", True: "augmented"}[v.augmented]
        return [v.config, v.regime, augmented, v.method, None if v.budget is None else f"budget {v.budget}"]

    varies = [len(set(column)) > 1 for column in zip(*map(parts, variants))]
    return {v: ", ".join(part for part, shown in zip(parts(v), varies) if part and shown) for v in variants}


def rivals(variants: Sequence[Variant]) -> Iterator[tuple[Variant, Variant]]:
    """Each variant with each earlier one that differs in one choice. A budget is set against the next smaller."""
    steps = set(pairwise(sorted({variant.budget for variant in variants if variant.budget is not None})))
    for earlier, later in combinations(variants, 2):
        pairs = {key: (value, getattr(later, key)) for key, value in asdict(earlier).items()}
        different = [key for key, pair in pairs.items() if pair[0] != pair[1] and None not in pair]
        if len(different) == 1 and (different != ["budget"] or pairs["budget"] in steps):
            yield later, earlier
