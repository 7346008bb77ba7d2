"""A bot's pipeline with our components in place of its intent classifier and trained extractor."""

from collections.abc import Iterator

from rasa_nluxfer.bot.yaml_editing import copy_of
from rasa_nluxfer.core.config import (
    EXAMPLE_SOURCES,
    HEADS,
    PRESETS,
    Step,
    class_name,
    find,
    is_ours,
    is_step,
    pipeline_of,
)
from rasa_nluxfer.core.duckling import DUCKLING
from rasa_nluxfer.core.yaml_file import YamlFile

ENCODER = "MultilingualEncoder"
REPLACED = {
    "CRFEntityExtractor",
    "DIETClassifier",
    "KeywordIntentClassifier",
    "LogisticRegressionClassifier",
    "MitieEntityExtractor",
    "MitieIntentClassifier",
    "SklearnIntentClassifier",
}
FEATURIZERS = {
    f"{kind}Featurizer"
    for kind in ("ConveRT", "CountVectors", "LanguageModel", "LexicalSyntactic", "Mitie", "Regex", "Spacy")
}
MODEL_LOADERS = {"SpacyNLP": "Spacy", "MitieNLP": "Mitie"}
# Any other component, such as a user's own, may read features.
USE_NO_FEATURES = {
    *FEATURIZERS,
    *MODEL_LOADERS,
    *(f"{kind}EntityExtractor" for kind in ("Duckling", "Regex", "Spacy")),
    "EntitySynonymMapper",
    "FallbackClassifier",
}
_AFTER_MODELS = {"EntitySynonymMapper", "ResponseSelector", "FallbackClassifier"}


def with_our_components(
    steps: list[Step], preset: str | None, has_retrieval_intents: bool, has_text_in_stories: bool
) -> list[Step]:
    """The steps without the detector's languages. Unless a preset is named, our models keep their settings."""
    usual, offered = _steps_of("default"), _steps_of(preset or "default")
    if not steps:  # Rasa would supply its default pipeline, which has these.
        steps = [{"name": "ResponseSelector"}] * has_retrieval_intents + [usual["FallbackClassifier"]]
    steps = copy_of(steps)
    if preset or not any(find(steps, name) for name in HEADS):
        steps = _without_unread(_with_heads(steps, offered), keep_featurizers=has_text_in_stories)
        _set_encoder(steps, offered.get(ENCODER), has_text_in_stories, keep_settings=not preset)
        _bound_tokenizer(steps, usual["BoundedTokenizer"])
        steps[:0] = [step for name, step in offered.items() if name in EXAMPLE_SOURCES and not find(steps, name)]
        if not any(class_name(step) == "EntitySynonymMapper" for step in steps):
            steps.insert(_after_last(steps, "Extractor", "IntentClassifier"), {"name": "EntitySynonymMapper"})
    if not find(steps, "LanguageDetector"):
        position = _after_last(steps, "Extractor", "SynonymMapper", "IntentClassifier")
        steps.insert(position or len(steps), usual["LanguageDetector"])
    for step in [step for step in reversed(steps) if _stock_name(step) == "DucklingEntityExtractor"]:
        steps.remove(step)
        step["name"] = f"rasa_nluxfer.{DUCKLING}"
        steps.insert(_after_last(steps, "LanguageDetector"), step)
    return steps


def _steps_of(preset: str) -> dict[str, Step]:
    return {class_name(step): step for step in pipeline_of(YamlFile.read(PRESETS[preset]))}


def _with_heads(steps: list[Step], offered: dict[str, Step]) -> list[Step]:
    """Ours stand where the bot's first model did."""
    models = [step for step in steps if _stock_name(step) in REPLACED or is_step(step, *HEADS)]
    start = _first(steps, _AFTER_MODELS, len(steps))
    if models:
        start = _first(steps[: steps.index(models[0])], {"EntitySynonymMapper"}, steps.index(models[0]))
    later = [step for step in steps[start:] if step not in models]
    # Below ours, these would repeat what it has found.
    patterns = [step for step in later if _stock_name(step) == "RegexEntityExtractor"]
    return [*steps[:start], *patterns, *(offered[name] for name in HEADS), *(s for s in later if s not in patterns)]


def cautions(steps: list[Step]) -> Iterator[str]:
    """About the steps that stay, and that the new language may trip over."""
    usual = _steps_of("default")["FallbackClassifier"]["threshold"]
    for step in steps:
        if _is_custom(step) and step["name"].endswith("Classifier"):
            yield f"{step['name']} stays. If it sets the intent, it competes with ours: remove one of them."
        elif _stock_name(step) == "SpacyEntityExtractor":
            yield f"{step['name']} still reads every message in one language."
        elif (
            _stock_name(step) == "FallbackClassifier"
            and type(step.get("threshold")) is float
            and step["threshold"] > usual
        ):
            yield (
                f"The fallback threshold stays at {step['threshold']}. Our confidences are calibrated, so {usual} "
                "often serves better. `rasa-nluxfer evaluate` recommends one for your data."
            )


def _stock_name(step: Step) -> str | None:
    return class_name(step) if "." not in step["name"] or step["name"].startswith("rasa.") else None


def _first(steps: list[Step], names: set[str], default: int) -> int:
    return next((index for index, step in enumerate(steps) if _stock_name(step) in names), default)


def _after_last(steps: list[Step], *endings: str) -> int:
    return max((index for index, step in enumerate(steps, 1) if step["name"].endswith(endings)), default=0)


def _without_unread(steps: list[Step], keep_featurizers: bool) -> list[Step]:
    kept: list[Step] = []
    for step in reversed(steps):  # A step serves only those after it.
        name, needed = _stock_name(step), True
        if name in FEATURIZERS:
            needed = keep_featurizers or any(_reads(later, step) for later in kept)
        elif name in MODEL_LOADERS:
            needed = any(class_name(later).startswith(MODEL_LOADERS[name]) or _is_custom(later) for later in kept)
        kept += [step] * needed
    return kept[::-1]


def _is_custom(step: Step) -> bool:
    return _stock_name(step) is None and not is_ours(step)


def _reads(step: Step, featurizer: Step) -> bool:
    if is_ours(step) or _stock_name(step) in USE_NO_FEATURES or step["name"].endswith("Tokenizer"):
        return False
    return not step.get("featurizers") or featurizer.get("alias") in step["featurizers"]


def _set_encoder(steps: list[Step], offered: Step | None, feeds_policies: bool, keep_settings: bool) -> None:
    """It also feeds each ResponseSelector, which then understands the new language too."""
    selectors = [step for step in steps if _stock_name(step) == "ResponseSelector"]
    if present := find(steps, ENCODER):
        if offered and not keep_settings:
            steps[steps.index(present)] = offered | {key: present[key] for key in present.keys() & {"alias"}}
        elif not (offered or feeds_policies or any(_reads(step, present) for step in steps)):
            steps.remove(present)
    elif offered or selectors or feeds_policies:
        encoder = offered or _steps_of("default")[ENCODER]
        steps.insert(next(n for n, step in enumerate(steps) if step in selectors or class_name(step) in HEADS), encoder)
        for step in selectors:
            if step.get("featurizers"):
                step["featurizers"].append(encoder.setdefault("alias", "multilingual"))


def _bound_tokenizer(steps: list[Step], bounded: Step) -> None:
    """Ours is Rasa's WhitespaceTokenizer, safe against huge messages. Any other tokenizer stays."""
    for step in steps:
        if _stock_name(step) == "WhitespaceTokenizer":
            step["name"] = bounded["name"]
    if not _after_last(steps, "Tokenizer"):
        steps.insert(next(n for n, step in enumerate(steps) if class_name(step) not in EXAMPLE_SOURCES), bounded)
