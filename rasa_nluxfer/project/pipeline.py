"""A bot's pipeline with our components in place of its intent classifier and trained extractor."""

from pathlib import Path
from typing import Any

from rasa_nluxfer.project.config import class_name, is_ours, pipeline_of
from rasa_nluxfer.project.yaml_editing import copy_of
from rasa_nluxfer.project.yaml_file import YamlFile

Step = dict[str, Any]

PRESET = Path(__file__).parents[1] / "presets" / "default.yml"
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


def with_our_components(steps: list[Step], has_retrieval_intents: bool, has_text_in_stories: bool) -> list[Step]:
    """The steps without the detector's options. A pipeline that has our components keeps its own settings."""
    if not steps:  # Rasa would supply its default pipeline, which has these.
        steps = [{"name": "ResponseSelector"}] * has_retrieval_intents + [_from_preset("FallbackClassifier")]
    steps = copy_of(steps)
    present = {class_name(step) for step in steps if is_ours(step)}
    if not present & {"IntentClassifier", "SlotExtractor"}:
        start = _first(steps, REPLACED, _first(steps, _AFTER_MODELS, len(steps)))
        steps[start:start] = [_from_preset("IntentClassifier"), _from_preset("SlotExtractor")]
        steps = _without_replaced(steps, keep_featurizers=has_text_in_stories)
        if "MultilingualEncoder" not in present:
            _add_encoder(steps, _from_preset("MultilingualEncoder"))
        if not any(class_name(step) == "EntitySynonymMapper" for step in steps):
            steps.insert(_after_last(steps, "Extractor"), {"name": "EntitySynonymMapper"})
    if "LanguageDetector" not in present:
        position = max(_after_last(steps, ending) for ending in ("Extractor", "SynonymMapper", "IntentClassifier"))
        steps.insert(position or len(steps), _from_preset("LanguageDetector"))
    return steps


def _from_preset(name: str) -> Step:
    return next(step for step in pipeline_of(YamlFile.read(PRESET)) if class_name(step) == name)


def _stock_name(step: Step) -> str | None:
    return class_name(step) if "." not in step["name"] or step["name"].startswith("rasa.") else None


def _first(steps: list[Step], names: set[str], default: int) -> int:
    return next((index for index, step in enumerate(steps) if _stock_name(step) in names), default)


def _after_last(steps: list[Step], ending: str) -> int:
    return max((index for index, step in enumerate(steps, 1) if step["name"].endswith(ending)), default=0)


def _without_replaced(steps: list[Step], keep_featurizers: bool) -> list[Step]:
    kept: list[Step] = []
    for step in reversed(steps):  # A step serves only those after it.
        name = _stock_name(step)
        if name in FEATURIZERS:
            needed = keep_featurizers or any(_reads(later, step) for later in kept)
        elif name in MODEL_LOADERS:
            needed = any(class_name(later).startswith(MODEL_LOADERS[name]) or _is_custom(later) for later in kept)
        else:
            needed = name not in REPLACED
        kept += [step] * needed
    return kept[::-1]


def _is_custom(step: Step) -> bool:
    return _stock_name(step) is None and not is_ours(step)


def _reads(step: Step, featurizer: Step) -> bool:
    if is_ours(step) or _stock_name(step) in USE_NO_FEATURES or step["name"].endswith("Tokenizer"):
        return False
    return not step.get("featurizers") or featurizer.get("alias") in step["featurizers"]


def _add_encoder(steps: list[Step], encoder: Step) -> None:
    """It also feeds each ResponseSelector, which then understands the new language too."""
    position = next(i for i, s in enumerate(steps) if class_name(s) in ("IntentClassifier", "ResponseSelector"))
    steps.insert(position, encoder)
    if not _after_last(steps, "Tokenizer"):
        steps.insert(min(position, _first(steps, FEATURIZERS, position)), {"name": "WhitespaceTokenizer"})
    for step in steps:
        if _stock_name(step) == "ResponseSelector" and step.get("featurizers"):
            step["featurizers"].append(encoder.setdefault("alias", "multilingual"))
