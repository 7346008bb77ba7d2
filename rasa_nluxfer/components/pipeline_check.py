"""Checks the whole pipeline when its first component of ours starts, so that a mistake costs no waiting."""

from rasa.engine.graph import GraphSchema

from rasa_nluxfer.core.config import DEFAULT_CONFIG, MOVE_FALLBACK, class_name, misplaced_fallback, pipeline_of
from rasa_nluxfer.core.duckling import MOVE_DUCKLING, misplaced_duckling
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile

# Classes by name, since ours import this module. The first must stand above the second, wherever a pipeline has both.
ORDER = [
    ("ExampleSource", "Tokenizer"),
    ("ExampleSource", "Featurizer"),
    ("Tokenizer", "MultilingualEncoder"),
    ("MultilingualEncoder", "IntentClassifier"),
    ("MultilingualEncoder", "SlotExtractor"),
    ("SlotExtractor", "EntitySynonymMapper"),
    ("IntentClassifier", "LanguageDetector"),
    ("SlotExtractor", "LanguageDetector"),
    ("EntitySynonymMapper", "LanguageDetector"),
]
NEEDS = [
    ("MultilingualEncoder", "Tokenizer", "rasa_nluxfer.BoundedTokenizer"),
    ("IntentClassifier", "MultilingualEncoder", "rasa_nluxfer.MultilingualEncoder"),
    ("SlotExtractor", "MultilingualEncoder", "rasa_nluxfer.MultilingualEncoder"),
]
STOCK = {"Tokenizer", "Featurizer", "EntitySynonymMapper"}


def check_pipeline(schema: GraphSchema) -> None:
    pipeline, self_contained = {}, set()
    for name, node in schema.nodes.items():
        place = name[len(name.rstrip("0123456789")) :]
        if place and name.startswith(("train_", "run_")) and "training_data" in node.needs:
            pipeline[int(place)] = node.uses
            if _is_a(node.uses, "Component"):
                node.uses.check_options(node.config)
            if _is_a(node.uses, "HeadComponent") and node.config.get("model"):
                self_contained.add(int(place))  # It brings its own encoder.

    def places(kind: str) -> list[int]:
        return [place for place, component in pipeline.items() if _is_a(component, kind)]

    for kind, needed, line in NEEDS:
        if set(places(kind)) - self_contained and not places(needed):
            raise UserError(f"config.yml: {kind} needs a {needed}. Add `- name: {line}` above it.")
    for upper, lower in ORDER:
        if places(upper) and places(lower) and max(places(upper)) > min(places(lower)):
            first, second = pipeline[max(places(upper))].__name__, pipeline[min(places(lower))].__name__
            raise UserError(f"config.yml: {first} comes after {second}. Move it above {second} in the pipeline.")
    _check_untrained(pipeline)


def _is_a(component: type, name: str) -> bool:
    package = "rasa." if name in STOCK else "rasa_nluxfer."
    return any(base.__name__ == name and base.__module__.startswith(package) for base in component.__mro__)


def _check_untrained(trained: dict[int, type]) -> None:
    """A step that Rasa does not train only leaves a gap in the numbers. config.yml tells what fills it."""
    try:
        config = YamlFile.read_or_start(DEFAULT_CONFIG)
        names, index = dict(enumerate(map(class_name, pipeline_of(config)))), misplaced_fallback(config)
    except UserError:
        return  # Rasa has read its config, so that is another file.
    is_being_trained = all(names.get(place) == component.__name__ for place, component in trained.items())
    if is_being_trained and index is not None:
        raise UserError(f"{config.place('pipeline', index)}: {MOVE_FALLBACK}")
    if is_being_trained and (index := misplaced_duckling(pipeline_of(config))) is not None:
        raise UserError(f"{config.place('pipeline', index)}: {MOVE_DUCKLING}")
