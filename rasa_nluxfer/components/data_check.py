"""Faults in the training data that must stop a training before its slow part."""

import re

from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.encoding.encoder import MAX_CHARACTERS
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import refuse_overlapping_spans
from rasa_nluxfer.project.messages import labelled_messages, to_example


def check_training_data(data: TrainingData) -> None:
    examples = [to_example(message) for message in labelled_messages(data)]
    refuse_overlapping_spans(examples)
    for example in examples:
        if len(example.text) > MAX_CHARACTERS:
            raise UserError(
                f"The example {example.text[:40]!r}… of intent {example.intent} has {len(example.text):,} "
                f"characters, and the limit is {MAX_CHARACTERS:,}. Shorten it or remove it."
            )
    for feature in data.regex_features:
        try:
            re.compile(feature["pattern"])
        except re.error as error:
            raise UserError(
                f"The regex {feature['name']} has a pattern that Python cannot read, {feature['pattern']!r}: "
                f"{error}. Correct it in the NLU data."
            ) from error
